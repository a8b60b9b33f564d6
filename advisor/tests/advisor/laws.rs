//! Laws that hold of any question, on the frozen catalog.

use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngSeed},
};
use sanderling_advisor::{Answer, Query, Verdict, recommend};

use crate::{FROZEN, TODAY, ask, library, order, ranked};

const REQUIREMENTS: [&str; 11] = [
    "isolation: microvm",
    "compliance: [hipaa, soc2]",
    "region: eu",
    "keeps: memory",
    "resume: 500ms",
    "start: {p95: 1s}",
    "features: [docker, fork]",
    "budget: 150",
    "deployment: byoc",
    "self_serve: true",
    "class: [interpreter, sandbox]",
];

/// Each with a large value and a small one.
const AMOUNTS: [(&str, [&str; 4]); 8] = [
    ("sessions", ["60", "9000", "50000", "3000000"]),
    ("duration", ["2s", "5m", "50m", "30h"]),
    ("vcpu", ["1", "2", "4", "32"]),
    ("memory", ["1GiB", "4GiB", "8GiB", "64GiB"]),
    ("concurrency", ["1", "20", "150", "2000"]),
    ("disk", ["1GiB", "5GiB", "20GiB", "200GiB"]),
    ("kept", ["1h", "1d", "20d", "90d"]),
    ("burst", ["2/10s", "20/10s", "300/10s", "5000/10s"]),
];

#[derive(Clone, Debug)]
struct Question {
    /// For each of [`AMOUNTS`], the value that is stated.
    amounts: [Option<usize>; 8],
    work: Vec<String>,
    requirements: Vec<&'static str>,
}

impl Question {
    fn ask(&self) -> Answer {
        let stated = AMOUNTS.iter().zip(self.amounts);
        let stated = stated.filter_map(|((key, values), at)| Some(format!("{key}: {}", values[at?])));
        let work = Vec::from_iter(stated.chain(self.work.clone())).join(", ");
        ask(&FROZEN, &format!("workload: {{{work}}}\nrequire: {{{}}}", self.requirements.join(", ")))
    }
}

fn question(most_requirements: usize) -> impl Strategy<Value = Question> {
    let amounts = prop::array::uniform8(prop::option::weighted(0.3, 0..4usize));
    let more = select(
        &[None, None, None, Some("gpu: H100"), Some("idle: auto"), Some("idle: 20m"), Some("always_on: 3")][..],
    );
    (amounts, more, subsequence(&REQUIREMENTS[..], 0..=most_requirements)).prop_map(
        |(amounts, more, requirements)| Question {
            amounts,
            work: Vec::from_iter(more.map(str::to_owned)),
            requirements,
        },
    )
}

/// 0 meets, 1 unproven, 2 excluded.
fn standing(answer: &Answer, id: &str) -> usize {
    answer.ranked.iter().find(|one| one.offering == id).map_or(2, |one| one.verdict as usize)
}

fn answer_to(query: &Query) -> Answer {
    recommend(library(&FROZEN).on(TODAY), query, None).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn stating_what_was_assumed_changes_nothing(question in question(2), which in 1..128u8) {
        let before = question.ask();
        let mut restated = question.clone();
        for (index, assumed) in before.assumptions.iter().enumerate() {
            let value = assumed.value.replace(',', "");
            let value = match assumed.field.as_str() {
                "sessions" | "duration" | "vcpu" | "memory" | "cpu_busy" => &value,
                "concurrency" if !value.contains("stated") => &value,
                "disk_used" => value.trim_end_matches(" in each kept sandbox"),
                _ => continue,
            };
            restated.work.extend((which >> (index % 7) & 1 == 1).then(|| format!("{}: {value}", assumed.field)));
        }
        let after = restated.ask();
        prop_assert_eq!(&before.headline, &after.headline);
        prop_assert_eq!(&before.ranked, &after.ranked);
        prop_assert_eq!(&before.excluded, &after.excluded);
    }

    #[test]
    fn asking_for_less_never_worsens_a_verdict(question in question(3), amount in 0..8usize, level in 1..4usize) {
        let (mut more, mut less) = (question.clone(), question);
        (more.amounts[amount], less.amounts[amount]) = (Some(level), Some(level - 1));
        let mut fewer = more.clone();
        // Another deployment or class is another product, and not less of the same.
        fewer.requirements.pop_if(|last| !last.starts_with("deployment") && !last.starts_with("class"));
        let more = more.ask();
        for answer in [less.ask(), fewer.ask()] {
            for offering in &FROZEN.offerings {
                prop_assert!(standing(&answer, &offering.id) <= standing(&more, &offering.id), "{}", &offering.id);
            }
        }
    }

    #[test]
    fn following_advice_gives_what_it_promised(question in question(4)) {
        let answer = question.ask();
        for relaxation in &answer.explanation.relaxations {
            let relaxed = answer_to(&relaxation.query);
            prop_assert!(!relaxation.unlocks.is_empty());
            for promised in &relaxation.unlocks {
                let found = ranked(&relaxed, &promised.offering);
                prop_assert_eq!((found.verdict, found.bill.low, found.bill.high), (Verdict::Meets, promised.low, promised.high));
            }
        }
        if let Some(rival) = answer.advice.passed_over.first() {
            let mut query = answer.query.clone();
            query.risk.accept = ranked(&answer, &rival.offering).concerns.iter().map(|concern| concern.kind).collect();
            prop_assert_eq!(&answer_to(&query).ranked[0].offering, &rival.offering);
        }
        for change in answer.explanation.sensitivity.iter().filter(|change| change.input != "cost") {
            let mut query = answer.query.clone();
            query.weights.insert("cost".into(), "1".parse().unwrap());
            query.weights.insert(change.input["weights.".len()..].into(), format!("{:.4}", change.to).parse().unwrap());
            prop_assert_eq!(&answer_to(&query).ranked[0].offering, &change.new_winner, "{}", &change.text);
        }
    }
}

#[test]
fn an_assumed_peak_fits_the_volume() {
    let peak = |work: &str| ask(&FROZEN, &format!("workload: {{{work}}}")).load.peak_concurrency;
    assert_eq!(
        [peak("gpu: H100, sessions: 60"), peak(""), peak("sessions: 50000"), peak("sessions: 1M")],
        [2, 7, 20, 229]
    );
}

#[test]
fn giving_up_the_gpu_is_priced_without_it() {
    let work = "workload: {sessions: 1000, duration: 1h";
    let answer = ask(&FROZEN, &format!("{work}, gpu: H100}}\nrequire: {{isolation: microvm}}"));
    let relaxation = answer.explanation.relaxations.iter().find(|one| one.requirements == ["gpu"]).unwrap();
    let relaxed = ask(&FROZEN, &format!("{work}}}\nrequire: {{isolation: microvm}}"));
    assert_eq!(
        (&*relaxation.unlocks[0].offering, relaxation.unlocks[0].high),
        (order(&relaxed)[0], relaxed.ranked[0].bill.high)
    );
}

#[test]
fn an_exclusion_s_reason_comes_from_the_nearest_configuration() {
    let answer = ask(&FROZEN, "workload: {gpu: V100}");
    assert!(crate::check(&answer, "modal", "gpu").offered.starts_with("not listed; it lists"));
    assert!(
        crate::check(&answer, "fly-machines", "gpu").offered.starts_with("no GPUs"),
        "it has withdrawn them"
    );
    let answer = ask(&FROZEN, "workload: {gpu: T4}\nrequire: {isolation: microvm}");
    assert!(crate::check(&answer, "northflank", "gpu").offered.starts_with("not listed; it lists"));
}
