//! Reading a forecast's file.

use sanderling_advisor::{ForecastQuery, forecast, query::Compliance};
use sanderling_catalog::Key;

use crate::{FROZEN, TODAY, decimal, library};

fn read(text: &str) -> ForecastQuery {
    ForecastQuery::parse(text, &FROZEN, TODAY).unwrap()
}

#[test]
fn a_mistake_names_its_line_and_its_field() {
    let offer = |terms: &str| format!("workloads: {{a: {{}}}}\noffers:\n  deal: {{offering: e2b, {terms}}}");
    let nine = Vec::from_iter((0..9).map(|index| format!("  w{index}: {{}}"))).join("\n");
    for (text, expected) in [
        ("months: 61\nworkloads: {a: {}}", "line 1: months: a forecast can have at most 60 months"),
        ("months: 0\nworkloads: {a: {}}", "line 1: months: this must be at least one month"),
        ("start: 2027-01-15\nworkloads: {a: {}}", "line 1: start: `2027-01-15` is a day"),
        ("months: 3", "line 1: workloads: name at least one"),
        (&format!("workloads:\n{nine}"), "line 10: workloads: there are 9, and the most is 8"),
        ("workloads:\n  - {growth: 5%}", "line 2: workloads: give each a name"),
        (
            "workloads:\n  a:\n    grwoth: 5%",
            "line 3: workloads.a.grwoth: unknown key `grwoth`; did you mean `growth`?",
        ),
        ("workloads:\n  a:\n    growth: 15", "line 3: workloads.a.growth: `15` is not a rate of growth"),
        ("workloads:\n  a:\n    growth: -100%", "line 3: workloads.a.growth: `-100%` leaves nothing"),
        (
            "workloads:\n  a:\n    sessions: 5",
            "line 3: workloads.a.sessions: unknown key `sessions`; it belongs at `workload.sessions`",
        ),
        (
            "workloads:\n  a:\n    workload: {memory: 4}",
            "line 3: workloads.a.workload.memory: `4` has no unit",
        ),
        ("workloads:\n  a:\n    incumbent: e2c", "line 3: workloads.a.incumbent: "),
        (
            "growth: 5%\nworkloads: {a: {}}",
            "line 1: growth: unknown key `growth`; it belongs to one workload",
        ),
        (
            "months: 2\nworkloads:\n  a:\n    volumes: [80,000, 90,000]",
            "line 4: workloads.a.volumes: it lists 4 numbers for 2 months",
        ),
        (
            "workloads:\n  a:\n    changes:\n    - {require: {region: eu}}",
            "line 4: workloads.a.changes[0]: `from` is missing",
        ),
        (
            "workloads:\n  a:\n    changes:\n    - {from: 2027-04, require: {region: mars}}",
            "line 4: workloads.a.changes[0].require.region: ",
        ),
        (&offer("discount: 120%"), "line 3: offers.deal.discount: `120%` is more than 100%"),
        (&offer("commit: 5000"), "line 3: offers.deal.commit: the time to spend it in is missing"),
        (&offer("commit: 5000/month, term: 1y"), "line 3: offers.deal.commit: `5000/month` has a period"),
        (&offer("commit: 5000, term: 3y"), "line 3: offers.deal.term: it binds you until 2029-12"),
        (&offer("term: 12mo"), "line 3: offers.deal: it offers nothing"),
    ] {
        let problem = ForecastQuery::parse(text, &FROZEN, TODAY).unwrap_err().to_string();
        assert!(problem.starts_with(expected), "{problem}");
    }
}

#[test]
fn growth_past_what_can_be_priced_is_refused() {
    let query = read("months: 60\nworkloads:\n  a: {growth: 100%}");
    let problem = forecast(library(&FROZEN).on(TODAY), &query, &Default::default()).unwrap_err().to_string();
    assert!(
        problem.starts_with("line 3: workloads.a: by 2028-09 it reaches a million times its size"),
        "{problem}"
    );
}

#[test]
fn it_starts_with_the_next_month_and_reads_back_the_same() {
    let query = read(
        "workloads: {a: {growth: 100% a year, incumbent: e2b}}\noffers: {b: {offering: E2B, commit: $1,200,000, term: 1y}}",
    );
    assert_eq!((query.horizon.start.to_string(), query.horizon.months), ("2027-01".to_owned(), 12));
    assert_eq!(query.workloads[0].phases[0].growth.0, decimal("0.0594630944"));
    assert_eq!(query.offers[0].commit.0, decimal("1200000"));
    let later = TODAY + chrono::Days::new(400);
    assert_eq!(ForecastQuery::parse(&query.written.to_string(), &FROZEN, later).unwrap(), query);
}

#[test]
fn later_requirements_add_to_earlier_ones() {
    let query = read(
        "require: {compliance: [soc2], region: us}
workloads: {a: {require: {compliance: [gdpr]}, changes: [{from: 2027-04, require: {compliance: [hipaa], region: eu}}]}}",
    );
    let require = &query.workloads[0].phases[1].query.require;
    assert_eq!(require.compliance, [Key::Soc2, Key::Gdpr, Key::Hipaa].map(Compliance));
    assert_eq!(require.region.as_deref(), Some("eu"));
}
