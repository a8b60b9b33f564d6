//! Verdicts on made-up offerings.

use sanderling_advisor::{
    CheckStatus::{self, Failed, Met, Unproven},
    Verdict, WarningKind,
};

use crate::{ask, catalog, check, hourly, order, ranked};

fn status(body: &str, query: &str, requirement: &str) -> CheckStatus {
    check(&ask(&catalog(&[("acme", &format!("{body}\n{}", hourly(1)))]), query), "acme", requirement).status
}

#[test]
fn a_fact_is_met_failed_or_unproven() {
    let fork = |fact: &str| status(fact, "require: {features: [fork]}", "features.fork");
    assert_eq!(fork("  fork: yes @s"), Met);
    assert_eq!(fork("  fork: no @s"), Failed);
    assert_eq!(
        [fork(""), fork("  fork: yes or no @s"), fork("  fork: partial @s (by request)")],
        [Unproven; 3]
    );
}

#[test]
fn a_dispute_decides_only_when_every_claim_agrees() {
    let isolation = |least: &str| {
        status("  isolation: gvisor or vm @s", &format!("require: {{isolation: {least}}}"), "isolation")
    };
    assert_eq!([isolation("container"), isolation("microvm")], [Met, Unproven]);
    assert_eq!(status("  isolation: vm @s", "require: {isolation: microvm}", "isolation"), Met);
}

#[test]
fn only_the_vendor_can_prove_an_attestation() {
    let soc2 = |fact: &str| status(fact, "require: {compliance: [SOC 2]}", "compliance.soc2");
    assert_eq!(
        [soc2("  soc2: yes @s"), soc2("  soc2: yes @rival"), soc2("  soc2: no @rival")],
        [Met, Unproven, Unproven]
    );
}

#[test]
fn the_evidence_policy_can_ask_for_more() {
    let fork = |fact: &str, policy: &str| {
        status(fact, &format!("require: {{features: [fork]}}\nevidence: {{{policy}}}"), "features.fork")
    };
    assert_eq!(
        [fork("  fork: preview @s", ""), fork("  fork: preview @s", "previews: false")],
        [Met, Failed]
    );
    assert_eq!(
        [fork("  fork: yes @s", "max_age: 90d"), fork("  fork: yes @rival", "max_age: 90d")],
        [Met, Unproven]
    );
    assert_eq!(
        [fork("  fork: yes @bench", "measured_only: true"), fork("  fork: yes @s", "measured_only: true")],
        [Met, Unproven]
    );
    let strict = ask(&catalog(&[("acme", "")]), "require: {features: [fork]}\nevidence: {unknowns: exclude}");
    assert_eq!((strict.ranked.len(), strict.excluded[0].reasons().next().unwrap().status), (0, Unproven));
}

#[test]
fn requirements_are_proved_together_on_one_configuration() {
    let body = "gpus: {h100: $2 per GPU-hour @s}
runtimes:
  vm: {isolation: microvm @s, gpu: no @s}
  shared: {isolation: gvisor @s, gpu: yes @s}";
    let acme = catalog(&[("acme", body)]);
    assert_eq!(ask(&acme, "workload: {gpu: h100}").ranked[0].runtime.as_deref(), Some("shared"));
    assert_eq!(ask(&acme, "require: {isolation: microvm}").ranked[0].runtime.as_deref(), Some("vm"));
    assert!(ask(&acme, "workload: {gpu: h100}\nrequire: {isolation: microvm}").ranked.is_empty());
}

#[test]
fn an_add_on_is_bought_only_when_a_requirement_needs_it() {
    let acme = catalog(&[(
        "acme",
        &format!("  hipaa: yes @s only on baa\nadd_ons: {{baa: {{add_on_fee: $250 @s}}}}\n{}", hourly(0)),
    )]);
    let cost = |query| ask(&acme, query).ranked[0].bill.range();
    assert_eq!([cost(""), cost("require: {compliance: [hipaa]}")], ["$0.00", "$250.00"]);
}

#[test]
fn what_is_absent_from_a_list_is_not_listed_and_no_list_is_unproven() {
    let listed = catalog(&[(
        "acme",
        "  gpu: yes @s\ngpus: {a100-40gb: $1 per GPU-hour @s}\nregions: {lon: gb @s, weur: europe @s}",
    )]);
    for (query, requirement) in [("workload: {gpu: A10}", "gpu"), ("require: {region: us}", "region")] {
        let answer = ask(&listed, query);
        let found = check(&answer, "acme", requirement);
        assert!(found.status == Failed && found.offered.starts_with("not listed"), "{found:?}");
        assert_eq!(status("", query, requirement), Unproven);
    }
    let region =
        |regions: &str| status(&format!("regions: {{{regions}}}"), "require: {region: eu}", "region");
    assert_eq!(
        [region("lon: gb @s"), region("lon: gb @s, weur: europe @s"), region("lon: gb @s, fra: de @s")],
        [Failed, Unproven, Met]
    );
}

#[test]
fn an_unknown_limit_is_a_warning_until_the_quantity_is_stated() {
    let acme = catalog(&[("acme", &hourly(1))]);
    let assumed = ask(&acme, "");
    assert_eq!(assumed.ranked[0].verdict, Verdict::Meets);
    assert!(assumed.ranked[0].warnings.iter().any(|warning| warning.kind == WarningKind::UnknownLimit));
    assert_eq!(status("", "workload: {concurrency: 30}", "concurrency"), Unproven);
    let vcpu =
        |count: u32| status("  max_vcpu: at least 4 @s", &format!("workload: {{vcpu: {count}}}"), "vcpu");
    assert_eq!([vcpu(4), vcpu(5)], [Met, Unproven]);
}

#[test]
fn pooled_quotas_count_billed_sizes_and_kept_sandboxes() {
    let pool = |facts: &str, workload: &str| {
        status(facts, &format!("workload: {{concurrency: 10, {workload}}}"), "concurrency")
    };
    assert_eq!(
        [pool("  pool_vcpu: 20 @s", "vcpu: 2"), pool("  pool_vcpu: 20 @s\n  min_vcpu: 3 @s", "vcpu: 2")],
        [Met, Failed]
    );
    assert_eq!(pool("  pool_vcpu: 20 @s\n  pool_memory: unknown", "vcpu: 2, memory: 16GiB"), Unproven);
    let disks = "  pool_disk: 300GiB @s\n  kept_counts_as_disk: yes @s\n  archive_after: 7d @s";
    assert_eq!(
        [pool(disks, "disk: 10GiB, retained: 20"), pool(disks, "disk: 10GiB, retained: 21")],
        [Met, Failed]
    );
    assert_eq!(pool(disks, "disk: 10GiB, sessions: 80, kept: 300d"), Met);
}

#[test]
fn a_burst_between_the_two_readings_of_a_rate_limit_is_unproven() {
    let burst =
        |size: u32| status("  create_rate: 600/min @s", &format!("workload: {{burst: {size}/30s}}"), "burst");
    assert_eq!([burst(300), burst(301), burst(600), burst(601)], [Met, Unproven, Unproven, Failed]);
}

#[test]
fn a_throttled_cpu_must_sustain_the_work() {
    let busy = |share: &str| {
        status("  cpu_baseline: 6.25% @s", &format!("workload: {{cpu_busy: {share}}}"), "cpu_busy")
    };
    assert_eq!([busy("6.25%"), busy("7%")], [Met, Failed]);
}

#[test]
fn a_session_over_the_limit_fails_unless_it_can_be_restarted() {
    let acme = catalog(&[("acme", "  max_session: 1h @s")]);
    assert_eq!(check(&ask(&acme, "workload: {duration: 50m, idle: 11m}"), "acme", "duration").status, Failed);
    let restarted = ask(&acme, "workload: {duration: 2h, restartable: true}");
    assert!(restarted.ranked[0].warnings.iter().any(|warning| warning.kind == WarningKind::SessionLimit));
}

#[test]
fn a_budget_is_met_by_high_and_failed_by_low() {
    let acme = catalog(&[("acme", "meters: {time: {counts: time, price: $1 per hour or $2 per hour @s}}")]);
    let budget = |dollars: &str| {
        check(
            &ask(
                &acme,
                &format!("workload: {{sessions: 100, duration: 1h}}\nrequire: {{budget: {dollars}}}"),
            ),
            "acme",
            "budget",
        )
        .status
    };
    assert_eq!(
        [budget("99.99"), budget("100"), budget("199.99"), budget("200")],
        [Failed, Unproven, Unproven, Met]
    );
}

#[test]
fn a_non_commercial_plan_ranks_only_when_admitted() {
    let acme = catalog(&[(
        "acme",
        &format!("plans:\n  hobby: {{fee: $0 @s, commercial: no @s}}\n  pro: {{fee: $20 @s}}\n{}", hourly(0)),
    )]);
    let plan = |query| ask(&acme, query).ranked[0].plan.clone().unwrap();
    assert_eq!([plan(""), plan("require: {non_commercial: true}")], ["pro", "hobby"]);
}

#[test]
fn proof_outranks_price_and_an_unknown_price_comes_last() {
    let [cheap, dear] = [hourly(1), format!("  fork: yes @s\n  docker: yes @s\n{}", hourly(9))];
    let half = format!("  fork: yes @s\n{}", hourly(5));
    let market = catalog(&[
        ("cheap", &cheap),
        ("dear", &dear),
        ("half", &half),
        ("quiet", "  fork: yes @s\n  docker: yes @s"),
    ]);
    assert_eq!(order(&ask(&market, "")), ["cheap", "half", "dear", "quiet"]);
    let demanding = ask(&market, "require: {features: [fork, docker]}");
    assert_eq!(order(&demanding), ["dear", "quiet", "half", "cheap"]);
    assert!(
        ranked(&demanding, "half").unproven().all(|check| check
            .question
            .as_ref()
            .unwrap()
            .contains("Docker"))
    );
}

#[test]
fn a_preference_scores_and_never_excludes() {
    let market = catalog(&[
        ("cheap", &format!("  fork: no @s\n{}", hourly(1))),
        ("forks", &format!("  fork: yes @s\n{}", hourly(2))),
    ]);
    assert_eq!(order(&ask(&market, "prefer: {features: [fork]}")), ["forks", "cheap"]);
    assert_eq!(order(&ask(&market, "prefer: {features: [fork]}\nweights: {cost: 3}")), ["cheap", "forks"]);
}

#[test]
fn idling_until_the_provider_stops_counts_against_every_limit() {
    let limits = "  idle_timeout: 5m @s\n  concurrency: 20 @s\n  max_session: 1h @s";
    assert_eq!(status(limits, "workload: {sessions: 300000, duration: 30s}", "concurrency"), Met);
    assert_eq!(
        status(limits, "workload: {sessions: 300000, duration: 30s, idle: auto}", "concurrency"),
        Failed
    );
    assert_eq!(status(limits, "workload: {sessions: 100, duration: 58m, idle: auto}", "duration"), Failed);
}

#[test]
fn a_creation_limit_that_is_unknown_or_only_capped_is_unproven_once_it_matters() {
    let rate = |fact: &str, a_minute: u32| {
        let answer = ask(
            &catalog(&[("acme", fact)]),
            &format!("workload: {{sessions: {}, duration: 1s}}", a_minute * 730 * 60),
        );
        let checks = answer
            .ranked
            .iter()
            .flat_map(|one| &one.checks)
            .chain(answer.excluded.iter().flat_map(|one| &one.checks));
        checks.into_iter().find(|check| check.requirement == "creation_rate").map(|check| check.status)
    };
    assert_eq!([rate("", 30), rate("", 31)], [None, Some(Unproven)]);
    let capped = "  create_rate: at most 100/min @s";
    assert_eq!([rate(capped, 5), rate(capped, 6), rate(capped, 101)], [None, Some(Unproven), Some(Failed)]);
}

#[test]
fn gpus_have_their_own_quota_and_can_bring_more_cpu_each() {
    let body = "  gpu: yes @s\n  concurrency: 500 @s\n  max_vcpu: 26 @s\n  sizes_per_gpu: yes @s\ngpus: {h100: $1 per GPU-hour @s}";
    assert_eq!(status(body, "workload: {gpu: h100, concurrency: 50}", "concurrency"), Unproven);
    let vcpu =
        |count: u32| status(body, &format!("workload: {{gpu: h100, gpu_count: {count}, vcpu: 64}}"), "vcpu");
    assert_eq!([vcpu(2), vcpu(4)], [Failed, Met]);
}

#[test]
fn a_day_before_all_evidence_is_unproven() {
    assert_eq!(status("", "as_of: 2019-01-01", "status"), Unproven);
}

#[test]
fn a_plan_that_may_no_longer_be_sold_loses_to_one_that_is() {
    let plans =
        "plans:\n  old: {fee: $5 @s, offered: partial @s (not seen lately)}\n  current: {fee: $9 @s}\n";
    let first = ask(&catalog(&[("acme", &format!("{plans}{}", hourly(0)))]), "").ranked.remove(0);
    assert_eq!((first.plan.as_deref(), first.other_plans[0].checks[0].status), (Some("current"), Unproven));
}

#[test]
fn nothing_is_asked_of_a_vendor_that_is_out_whatever_it_answers() {
    let market = catalog(&[("acme", &format!("  fork: no @s\n{}", hourly(1)))]);
    let question = |features| {
        let answer = ask(&market, &format!("require: {{features: [{features}]}}"));
        check(&answer, "acme", "features.docker").question.clone()
    };
    assert!(question("docker").is_some());
    assert_eq!(question("docker, fork"), None);
}

#[test]
fn an_exclusion_words_its_reasons_and_names_the_rest() {
    let body = |fork| format!("  fork: {fork} @s\n  docker: yes @s\n{}", hourly(1));
    let market = catalog(&[("acme", &body("no")), ("other", &body("yes"))]);
    let acme = |more| {
        let answer = ask(&market, &format!("require: {{features: [docker, fork, pty]}}\n{more}"));
        answer.excluded.into_iter().find(|exclusion| exclusion.offering == "acme").unwrap()
    };
    let expected = [("features.fork", Failed), ("features.pty", Unproven), ("features.docker", Met)];
    for (more, worded) in [("", 1), ("include: [acme, other]", 3), ("exclude: [other]", 3)] {
        let exclusion = acme(more);
        assert_eq!(exclusion.statuses().collect::<Vec<_>>(), expected, "{more}");
        assert_eq!(exclusion.checks.len(), worded, "{more}");
    }
}

#[test]
fn an_estimate_keeps_its_figure_over_a_budget_but_not_on_a_plan_that_is_said_to_lack_something() {
    let plans =
        "plans:\n  pro: {fee: $100 @s, hipaa: no @rival}\n  big: {quote_only: yes @s, hipaa: yes @rival}\n";
    let acme = catalog(&[("acme", &format!("{plans}{}", hourly(1)))]);
    let plan = |text| crate::bill(&acme, "acme", text).plan.unwrap();
    assert_eq!([plan("require: {budget: 500}"), plan("require: {compliance: [hipaa]}")], ["pro", "big"]);
}
