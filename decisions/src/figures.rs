//! The figures of an answer, which are its order, configurations, statuses and amounts, and how two answers' differ.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use rust_decimal::{Decimal, dec};
use sanderling_advisor::{
    Answer, Bill, Candidate, CheckStatus, Exclusion, Explanation, JobPricing, JobSpeed, LineKind, Verdict,
};
use sanderling_catalog::{Isolation, units::Usd};

/// A bill's lines are kept to ten decimals, and the order of the arithmetic can move the last of them.
const TOLERANCE: Decimal = dec!(0.000_000_005);

/// What a figure is about, in the order that differences are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// What was asked, of which catalog and on which day.
    Question,
    Configuration,
    Status,
    Total,
    /// A bill's `low` or `high`.
    Bound,
    /// The other amounts of an offering's own bill.
    Detail,
    /// Isolation and timings, as the catalog and the measurements give them.
    Evidence,
    /// It depends on other offerings too, as a rank does.
    Relative,
    /// The advised offering, concerns, queues, idle amounts and ranges of savings.
    Advice,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Name(String),
    Status(CheckStatus),
    Dollars(Usd),
    Number(Decimal),
}

pub struct Difference {
    pub offering: String,
    pub kind: Kind,
    /// As the answer's JSON names it: `bill.total`, `checks.start.p99`.
    pub name: String,
    pub saved: Option<Value>,
    pub computed: Option<Value>,
}

/// By kind, and then in the order of the saved answer.
pub fn differences(saved: &Answer, computed: &Answer) -> Vec<Difference> {
    let (before, after) = (Figures::of(saved).0, Figures::of(computed).0);
    let added = after.keys().filter(|key| !before.contains_key(key));
    let mut differences = Vec::new();
    for key in before.keys().chain(added) {
        let [saved, computed] = [&before, &after].map(|side| side.get(key).map_or(&[][..], Vec::as_slice));
        for index in 0..saved.len().max(computed.len()) {
            let (saved, computed) = (saved.get(index).cloned(), computed.get(index).cloned());
            if !saved.as_ref().zip(computed.as_ref()).is_some_and(|(one, other)| one.agrees_with(other)) {
                let (offering, kind, name) = key.clone();
                differences.push(Difference { offering, kind, name, saved, computed });
            }
        }
    }
    let positions: HashMap<&str, usize> = order(saved).zip(0..).collect();
    differences.sort_by_key(|difference| (difference.kind, positions.get(&*difference.offering).copied()));
    differences
}

/// The ranked offerings, then the excluded ones.
pub fn order(answer: &Answer) -> impl Iterator<Item = &str> {
    let ranked = answer.ranked.iter().map(|candidate| &*candidate.offering);
    ranked.chain(answer.excluded.iter().map(|exclusion| &*exclusion.offering))
}

fn worst<'a>(statuses: impl Iterator<Item = (&'a str, CheckStatus)>) -> BTreeMap<&'a str, CheckStatus> {
    let mut worst = BTreeMap::new();
    for (requirement, status) in statuses {
        worst.entry(requirement).and_modify(|known| *known = status.max(*known)).or_insert(status);
    }
    worst
}

/// By offering, kind and name. A figure that is unknown or does not apply is absent, and one that the answer
/// gives more than once has each value.
#[derive(Default)]
struct Figures(BTreeMap<(String, Kind, String), Vec<Value>>);

impl Figures {
    fn of(answer: &Answer) -> Self {
        let mut figures = Self::default();
        for (offering, position) in order(answer).zip(1u64..) {
            figures.add(offering, Kind::Relative, "position", Some(Value::Number(position.into())));
        }
        figures.add_question(answer);
        answer.ranked.iter().for_each(|candidate| figures.add_candidate(candidate));
        answer.excluded.iter().for_each(|exclusion| figures.add_exclusion(exclusion));
        figures.add_explanation(&answer.explanation);
        figures.add_advice(answer);
        answer.job.iter().for_each(|job| figures.add_job(job));
        figures
    }

    fn add(&mut self, offering: &str, kind: Kind, name: &str, value: Option<Value>) {
        let Some(value) = value else { return };
        self.0.entry((offering.to_owned(), kind, name.to_owned())).or_default().push(value);
    }

    fn add_dollars(&mut self, offering: &str, kind: Kind, name: &str, amount: Option<Usd>) {
        self.add(offering, kind, name, amount.map(Value::Dollars));
    }

    fn add_part(&mut self, offering: &str, name: &str, id: Option<&str>) {
        self.add(offering, Kind::Configuration, name, id.map(|id| Value::Name(id.to_owned())));
    }

    fn add_question(&mut self, answer: &Answer) {
        let load = &answer.load;
        for (name, value) in [
            ("query", serde_json::json!(answer.query).to_string()),
            ("as_of", answer.as_of.to_string()),
            ("catalog.digest", answer.catalog.digest.clone()),
            ("load.sessions", load.sessions.to_string()),
            ("load.hours", load.hours.to_string()),
            ("load.peak_concurrency", load.peak_concurrency.to_string()),
            ("load.longest", load.longest.to_string()),
        ] {
            self.add("answer", Kind::Question, name, Some(Value::Name(value)));
        }
    }

    fn add_evidence(&mut self, candidate: &Candidate) {
        let id = &candidate.offering;
        // A disputed isolation is a phrase, of which only the kinds count.
        for kind in candidate.isolation.split(' ').filter_map(|word| word.parse::<Isolation>().ok()) {
            self.add(id, Kind::Evidence, "isolation", Some(Value::Name(kind.to_string())));
        }
        for (index, timing) in candidate.timings.iter().enumerate() {
            let percentiles = timing.percentiles.iter().map(|one| (format!("p{}", one.rank), one.ms));
            let rate = timing.success_rate.map(|rate| ("success_rate".to_owned(), rate.value));
            for (name, figure) in percentiles.chain(rate) {
                self.add(id, Kind::Evidence, &format!("timings[{index}].{name}"), number(figure));
            }
        }
    }

    fn add_candidate(&mut self, candidate: &Candidate) {
        let id = &candidate.offering;
        self.add(id, Kind::Status, "verdict", Some(verdict(Some(candidate.verdict))));
        self.add_part(id, "runtime", candidate.runtime.as_deref());
        self.add_part(id, "plan", candidate.plan.as_deref());
        self.add_part(id, "region", candidate.region.as_deref());
        for (list, checks) in [("checks", &candidate.checks), ("preferences", &candidate.preferences)] {
            for check in checks {
                self.add(
                    id,
                    Kind::Status,
                    &format!("{list}.{}", check.id),
                    Some(Value::Status(check.status)),
                );
            }
        }
        self.add_bill(id, &candidate.bill);
        self.add_evidence(candidate);
        for (index, plan) in candidate.other_plans.iter().enumerate() {
            self.add_dollars(id, Kind::Detail, &format!("other_plans[{index}].low"), Some(plan.low));
        }
        self.add(id, Kind::Relative, "rank", Some(Value::Number(candidate.rank.into())));
        self.add(id, Kind::Relative, "tied_with", names(&candidate.tied_with));
    }

    fn add_bill(&mut self, id: &str, bill: &Bill) {
        self.add_part(id, "bill.deployment", Some(bill.deployment.name()));
        self.add_part(id, "bill.runtime", bill.runtime.as_deref());
        self.add_part(id, "bill.plan", bill.plan.as_deref());
        self.add_part(id, "bill.region", bill.region.as_deref());
        self.add_part(id, "bill.gpu", bill.gpu.as_deref());
        self.add(id, Kind::Configuration, "bill.add_ons", names(&bill.add_ons));
        self.add_dollars(id, Kind::Total, "bill.total", bill.total);
        self.add_dollars(id, Kind::Bound, "bill.low", Some(bill.low));
        self.add_dollars(id, Kind::Bound, "bill.high", bill.high);
        self.add_dollars(id, Kind::Detail, "bill.usage", bill.usage);
        self.add_dollars(id, Kind::Detail, "bill.per_session", bill.per_session);
        bill.job.iter().for_each(|speed| self.add_speed(id, speed));
        // A size is a phrase, such as `2 vCPU, 4 GiB`, of which only the numbers count.
        let words = bill.sizes.iter().flat_map(|size| size.split([' ', '(']));
        for number in words.filter_map(|word| word.replace(',', "").parse().ok()) {
            self.add(id, Kind::Detail, "bill.sizes", Some(Value::Number(number)));
        }
        // A free line changes no figure, and earlier releases had none.
        for (index, line) in bill.lines.iter().filter(|line| line.kind != LineKind::Free).enumerate() {
            let name = |field: &str| format!("bill.lines[{index}].{field}");
            self.add(id, Kind::Detail, &name("quantity"), Some(Value::Number(line.quantity)));
            self.add_dollars(id, Kind::Detail, &name("rate"), Some(line.rate));
            self.add_dollars(id, Kind::Detail, &name("amount"), Some(line.amount));
        }
    }

    fn add_job(&mut self, job: &JobPricing) {
        for (name, value) in [
            ("name", Some(&job.name)),
            ("version", Some(&job.version)),
            ("reference", job.reference.as_ref()),
        ] {
            self.add("answer", Kind::Question, &format!("job.{name}"), value.cloned().map(Value::Name));
        }
        self.add("answer", Kind::Evidence, "job.reference_seconds", job.reference_seconds.and_then(number));
        for run in &job.runs {
            let id = &run.offering;
            for (name, seconds) in [
                ("seconds", run.seconds),
                ("low_seconds", run.low_seconds),
                ("high_seconds", run.high_seconds),
            ] {
                self.add(id, Kind::Evidence, &format!("job.runs.{name}"), number(seconds));
            }
            self.add_dollars(id, Kind::Detail, "job.runs.cost", run.cost);
            self.add(id, Kind::Relative, "job.runs.on_front", Some(Value::Name(run.on_front.to_string())));
        }
    }

    fn add_speed(&mut self, id: &str, speed: &JobSpeed) {
        for (name, figure) in [
            ("seconds", speed.seconds),
            ("low_seconds", Some(speed.low_seconds)),
            ("high_seconds", Some(speed.high_seconds)),
            ("factor", Some(speed.factor)),
            ("session_seconds", speed.session_seconds),
            ("peak_concurrency", Some(speed.peak_concurrency as f64)),
        ] {
            self.add(id, Kind::Detail, &format!("bill.job.{name}"), figure.and_then(number));
        }
        for (name, cost) in
            [("cost", speed.cost), ("low_cost", speed.low_cost), ("high_cost", speed.high_cost)]
        {
            self.add_dollars(id, Kind::Detail, &format!("bill.job.{name}"), cost);
        }
    }

    fn add_exclusion(&mut self, exclusion: &Exclusion) {
        let id = &exclusion.offering;
        self.add(id, Kind::Status, "verdict", Some(verdict(None)));
        self.add_part(id, "runtime", exclusion.runtime.as_deref());
        self.add_part(id, "plan", exclusion.plan.as_deref());
        // An exclusion spells out only some of its checks, so each requirement counts once, at its worst.
        for (requirement, status) in worst(exclusion.statuses()) {
            self.add(id, Kind::Status, &format!("checks.{requirement}"), Some(Value::Status(status)));
        }
    }

    fn add_advice(&mut self, answer: &Answer) {
        let advice = &answer.advice;
        self.add("answer", Kind::Advice, "advice.offering", advice.offering.clone().map(Value::Name));
        for (name, rivals) in [
            ("passed_over", advice.passed_over.as_slice()),
            ("cheapest", advice.cheapest.as_slice()),
            ("fastest", advice.fastest.as_slice()),
            ("unproven_rival", advice.unproven_rival.as_slice()),
            ("by_speed", advice.by_speed.as_slice()),
        ] {
            for rival in rivals {
                let id = &rival.offering;
                self.add("answer", Kind::Advice, &format!("advice.{name}"), Some(Value::Name(id.clone())));
                self.add_dollars(id, Kind::Advice, &format!("advice.{name}.saving"), rival.saving);
            }
        }
        for Candidate { offering: id, concerns, accepted_concerns, queue, bill, .. } in &answer.ranked {
            for (name, concerns) in [("concerns", concerns), ("accepted_concerns", accepted_concerns)] {
                let kinds = Vec::from_iter(concerns.iter().map(|concern| concern.kind.name().to_owned()));
                self.add(id, Kind::Advice, name, names(&kinds));
            }
            let (least, most) =
                queue.as_ref().map_or((None, None), |queue| (Some(queue.least_seconds), queue.most_seconds));
            self.add(id, Kind::Advice, "queue.least_seconds", least.and_then(number));
            self.add(id, Kind::Advice, "queue.most_seconds", most.and_then(number));
            self.add_dollars(id, Kind::Advice, "bill.idle", bill.idle);
        }
        let Some(incumbent) = &answer.explanation.incumbent else { return };
        let name = |field: &str| format!("explanation.incumbent.{field}");
        let action =
            serde_json::json!(incumbent.action).as_str().map(|action| Value::Name(action.to_owned()));
        self.add(&incumbent.offering, Kind::Advice, &name("action"), action);
        self.add_dollars(&incumbent.offering, Kind::Advice, &name("bill.idle"), incumbent.bill.idle);
        for option in &incumbent.moves {
            self.add_dollars(&option.offering, Kind::Advice, &name("moves.saving_low"), option.saving_low);
            self.add_dollars(&option.offering, Kind::Advice, &name("moves.saving_high"), option.saving_high);
        }
    }

    /// The amounts that the explanation adds to those of the ranked bills.
    fn add_explanation(&mut self, explanation: &Explanation) {
        let mut add = |offering: &str, name: &str, amount| {
            self.add_dollars(offering, Kind::Relative, &format!("explanation.{name}"), amount);
        };
        explanation
            .pareto
            .points
            .iter()
            .for_each(|point| add(&point.offering, "pareto.cost", Some(point.cost)));
        for miss in &explanation.near_misses {
            add(&miss.offering, "near_misses.low", Some(miss.low));
            add(&miss.offering, "near_misses.high", miss.high);
        }
        for unlocked in explanation.relaxations.iter().flat_map(|relaxation| &relaxation.unlocks) {
            add(&unlocked.offering, "relaxations.low", Some(unlocked.low));
            add(&unlocked.offering, "relaxations.high", unlocked.high);
        }
        if let Some(second) = &explanation.second_source {
            add(&second.offering, "second_source.standby_cost", second.standby_cost);
        }
        if let Some(incumbent) = &explanation.incumbent {
            add(&incumbent.offering, "incumbent.bill.total", incumbent.bill.total);
            add(&incumbent.offering, "incumbent.bill.low", Some(incumbent.bill.low));
            add(&incumbent.offering, "incumbent.bill.high", incumbent.bill.high);
            for option in &incumbent.moves {
                add(&option.offering, "incumbent.moves.saving", option.saving);
            }
        }
    }
}

/// `None` is an offering that is excluded.
fn verdict(verdict: Option<Verdict>) -> Value {
    Value::Name(verdict.map_or_else(|| "excluded".to_owned(), |verdict| verdict.to_string()))
}

fn number(figure: f64) -> Option<Value> {
    Decimal::try_from(figure).ok().map(Value::Number)
}

fn names(ids: &[String]) -> Option<Value> {
    (!ids.is_empty()).then(|| Value::Name(ids.join(" and ")))
}

impl Value {
    pub fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Dollars(Usd(one)), Self::Dollars(Usd(other)))
            | (Self::Number(one), Self::Number(other)) => {
                one.checked_sub(*other).is_some_and(|gap| gap.abs() < TOLERANCE)
            }
            _ => self == other,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Status(status) => status.fmt(f),
            Self::Dollars(Usd(amount)) if amount.is_sign_negative() => {
                write!(f, "-{}", Usd(-*amount).exact())
            }
            Self::Dollars(amount) => f.write_str(&amount.exact()),
            Self::Number(number) => number.normalize().fmt(f),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [saved, computed] = [&self.saved, &self.computed]
            .map(|value| value.as_ref().map_or_else(|| "none".to_owned(), Value::to_string));
        write!(f, "{}: {}: saved {saved}, computed {computed}", self.offering, self.name)
    }
}
