//! The rule that resolves claims.

use sanderling_catalog::{Catalog, File, Key, Observation, Parts, Setting, State};

use crate::{built_in, day, files, on, today};

fn with_facts(facts: &str) -> sanderling_catalog::Files {
    files(&format!(
        "name: Acme\nclass: sandbox\nruntimes: {{box: {{}}, vm: {{}}}}\nplans: {{free: {{}}, pro: {{}}}}\nfacts:\n{facts}
sources:
  docs: {{kind: vendor-docs, url: 'https://a.example', date: 2026-06-01}}
  docs-same-month: {{kind: vendor-docs, url: 'https://a.example', date: 2026-06-20}}
  docs-later: {{kind: vendor-docs, url: 'https://a.example', date: 2026-11}}
  docs-undated: {{kind: vendor-docs, url: 'https://a.example'}}
  docs-reported: {{kind: vendor-docs, url: 'https://a.example', date: 2026-12-01, first_hand: false}}
  rival: {{kind: competitor, publisher: Rival, title: A comparison, date: 2026-12-01}}
  rumour: {{kind: third-party, title: Somebody's notes}}
"
    ))
}

fn fork(claims: &[&str], parts: &[&str]) -> String {
    let lines: String = claims.iter().map(|claim| format!("    - {claim}\n")).collect();
    let catalog = Catalog::load(&with_facts(&format!("  fork:\n{lines}"))).unwrap();
    let acme = &catalog.offerings[0];
    acme.resolve(Key::Fork, on(acme, parts)).describe()
}

#[test]
fn stronger_then_newer_evidence_wins() {
    assert_eq!(fork(&["no @rival", "yes @docs"], &[]), "yes");
    assert_eq!(fork(&["no @docs-reported", "yes @docs"], &[]), "yes");
    assert_eq!(fork(&["no @docs", "yes @docs-later"], &[]), "yes");
    assert_eq!(fork(&["no @rival"], &[]), "no");
}

#[test]
fn peers_that_disagree_are_a_dispute() {
    assert_eq!(fork(&["no @docs", "yes @docs-same-month"], &[]), "disputed: no or yes");
    assert_eq!(fork(&["no @docs-undated", "yes @docs-later"], &[]), "disputed: no or yes");
    assert_eq!(fork(&["yes or no @docs"], &[]), "disputed: yes or no");
    assert_eq!(fork(&["yes @docs", "yes @docs-same-month"], &[]), "yes");
}

#[test]
fn an_untraceable_source_proves_nothing() {
    assert_eq!(fork(&["yes @rumour"], &[]), "unknown");
    assert_eq!(fork(&["{claim: yes @rumour, overrules: Trust me}", "no @rival"], &[]), "no");
}

#[test]
fn a_file_may_overrule_with_a_reason() {
    assert_eq!(fork(&["no @docs", "{claim: yes @rival, overrules: The docs predate it}"], &[]), "yes");
}

#[test]
fn a_claim_holds_only_for_its_parts() {
    assert_eq!(fork(&["yes @docs only on vm"], &["vm"]), "yes");
    assert_eq!(fork(&["yes @docs only on vm"], &["box"]), "no");
    assert_eq!(fork(&["yes @docs on vm"], &["box"]), "unknown");
    assert_eq!(fork(&["yes @docs on vm, pro"], &["vm", "free"]), "unknown");
    assert_eq!(fork(&["yes @docs", "no @rival on free"], &["free"]), "no");
    assert_eq!(fork(&["yes @docs", "unknown on free"], &["free"]), "unknown");
}

#[test]
fn dated_claims_answer_for_an_earlier_day() {
    let catalog = Catalog::load(&with_facts(
        "  fee:\n    - $5 @docs until 2026-09-30\n    - $6 @docs from 2026-10-01\n",
    ))
    .unwrap();
    let fee = |on| {
        catalog.offerings[0].resolve(Key::Fee, Setting { parts: Parts::MANAGED, day: day(on) }).describe()
    };
    assert_eq!([fee("2026-09-30"), fee("2026-10-01")], ["$5.00", "$6.00"]);
}

#[test]
fn the_vendors_attestations_do_not_cover_a_self_hosted_copy() {
    let catalog = Catalog::load(&with_facts("  soc2: yes @docs\n  fork: yes @docs\n")).unwrap();
    let state =
        |key| catalog.offerings[0].resolve(key, Setting { parts: Parts::SELF_HOSTED, day: today() }).state();
    assert_eq!([state(Key::Soc2), state(Key::Fork)], [State::Unknown, State::Known]);
}

#[test]
fn an_overlay_wins_and_is_marked_as_the_users() {
    let mut files = with_facts("  concurrency: 100 @docs on pro\n");
    files
        .overlays
        .push(File::new("deal.yaml", "offerings:\n  acme:\n    plans:\n      pro: {concurrency: 900}\n"));
    let catalog = Catalog::load(&files).unwrap();
    let acme = &catalog.offerings[0];
    let limit = acme.resolve(Key::Concurrency, on(acme, &["pro"]));
    assert_eq!((limit.describe().as_str(), limit.applicable().count()), ("900", 2));
    assert_eq!(limit.survivors().next().unwrap().sources[0].kind.name(), "user");
}

#[test]
fn a_failed_probe_overrules_the_vendor_and_a_passed_one_does_not_lift_a_plans_limit() {
    let mut catalog =
        Catalog::load(&with_facts("  fork: yes @docs on box\n  egress_block: no @docs on free\n")).unwrap();
    for (key, holds) in [(Key::Fork, false), (Key::EgressBlock, true)] {
        let (offering, vantage) = ("acme".to_owned(), "lab".to_owned());
        catalog.observe(Observation {
            offering,
            runtime: None,
            key,
            holds,
            day: today(),
            vantage,
            note: None,
        });
    }
    let acme = &catalog.offerings[0];
    let says = |key, parts: &[&str]| acme.resolve(key, on(acme, parts)).describe();
    assert_eq!(says(Key::Fork, &["box"]), "no");
    assert_eq!(
        [says(Key::EgressBlock, &["box", "free"]), says(Key::EgressBlock, &["box", "pro"])],
        ["no", "yes"]
    );
    assert_eq!(says(Key::EgressBlock, &["vm", "pro"]), "unknown");
}

#[test]
fn e2b_has_soc2_and_the_competitors_denial_stays_visible() {
    let catalog = built_in();
    let e2b = catalog.offering("e2b").unwrap();
    let soc2 = e2b.resolve(Key::Soc2, on(e2b, &["pro"]));
    assert!(soc2.is_yes());
    let denial = soc2.applicable().find(|claim| claim.value.is_no()).unwrap();
    assert!(!soc2.is_won_by(denial) && denial.sources[0].kind.name() == "competitor");
}

#[test]
fn daytona_forks_on_its_vm_class_only() {
    let catalog = built_in();
    let daytona = catalog.offering("daytona").unwrap();
    assert!(daytona.resolve(Key::Fork, on(daytona, &["vm"])).is_yes());
    assert!(daytona.resolve(Key::Fork, on(daytona, &["container"])).is_no());
}

#[test]
fn a_limit_negotiated_for_a_plan_does_not_undo_its_add_ons() {
    let deal = File::new("deal.yaml", "offerings: {e2b: {plans: {pro: {concurrency: 400}}}}");
    let catalog = Catalog::load(&sanderling_catalog::Files {
        overlays: vec![deal],
        ..sanderling_catalog::Files::built_in()
    })
    .unwrap();
    let e2b = catalog.offering("e2b").unwrap();
    let limit = |parts: &[&str]| e2b.resolve(Key::Concurrency, on(e2b, parts)).describe();
    assert_eq!([limit(&["pro"]), limit(&["pro", "pro-plus"])], ["400", "600"]);
}

#[test]
fn a_citation_drops_only_what_its_link_repeats() {
    let catalog = sanderling_catalog::Catalog::load(&sanderling_catalog::Files::built_in()).unwrap();
    let mut shortened = 0;
    for source in catalog.offerings.iter().flat_map(|offering| offering.sources.values()) {
        let cited = source.cited_as(source.id.clone());
        assert_eq!((cited.link(), cited.who()), (source.link(), source.who()));
        assert!(source.repo.is_none() || cited.in_repository() == source.in_repository(), "{source:?}");
        let is_in_link = |commit: &String| cited.link().is_some_and(|link| link.contains(commit));
        assert!(cited.commit == source.commit || source.commit.iter().all(is_in_link), "{source:?}");
        shortened += usize::from(cited.repo != source.repo);
    }
    assert!(shortened > 0);
}
