//! Cost curves over one input, and the points where the cheapest offering changes.

mod search;

use std::collections::BTreeSet;

use chrono::NaiveDate;
use indexmap::IndexMap;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Offering, Revision,
    document::Problem,
    units::{Seconds, Share, Usd, grouped, parse_whole},
    word_enum,
};
use schemars::JsonSchema;
use search::Search;
use serde::Serialize;

use crate::{
    answer::{Assumption, SweepInput},
    demand::Demand,
    estimate::offerings,
    library::Knowledge,
    query::{ConcernKind, Idle, Query},
    words,
};

const USUAL_POINTS: usize = 11;
const MOST_POINTS: usize = 101;

word_enum! {
    /// The input that a sweep varies.
    Variable, "something to sweep" {
        CpuBusy = "cpu_busy",
        Sessions = "sessions",
        Duration = "duration",
        Idle = "idle",
    }
}

/// Each variable moves in whole steps: tenths of a percent, sessions or seconds.
impl Variable {
    fn usual_range(self) -> (u64, u64) {
        match self {
            Self::CpuBusy => (0, 1000),
            Self::Sessions => (100, 10_000_000),
            Self::Duration => (10, 8 * 3600),
            Self::Idle => (0, 3600),
        }
    }

    fn parse(self, text: &str) -> Result<u64, String> {
        match self {
            Self::CpuBusy => text.parse().map(|share: Share| Seconds(share.0).millis()),
            Self::Sessions => parse_whole(text),
            Self::Duration | Self::Idle => text.parse().map(|time: Seconds| time.millis().div_ceil(1000)),
        }
    }

    fn show(self, steps: u64) -> String {
        match self {
            Self::CpuBusy => Share(self.value(steps)).to_string(),
            Self::Sessions => grouped(steps),
            Self::Duration | Self::Idle => Seconds(steps.into()).to_string(),
        }
    }

    /// Its name, for people.
    pub fn label(self) -> String {
        words::sweeps::label(self.name())
    }

    /// A value with what it is of: `500 sessions a month`.
    fn phrase(self, steps: u64) -> String {
        let value = self.show(steps);
        match self {
            Self::CpuBusy => format!("{value} of the CPU in use"),
            Self::Sessions => format!("{value} sessions a month"),
            Self::Duration => format!("a session length of {value}"),
            Self::Idle => format!("{value} of idle time"),
        }
    }

    /// As a fraction, a count or seconds.
    fn value(self, steps: u64) -> Decimal {
        if self == Self::CpuBusy {
            (Decimal::from(steps) / Decimal::ONE_THOUSAND).normalize()
        } else {
            steps.into()
        }
    }

    fn set(self, query: &Query, steps: u64) -> Query {
        let (mut query, value) = (query.clone(), self.value(steps));
        let workload = &mut query.workload;
        match self {
            Self::CpuBusy => workload.cpu_busy = Some(Share(value)),
            Self::Sessions => workload.sessions = Some(steps),
            Self::Duration => {
                (workload.duration, workload.longest) =
                    (Some(Seconds(value)), workload.longest.map(|longest| longest.max(Seconds(value))))
            }
            Self::Idle => workload.idle = Some(Idle::For(Seconds(value))),
        }
        query
    }
}

/// What to vary. The ends are written as that input is in a query.
#[derive(Clone, Debug)]
pub struct SweepRange {
    pub variable: Variable,
    pub from: Option<String>,
    pub to: Option<String>,
    pub points: Option<usize>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Sweep {
    pub catalog: Revision,
    pub as_of: NaiveDate,
    pub variable: Variable,
    pub assumptions: Vec<Assumption>,
    /// The inputs, stated or assumed, that are the same at every point.
    pub fixed: Vec<SweepInput>,
    /// The inputs that change with the variable, such as an assumed peak.
    pub following: Vec<SweepInput>,
    /// What speaks against the cheapest offerings, then `fixed` and `following` in words.
    pub conditions: String,
    pub points: Vec<SweepPoint>,
    pub curves: Vec<Curve>,
    pub break_evens: Vec<BreakEven>,
    /// False if the curves run so close that the search was cut short, and there may be more break-evens.
    pub complete: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SweepPoint {
    /// A fraction, a count or seconds.
    pub value: Decimal,
    pub label: String,
    pub cheapest: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Curve {
    pub offering: String,
    pub name: String,
    /// The month's `high` at each point; `None` where it is unpriced or fails a check.
    pub costs: Vec<Option<Usd>>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BreakEven {
    /// The first value at which `after` is the cheapest.
    pub value: Decimal,
    pub label: String,
    pub before: Option<String>,
    pub after: Option<String>,
    pub cost: Option<Usd>,
    pub text: String,
}

impl SweepRange {
    fn steps(&self) -> Result<Vec<u64>, Problem> {
        let end = |name, text: &Option<String>, usual| {
            text.as_deref()
                .map_or(Ok(usual), |text| self.variable.parse(text))
                .map_err(|message| Problem::new(message).under(name))
        };
        let (usual_from, usual_to) = self.variable.usual_range();
        let (from, to) = (end("from", &self.from, usual_from)?, end("to", &self.to, usual_to)?);
        let count = self.points.unwrap_or(USUAL_POINTS);
        if from >= to {
            return Err(Problem::new(format!(
                "a sweep must end above its start, {}",
                self.variable.show(from)
            ))
            .under("to"));
        }
        if !(2..=MOST_POINTS).contains(&count) {
            return Err(Problem::new(format!("a sweep has 2 to {MOST_POINTS} points")).under("points"));
        }
        let is_geometric =
            matches!(self.variable, Variable::Sessions | Variable::Duration) && from > 0 && to / from >= 20;
        let at = |index: usize| {
            let (start, end, along) = (from as f64, to as f64, index as f64 / (count - 1) as f64);
            let exact =
                if is_geometric { start * (end / start).powf(along) } else { start + (end - start) * along };
            // Points on a geometric scale are rounded to figures that read well.
            let unit = match self.variable {
                Variable::Duration if is_geometric && exact >= 120.0 => 60.0,
                _ if is_geometric => 10f64.powf((exact.log10().floor() - 1.0).max(0.0)),
                _ => 1.0,
            };
            (((exact / unit).round() * unit) as u64).clamp(from, to)
        };
        let mut steps: Vec<u64> = [from].into_iter().chain((1..count - 1).map(at)).chain([to]).collect();
        steps.dedup();
        Ok(steps)
    }
}

/// Sweeps the offerings that the query includes, or else those that `recommend` would admit.
pub fn sweep(knowledge: Knowledge<'_>, query: &Query, range: &SweepRange) -> Result<Sweep, Problem> {
    let (variable, steps) = (range.variable, range.steps()?);
    steps.iter().try_for_each(|&step| knowledge.validate(&variable.set(query, step)))?;
    let all: Vec<&Offering> = offerings(knowledge, query).collect();
    let everyone = Vec::from_iter(0..all.len());
    let mut search = Search::new(knowledge, query, variable, &all);
    let costs: Vec<Vec<Option<Usd>>> =
        everyone.iter().map(|&index| steps.iter().map(|&step| search.cost(step, index)).collect()).collect();
    let id = |index: Option<usize>| index.map(|index| all[index].id.clone());
    let point = |&step: &u64| SweepPoint {
        value: variable.value(step),
        label: variable.show(step),
        cheapest: id(search.leader(step, &everyone)),
    };
    let points = steps.iter().map(point).collect();

    let is_estimate = Vec::from_iter(
        everyone.iter().map(|&index| steps.iter().any(|&step| search.assumes_hosts(step, index))),
    );

    let (changes, complete) = search.changes(&steps);
    let at_changes = changes.iter().map(|change| change.step);
    let drawbacks = drawbacks_of_leaders(&mut search, &all, steps.iter().copied().chain(at_changes));
    // An offering that leads only between two points is named by a break-even, so it needs its row.
    let is_shown = |&index: &usize| {
        !query.include.is_empty()
            || costs[index].iter().any(Option::is_some)
            || changes.iter().any(|change| change.after == Some(index))
    };
    let curves = everyone.iter().copied().filter(is_shown).map(|index| Curve {
        offering: all[index].id.clone(),
        name: all[index].name.clone(),
        costs: costs[index].clone(),
    });
    let break_evens = changes.iter().map(|change| {
        let cheapest = change.cost.zip(change.after.map(|index| all[index].name.as_str()));
        BreakEven {
            value: variable.value(change.step),
            label: variable.show(change.step),
            before: id(change.before),
            after: id(change.after),
            cost: change.cost,
            text: words::sweeps::break_even(
                &variable.phrase(change.step),
                cheapest,
                change.after.is_some_and(|index| is_estimate[index]),
            ),
        }
    });

    let (fixed, following) = other_inputs(knowledge, query, variable, &steps);
    let first_query = variable.set(query, steps[0]);
    let first = Demand::of(&first_query, knowledge);
    let untimed =
        everyone.iter().filter(|&&index| steps.iter().any(|&step| search.guesses_speed(step, index)));
    let speeds = words::speed::of_sweep(&first, &Vec::from_iter(untimed.map(|&index| &*all[index].name)));
    let mut assumptions = words::assumptions(&first);
    assumptions.retain(|assumption| fixed.iter().any(|input| input.field == assumption.field));
    let estimated =
        Vec::from_iter(everyone.iter().filter(|&&index| is_estimate[index]).map(|&index| &all[index].name));
    assumptions.extend((!estimated.is_empty()).then(words::hosts_assumption));
    Ok(Sweep {
        catalog: knowledge.catalog().revision.clone(),
        as_of: knowledge.day(query),
        variable,
        assumptions,
        conditions: drawbacks
            + words::sweeps::plan_in_use(query)
            + &speeds.unwrap_or_default()
            + &words::sweeps::conditions(&fixed, &following)
            + &words::sweeps::estimated(&estimated),
        fixed,
        following,
        points,
        curves: curves.collect(),
        break_evens: break_evens.collect(),
        complete,
    })
}

/// A sentence on each offering that is the cheapest at one of these steps, and is unproven or has a concern there.
fn drawbacks_of_leaders(
    search: &mut Search<'_>,
    all: &[&Offering],
    steps: impl Iterator<Item = u64>,
) -> String {
    let everyone = Vec::from_iter(0..all.len());
    let mut leaders = IndexMap::<usize, (bool, BTreeSet<ConcernKind>)>::new();
    for step in steps {
        let Some(index) = search.leader(step, &everyone) else { continue };
        let (is_unproven, concerns) = search.drawbacks(step, index);
        let so_far = leaders.entry(index).or_default();
        so_far.0 |= is_unproven;
        so_far.1.extend(concerns);
    }
    let sentence = |(index, (is_unproven, concerns)): (usize, _)| {
        words::sweeps::drawbacks(&all[index].name, is_unproven, concerns)
    };
    leaders.into_iter().filter_map(sentence).collect()
}

/// The inputs that are the same at both ends of the sweep, and those that are not.
fn other_inputs(
    knowledge: Knowledge<'_>,
    query: &Query,
    variable: Variable,
    steps: &[u64],
) -> (Vec<SweepInput>, Vec<SweepInput>) {
    let [first, last] = [steps[0], steps[steps.len() - 1]]
        .map(|step| words::sweeps::inputs(&Demand::of(&variable.set(query, step), knowledge)));
    let (mut fixed, mut following) = (Vec::new(), Vec::new());
    for input in last.into_iter().filter(|input| input.field != variable.name()) {
        match first.iter().find(|start| start.field == input.field && start.value != input.value) {
            Some(start) => {
                following.push(SweepInput { value: format!("{} to {}", start.value, input.value), ..input })
            }
            None => fixed.push(input),
        }
    }
    (fixed, following)
}
