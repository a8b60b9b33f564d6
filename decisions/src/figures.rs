//! The figures of an answer, which are its order, configurations, statuses and amounts, and how two answers' differ.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use rust_decimal::{Decimal, dec};
use sanderling_advisor::{Answer, Bill, Candidate, CheckStatus, Exclusion, Explanation, Verdict};
use sanderling_catalog::units::Usd;

/// A bill's lines are kept to ten decimals, and the order of the arithmetic can move the last of them.
const TOLERANCE: Decimal = dec!(0.000_000_005);

/// What a figure is about, in the order that differences are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Configuration,
    Status,
    Total,
    /// A bill's `low` or `high`.
    Bound,
    /// The other amounts of an offering's own bill.
    Detail,
    /// It depends on other offerings too, as a rank does.
    Relative,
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
        answer.ranked.iter().for_each(|candidate| figures.add_candidate(candidate));
        answer.excluded.iter().for_each(|exclusion| figures.add_exclusion(exclusion));
        figures.add_explanation(&answer.explanation);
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
        for (index, line) in bill.lines.iter().enumerate() {
            let name = |field: &str| format!("bill.lines[{index}].{field}");
            self.add(id, Kind::Detail, &name("quantity"), Some(Value::Number(line.quantity)));
            self.add_dollars(id, Kind::Detail, &name("rate"), Some(line.rate));
            self.add_dollars(id, Kind::Detail, &name("amount"), Some(line.amount));
        }
    }

    fn add_exclusion(&mut self, exclusion: &Exclusion) {
        let id = &exclusion.offering;
        self.add(id, Kind::Status, "verdict", Some(verdict(None)));
        self.add_part(id, "runtime", exclusion.runtime.as_deref());
        self.add_part(id, "plan", exclusion.plan.as_deref());
        // An exclusion spells out only some of its checks, so each requirement counts once, at its worst.
        let mut worst: BTreeMap<&str, CheckStatus> = BTreeMap::new();
        for (requirement, status) in exclusion.statuses() {
            worst.entry(requirement).and_modify(|known| *known = status.max(*known)).or_insert(status);
        }
        for (requirement, status) in worst {
            self.add(id, Kind::Status, &format!("checks.{requirement}"), Some(Value::Status(status)));
        }
    }

    /// The amounts that the explanation adds to those of the ranked bills.
    fn add_explanation(&mut self, explanation: &Explanation) {
        let mut add = |offering: &str, name: &str, amount| {
            self.add_dollars(offering, Kind::Relative, &format!("explanation.{name}"), amount);
        };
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

fn names(ids: &[String]) -> Option<Value> {
    (!ids.is_empty()).then(|| Value::Name(ids.join(" and ")))
}

impl Value {
    fn agrees_with(&self, other: &Self) -> bool {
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
