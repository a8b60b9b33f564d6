//! How far the workload must move before another offering is cheaper.

use rust_decimal::prelude::ToPrimitive;
use sanderling_advisor::{Answer, Sweep, SweepRange, Variable, Verdict, sweep};

use super::{SHORTLIST, Writer};
use crate::{
    advised::{Advised, advises_the_first, ranked},
    charts,
    text::money,
    text::or_dash,
    view::{Block, Cell, Layout, Section, Table},
};

const POINTS: usize = 11;
/// The sweep of sessions runs from this many times fewer to this many times more.
const SPAN: u64 = 10;
const USUAL_CPU_BUSY: f64 = 0.25;

impl Writer<'_> {
    pub(super) fn break_evens(&mut self) -> Section {
        let answer = self.answer;
        let sensitivity = answer
            .explanation
            .sensitivity
            .iter()
            .filter(|_| advises_the_first(answer))
            .map(|one| Cell::new(&one.text));
        let mut blocks = vec![Block::list(sensitivity).headed("How firm the lead is")];
        let sessions = answer.load.sessions;
        let range = |variable, from: Option<u64>, to: Option<u64>| SweepRange {
            variable,
            from: from.map(|from| from.to_string()),
            to: to.map(|to| to.to_string()),
            points: Some(POINTS),
        };
        let by_sessions =
            range(Variable::Sessions, Some((sessions / SPAN).max(1)), Some(sessions.saturating_mul(SPAN)));
        if let Some(sweep) = self.sweep(&by_sessions) {
            blocks.push(
                curves(answer, &sweep, "Sessions a month", sessions as f64).headed("If the volume changes"),
            );
        }
        let depends_on_it = |sweep: &Sweep| {
            sweep.curves.iter().any(|curve| curve.costs.windows(2).any(|pair| pair[0] != pair[1]))
        };
        let by_cpu = range(Variable::CpuBusy, None, None);
        // Sweeps are most of a report's time, and the two ends are enough to show that every curve is flat.
        let ends = self.sweep(&SweepRange { points: Some(2), ..by_cpu.clone() });
        if let Some(sweep) = ends.filter(depends_on_it).and_then(|_| self.sweep(&by_cpu)) {
            let busy =
                answer.query.workload.cpu_busy.and_then(|share| share.0.to_f64()).unwrap_or(USUAL_CPU_BUSY);
            blocks.push(curves(answer, &sweep, "CPU busy", busy).headed("If the CPU is busier or quieter"));
        }
        let lead = "Where another offering would cost less, which alone may not change the advice. Each curve varies one input, and takes the cheapest \
                    plan that fits at every point. A gap is where an offering has no price or fails a requirement.";
        Section::new("break-evens", "Break-evens", lead, blocks)
    }

    /// Among the advised offering and the best-ranked others, if they have a price. A trace has no single input to vary.
    fn sweep(&self, range: &SweepRange) -> Option<Sweep> {
        let knowledge =
            self.knowledge.filter(|_| self.answer.load.month.is_none() && self.answer.load.sessions > 0)?;
        let advised = Advised::of(self.answer)?.bill;
        let others =
            self.answer.ranked.iter().map(|one| &one.bill).filter(|bill| bill.offering != advised.offering);
        let priced = [advised].into_iter().chain(others).filter(|bill| bill.high.is_some()).take(SHORTLIST);
        let mut query = self.answer.query.clone();
        query.include = priced.map(|bill| bill.offering.clone()).collect();
        (query.exclude, query.incumbent, query.incumbent_plan) = (Vec::new(), None, None);
        // A budget would cut each curve off just where it gets interesting.
        query.require.budget = None;
        if query.include.is_empty() {
            return None;
        }
        // A range that the query cannot stretch to is left out, since the report stands without it.
        let mut sweep = sweep(knowledge, &query, range).ok()?;
        sweep.curves.sort_by_key(|curve| query.include.iter().position(|id| *id == curve.offering));
        Some(sweep)
    }
}

fn curves(answer: &Answer, sweep: &Sweep, input: &str, today: f64) -> Block {
    let names = sweep.curves.iter().map(|curve| curve.name.as_str());
    let mut table =
        Table::new(Layout::Plain, [input].into_iter().chain(names)).with_numbers(1..=sweep.curves.len());
    for (index, point) in sweep.points.iter().enumerate() {
        let costs = sweep.curves.iter().map(|curve| or_dash(curve.costs[index].map(money)));
        table.push([point.label.clone()].into_iter().chain(costs).map(Cell::new));
    }
    let name = |id: &Option<String>| {
        let curve = sweep.curves.iter().find(|curve| Some(&curve.offering) == id.as_ref())?;
        let doubt = match ranked(answer, &curve.offering) {
            Some(one) if !one.concerns.is_empty() => ", which has a serious concern,",
            Some(one) if one.verdict == Verdict::Unproven => ", which is unproven,",
            _ => "",
        };
        Some(format!("{}{doubt}", curve.name))
    };
    let unit = if sweep.variable == Variable::Sessions { "sessions" } else { "busy" };
    let start = sweep.points.first().map(|point| (&point.label, &point.cheapest));
    let changes = sweep.break_evens.iter().map(|point| (&point.label, &point.after));
    let items = start.into_iter().chain(changes).map(|(label, id)| {
        let text = match name(id) {
            Some(name) if sweep.break_evens.is_empty() => {
                format!("{name} is the cheapest of these over the whole range.")
            }
            Some(name) => format!("{name} is the cheapest of these."),
            None => "None of these both fits and has a price.".to_owned(),
        };
        Cell {
            label: (!sweep.break_evens.is_empty()).then(|| format!("From {label} {unit}")),
            ..Cell::new(text)
        }
    });
    let cut_short =
        (!sweep.complete).then_some("The curves run so close that there may be more break-evens.");
    Block {
        chart: charts::curves(sweep, Some(today)),
        items: items.chain(cut_short.map(Cell::new)).chain([Cell::new(&sweep.conditions)]).collect(),
        is_table_folded: true,
        ..Block::table(table)
    }
}
