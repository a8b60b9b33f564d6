//! The files in `examples/` and the presets, on the frozen catalog.

use sanderling_advisor::{
    Answer,
    CheckStatus::{Failed, Met, Unproven},
    LineKind, SweepRange, Variable, Verdict, WarningKind,
    query::presets,
    sweep,
};

use crate::{FROZEN, TODAY, ask, check, decimal, library, order, query, ranked};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/examples/{name}.yaml")).unwrap()
}

fn example(name: &str) -> Answer {
    let answer = ask(&FROZEN, &text(name));
    let mut seen: Vec<&str> =
        order(&answer).into_iter().chain(answer.excluded.iter().map(|out| out.offering.as_str())).collect();
    seen.sort_unstable();
    assert_eq!(
        seen,
        FROZEN.offerings.iter().map(|offering| &offering.id).collect::<Vec<_>>(),
        "each offering appears once"
    );
    assert!(
        answer.ranked.iter().flat_map(|candidate| candidate.unproven()).all(|check| check.question.is_some())
    );
    let cited = answer
        .ranked
        .iter()
        .flat_map(|candidate| &candidate.checks)
        .flat_map(|check| &check.evidence)
        .flat_map(|claim| &claim.sources);
    assert!(cited.into_iter().all(|id| answer.sources.iter().any(|source| source.id == *id)));
    answer
}

fn question(name: &str) -> Answer {
    example(&format!("questions/{name}"))
}

fn nothing_meets(answer: &Answer) -> bool {
    answer.headline.starts_with("Nothing")
        && answer.ranked.iter().all(|candidate| candidate.verdict == Verdict::Unproven)
}

fn warns(answer: &Answer, id: &str, kind: WarningKind) -> bool {
    ranked(answer, id).warnings.iter().any(|warning| warning.kind == kind)
}

#[test]
fn the_coding_agent_is_proved_for_nobody_and_still_gets_a_useful_answer() {
    let answer = example("coding-agent");
    assert!(nothing_meets(&answer));
    let e2b = &answer.ranked[0];
    assert_eq!((e2b.offering.as_str(), e2b.bill.range().as_str()), ("e2b", "$2,030.00"));
    assert_eq!(e2b.unproven().map(|check| check.requirement.as_str()).collect::<Vec<_>>(), ["resume"]);
    assert_eq!(answer.explanation.relaxations[0].requirements, ["resume"]);
    assert_eq!(check(&answer, "vercel-sandbox", "keeps").status, Failed);
}

#[test]
fn health_data_never_passes_on_an_unconfirmed_baa() {
    let answer = example("health-data");
    assert!(nothing_meets(&answer));
    for id in ["northflank", "daytona", "e2b"] {
        assert_eq!(
            [check(&answer, id, "deployment").status, check(&answer, id, "compliance.hipaa").status],
            [Met, Unproven],
            "{id}"
        );
        assert!(ranked(&answer, id).bill.unpriced.concat().contains("cloud bill"));
    }
    assert!(
        warns(&answer, "northflank", WarningKind::Incident) && warns(&answer, "e2b", WarningKind::OpenEgress)
    );
    assert_eq!(check(&answer, "modal", "deployment").status, Failed);
}

#[test]
fn rollouts_are_limited_by_creation_rate_and_not_only_by_slots() {
    let answer = example("rl-rollouts");
    let e2b = ranked(&answer, "e2b");
    assert!(nothing_meets(&answer) && e2b.plan.as_deref() == Some("enterprise"));
    assert!(
        e2b.other_plans.iter().any(|other| other.plan.contains("Pro++")
            && other.checks.iter().all(|check| check.requirement == "burst"))
    );
    assert!(
        e2b.warnings.iter().any(|warning| warning.text.contains("largest burst that anyone measured is 100"))
    );
}

#[test]
fn h100_hours_are_priced_with_their_cpu_and_memory() {
    let answer = example("h100");
    let totals = ["northflank", "daytona", "modal"].map(|id| ranked(&answer, id).bill.total.unwrap().0);
    assert_eq!(totals, ["2740", "4115.60", "4157.16"].map(decimal));
    assert!(warns(&answer, "modal", WarningKind::Preemptible));
    assert_eq!(ranked(&answer, "modal").start, None, "no GPU start has been measured");
    assert_eq!(["e2b", "fly-machines"].map(|id| check(&answer, id, "gpu").status), [Failed; 2]);
}

#[test]
fn closed_services_are_excluded_today_and_ranked_before() {
    let today = ask(&FROZEN, "require: {class: [sandbox, interpreter]}");
    for (id, status) in [("runloop", "closed"), ("riza", "closed"), ("cohere", "no hosted service")] {
        assert!(check(&today, id, "status").offered.starts_with(status));
    }
    assert!(order(&ask(&FROZEN, "as_of: 2026-10-01")).contains(&"runloop"));
    assert!(order(&ask(&FROZEN, "preset: one-shot\nas_of: 2025-06-01")).contains(&"riza"));
}

#[test]
fn questions_about_cost() {
    let incumbent = question("01-cheaper-than-the-incumbent").explanation.incumbent.unwrap();
    assert_eq!(incumbent.bill.per_session.unwrap().0, decimal("0.1656"));
    let cloudflare = incumbent.moves.iter().find(|other| other.offering == "cloudflare-sandbox").unwrap();
    assert!(cloudflare.saving.unwrap().0 > decimal("0") && cloudflare.shares_api != Some(true));

    let machines = question("02-raw-machines");
    assert!(
        machines.advice.passed_over[0].offering == "fly-machines"
            && warns(&machines, "fly-machines", WarningKind::Class)
    );
    assert_eq!(["e2b", "daytona"].map(|id| ranked(&machines, id).preferences[0].status), [Met, Failed]);

    let idle = |time: &str| {
        ask(&FROZEN, &text("questions/03-idle-sandboxes").replace("idle: 10m", &format!("idle: {time}")))
            .ranked
            .remove(0)
            .bill
    };
    let line = |bill: &sanderling_advisor::Bill, label: &str| {
        bill.lines
            .iter()
            .find(|line| line.kind == LineKind::Usage && line.label.contains(label))
            .unwrap()
            .amount
            .0
    };
    let (long, short) = (idle("10m"), idle("2m"));
    assert!(long.sizes[0].starts_with("1 vCPU, 3 GiB") && line(&long, "CPU") == line(&short, "CPU"));
    assert_eq!(line(&long, "Memory") * decimal("3"), line(&short, "Memory") * decimal("11"));

    let buy = question("04-buy-or-self-host");
    assert_eq!(ranked(&buy, "docker").bill.range(), "$1,040.00");
    assert_eq!(ranked(&buy, "e2b").plan.as_deref(), Some("pro"));
    let two = query(&FROZEN, &format!("{}include: [docker, daytona]", text("questions/04-buy-or-self-host")));
    let swept = sweep(
        library(&FROZEN).on(TODAY),
        &two,
        &SweepRange { variable: Variable::Sessions, from: None, to: None, points: None },
    )
    .unwrap();
    assert_eq!(swept.break_evens[0].after.as_deref(), Some("docker"));

    let usage = question("05-usage-by-api");
    assert_eq!(["daytona", "e2b"].map(|id| check(&usage, id, "features.usage_api").status), [Met, Unproven]);
}

#[test]
fn questions_about_scale_and_size() {
    let at_once = question("06-a-thousand-at-once");
    assert_eq!(
        ["concurrency", "burst"].map(|requirement| check(&at_once, "modal", requirement).status),
        [Met, Unproven]
    );

    let stopped = question("07-stopped-sandboxes-and-quotas");
    assert!(check(&stopped, "blaxel", "concurrency").asked.contains("1,381 kept"));
    let containers = ask(
        &FROZEN,
        &format!("{}require: {{runtime: container}}", text("questions/07-stopped-sandboxes-and-quotas")),
    );
    assert!(
        ranked(&containers, "daytona")
            .other_plans
            .iter()
            .any(|other| other.checks[0].asked.contains("1,381 kept"))
    );

    let docker = question("08-docker-with-a-large-disk");
    let capped = &ranked(&docker, "daytona").other_plans[0].checks;
    assert!(
        capped
            .iter()
            .any(|check| check.offered.contains("up to 10 GiB") && check.offered.contains("on request"))
    );

    let large = question("09-very-large-sandboxes");
    assert!(
        nothing_meets(&large) && check(&large, "vercel-sandbox", "vcpu").offered.contains("up to 32 vCPU")
    );

    let gpu = question("10-gpu-and-isolation");
    assert!(nothing_meets(&gpu) && !order(&gpu).contains(&"modal") && !order(&gpu).contains(&"northflank"));
    assert_eq!(check(&gpu, "daytona", "isolation").status, Unproven);
}

#[test]
fn questions_about_state_and_the_network() {
    let restore = question("11-restore-a-large-environment");
    assert!(
        nothing_meets(&restore)
            && check(&restore, "e2b", "restore").offered.contains("not measured with that much state")
    );
    assert!(check(&question("12-trust-resume"), "e2b", "keeps").offered.contains("not tested"));

    let egress = question("13-egress-allow-list");
    assert_eq!(ranked(&egress, "e2b").preferences[0].status, Failed);
    assert_eq!(check(&egress, "blaxel", "features.egress_domains").status, Unproven);

    let plan = question("14-plan-for-domain-rules").ranked.remove(0);
    assert!(
        plan.plan.as_deref() == Some("tier-3") && plan.bill.notes.concat().contains("prepayment of $500.00")
    );
}

#[test]
fn questions_about_compliance_and_exit() {
    let eu = question("15-held-in-the-eu");
    assert_eq!(ranked(&eu, "blaxel").region.as_deref(), Some("eu-fra-1"));
    assert_eq!(check(&eu, "modal", "residency.volumes").status, Failed);

    let baa = question("16-signed-baa");
    assert_eq!(
        (ranked(&baa, "blaxel").bill.add_ons.concat().as_str(), ranked(&baa, "modal").plan.as_deref()),
        ("hipaa", Some("enterprise"))
    );
    assert_eq!(["e2b", "vercel-sandbox"].map(|id| ranked(&baa, id).verdict), [Verdict::Unproven; 2]);

    let second = question("17-second-source").explanation.second_source.unwrap();
    assert!(second.offering != "e2b" && second.verdict == Verdict::Meets && second.standby_cost.is_some());
}

#[test]
fn each_preset_ranks_the_usual_pick_or_shows_the_evidence_against_it() {
    let usual: [(&str, &[&str]); 11] = [
        ("coding-agent", &["e2b"]),
        ("gpu", &["modal", "northflank", "daytona"]),
        ("fast-start", &["daytona"]),
        ("computer-use", &["daytona"]),
        ("tool-orchestration", &["cloudflare-dynamic-workers"]),
        ("already-on-vercel", &["vercel-sandbox"]),
        ("long-standby", &["blaxel", "fly-machines"]),
        ("own-cloud", &["northflank", "daytona", "e2b"]),
        ("python-no-infrastructure", &["openai-code-interpreter", "anthropic-code-execution"]),
        ("one-shot", &[]),
        ("rl-sessions", &["together-code-interpreter"]),
    ];
    assert_eq!(
        presets().iter().map(|preset| preset.name.as_str()).collect::<Vec<_>>(),
        usual.map(|(name, _)| name)
    );
    for (name, picks) in usual {
        let answer = ask(&FROZEN, &format!("preset: {name}"));
        assert!(
            !answer.ranked.is_empty() && picks.iter().all(|pick| order(&answer).contains(pick)),
            "{name}: {:?}",
            order(&answer)
        );
    }
    assert_eq!(check(&ask(&FROZEN, "preset: one-shot"), "riza", "status").status, Failed);
    let daytona = ranked(&ask(&FROZEN, "preset: fast-start"), "daytona").start.clone().unwrap();
    assert!(
        daytona.starts_with("measured 1,250 ms by Sandbox Bench in 2026-11; claims under 90 ms"),
        "{daytona}"
    );
}

#[test]
fn no_provider_is_named_in_the_engine_or_in_a_preset() {
    let mut paths = vec![
        std::path::PathBuf::from(format!("{ROOT}/advisor/src")),
        format!("{ROOT}/advisor/presets.yaml").into(),
    ];
    let mut read = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap().to_lowercase();
        // The user's stated platform is the one exception.
        let source = source.replace("on-vercel", "").replace("on vercel", "").replace("platform: vercel", "");
        for name in [
            "e2b",
            "daytona",
            "modal",
            "blaxel",
            "cloudflare",
            "vercel",
            "fly.io",
            "fly-",
            "northflank",
            "runloop",
            "codesandbox",
            "riza",
            "openai",
            "anthropic",
        ] {
            assert!(!source.contains(name), "{} names {name}", path.display());
        }
        read += 1;
    }
    assert!(read > 20);
}
