//! What vendors claim, against what was measured.

use sanderling_advisor::{Basis, Timing};
use sanderling_catalog::{Mode, Operation, units::grouped};

use super::Writer;
use crate::{
    charts::{self, LatencyRow},
    reading::mostly_succeeded,
    text::or_dash,
    text::{millis, sentence},
    view::{Block, Cell, Layout, Section, Table},
};

impl Writer<'_> {
    pub(super) fn latency(&mut self) -> Section {
        let answer = self.answer;
        let mut blocks: Vec<Block> =
            self.operations().into_iter().map(|operation| self.timed(operation)).collect();
        let waits = answer
            .ranked
            .iter()
            .filter_map(|one| Some(Cell::new(&one.wait.as_ref()?.text).labelled(&one.name)));
        blocks.push(Block::list(waits).headed("Time spent waiting"));
        blocks.push(
            Block::default().with_chart(charts::cost_against_latency(answer))
                .headed(format!("Cost against time to {}", answer.explanation.pareto.operation.label()))
                .captioned("Lower and further left is better. Only offerings with both a full price and a median appear."),
        );
        let lead = "A vendor's own figure is a claim, and can fail a limit but not prove it. Measurements by different \
                    people are taken from different places, so compare them with care.";
        Section::new("latency", "Claimed and measured latency", lead, blocks)
    }

    /// Start, and whatever else the query limits or weighs.
    fn operations(&self) -> Vec<Operation> {
        let ranked = &self.answer.ranked;
        let checks =
            ranked.iter().flat_map(|candidate| candidate.checks.iter().chain(&candidate.preferences));
        let mut operations: Vec<Operation> =
            checks.filter_map(|check| Some(check.timing.as_ref()?.operation)).collect();
        operations.extend([Operation::Start, self.answer.explanation.pareto.operation]);
        operations.sort();
        operations.dedup();
        operations
    }

    fn timed(&mut self, operation: Operation) -> Block {
        let answer = self.answer;
        let headings = ["Offering", "Claimed", "Median", "p95", "Measured by"];
        let mut table = Table::new(Layout::Plain, headings).with_numbers([1, 2, 3]);
        let rows: Vec<LatencyRow<'_>> = answer
            .ranked
            .iter()
            .map(|candidate| LatencyRow::new(&candidate.name, &candidate.timings, operation))
            .collect();
        for row in &rows {
            let claimed = row.claimed.map_or_else(
                || Cell::new("no claim"),
                |claim| {
                    let figure = claim.describe(50);
                    Cell::new(figure.strip_prefix("claims ").unwrap_or(&figure))
                        .citing(self.sources.cite(&claim.source))
                        .noting(Some(self.sources.when(claim)))
                },
            );
            let timed = row.measured.filter(|timing| mostly_succeeded(timing));
            let at = |rank| match timed.and_then(|timing| timing.percentile(rank)) {
                Some(found) => Cell::new(millis(found.ms))
                    .noting(found.interval.map(|(low, high)| format!("{} to {}", millis(low), millis(high)))),
                None => Cell::new("–"),
            };
            let method = row.measured.map_or_else(
                || Cell::new("Not measured"),
                |timing| {
                    Cell::new(sentence(&timing.by))
                        .citing(self.sources.cite(&timing.source))
                        .noting(method(timing, self.sources.when(timing)))
                },
            );
            let median = Cell { text: or_dash(row.measured.map(Timing::brief)), ..at(50) };
            table.push([Cell::new(row.name), claimed, median, at(95), method]);
        }
        let wanted = &answer.query.require;
        let limit = match operation {
            Operation::Start => wanted.start.p50,
            Operation::Exec => wanted.exec.p50,
            Operation::Resume | Operation::ResumeDisk => wanted.resume.p50,
            Operation::Restore => wanted.restore.p50,
            Operation::Unarchive => wanted.unarchive.p50,
            _ => None,
        };
        let heading = format!("Time to {}", operation.label());
        let chart = charts::latency(operation.label(), &rows, limit.map(|limit| limit.millis_f64()));
        Block::table(table).with_chart(chart).headed(heading)
    }
}

/// What makes a figure less than a plain, fresh measurement of the real wait.
fn caveats(timing: &Timing) -> Option<String> {
    let failures = timing.success_rate.filter(|rate| rate.value < 1.0);
    let remarks = [
        (timing.mode == Mode::Burst)
            .then(|| timing.at_once.map_or("in a burst".to_owned(), |size| format!("burst of {size}"))),
        (timing.mode == Mode::Staggered).then(|| "staggered".to_owned()),
        failures.map(|rate| format!("{:.0}% succeeded", (rate.value * 100.0).floor())),
        timing.call_only.then(|| "API call only".to_owned()),
        timing.includes_model_call.then(|| "includes a model call".to_owned()),
        timing.is_stale.then(|| "stale".to_owned()),
    ];
    Some(remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")).filter(|remarks| !remarks.is_empty())
}

fn method(timing: &Timing, when: String) -> Option<String> {
    let facts = [
        Some(when),
        timing.samples.map(|samples| format!("{} samples", grouped(samples))),
        (timing.basis == Basis::Published).then(|| "independent".to_owned()),
        caveats(timing),
    ];
    Some(facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
