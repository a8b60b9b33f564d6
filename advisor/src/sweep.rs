//! Cost curves over one input, and the points where the cheapest offering changes.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Offering, Revision,
    document::Problem,
    units::{Seconds, Share, Usd, grouped, parse_whole},
    word_enum,
};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    answer::Assumption,
    demand::{Demand, class_asked_about},
    estimate::{cheapest, offerings},
    evaluate::evaluate_each,
    inputs::Inputs,
    library::Knowledge,
    query::{Idle, Query},
    words,
};

const USUAL_POINTS: usize = 11;
const MOST_POINTS: usize = 101;
/// Two curves that stay within a cent of each other could swap places without end.
const MOST_BREAK_EVENS: usize = 24;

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
    pub points: Vec<SweepPoint>,
    pub curves: Vec<Curve>,
    pub break_evens: Vec<BreakEven>,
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
    let class = class_asked_about(query, knowledge.catalog());
    let costs_at = |step: u64, among: &[&Offering]| -> Vec<Option<Usd>> {
        let query = variable.set(query, step);
        let demand = Demand::from_workload(&query.workload, class);
        let inputs = Inputs::new(knowledge, &query, &demand);
        let fitting =
            |offering| cheapest(evaluate_each(inputs, offering)).filter(|chosen| chosen.failed() == 0);
        among.iter().map(|offering| fitting(offering)?.cost.high).collect()
    };
    let all: Vec<&Offering> = offerings(knowledge, query).collect();
    let grid: Vec<Vec<Option<Usd>>> = steps.iter().map(|&step| costs_at(step, &all)).collect();
    let is_shown =
        |&index: &usize| !query.include.is_empty() || grid.iter().any(|costs| costs[index].is_some());
    let shown: Vec<usize> = (0..all.len()).filter(is_shown).collect();
    let among: Vec<&Offering> = shown.iter().map(|&index| all[index]).collect();

    let lowest = |costs: &[Option<Usd>], among: &[&'_ Offering]| {
        costs
            .iter()
            .zip(among)
            .filter_map(|(cost, offering)| Some(((*cost)?, offering.id.clone(), offering.name.clone())))
            .min()
    };
    let leader = |step| lowest(&costs_at(step, &among), &among);
    let id = |leader: &Option<(Usd, String, String)>| leader.as_ref().map(|(_, id, _)| id.clone());
    let leaders: Vec<Option<String>> = grid.iter().map(|costs| id(&lowest(costs, &all))).collect();

    let mut break_evens = Vec::new();
    for (ends, ids) in steps.windows(2).zip(leaders.windows(2)) {
        let (mut low, mut before) = (ends[0], ids[0].clone());
        while before != ids[1] && break_evens.len() < MOST_BREAK_EVENS {
            low = first_where(low, ends[1], |step| id(&leader(step)) != before);
            let (after, label) = (leader(low), variable.show(low));
            let text = words::break_even(
                variable.name(),
                &label,
                after.as_ref().map(|(cost, _, name)| (*cost, name.as_str())),
            );
            let cost = after.as_ref().map(|(cost, ..)| *cost);
            break_evens.push(BreakEven {
                value: variable.value(low),
                label,
                before,
                after: id(&after),
                cost,
                text,
            });
            before = id(&after);
        }
    }

    let mut assumptions =
        words::assumptions(&Demand::from_workload(&variable.set(query, steps[0]).workload, class));
    assumptions.retain(|assumption| assumption.field != "concurrency");
    let point =
        |(&step, cheapest)| SweepPoint { value: variable.value(step), label: variable.show(step), cheapest };
    let curve = |index: usize| Curve {
        offering: all[index].id.clone(),
        name: all[index].name.clone(),
        costs: grid.iter().map(|costs| costs[index]).collect(),
    };
    Ok(Sweep {
        catalog: knowledge.catalog().revision.clone(),
        as_of: knowledge.day(query),
        variable,
        assumptions,
        points: steps.iter().zip(leaders).map(point).collect(),
        curves: shown.into_iter().map(curve).collect(),
        break_evens,
    })
}

/// Bisects between a step where `holds` is false and one where it is true.
fn first_where(mut low: u64, mut high: u64, holds: impl Fn(u64) -> bool) -> u64 {
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if holds(middle) { high = middle } else { low = middle }
    }
    high
}
