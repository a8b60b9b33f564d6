use sanderling_advisor::{Basis, Candidate};
use sanderling_catalog::{Class, Operation};

use super::Writer;
use crate::{
    charts,
    reading::incumbent_advice,
    text::{counted, millis, round_range, sentence, term},
    view::{Block, Cell, Layout, Section, Table},
};

impl Writer<'_> {
    pub(super) fn ranking(&mut self) -> Section {
        let answer = self.answer;
        let headings = ["Offering", "A month", "Verdict", "Plan", "Isolation", "Median start"];
        let mut table = Table::new(Layout::Plain, headings).with_numbers([1, 5]);
        for candidate in &answer.ranked {
            let is_tied = |other: &&Candidate| candidate.tied_with.contains(&other.offering);
            let ties: Vec<String> =
                answer.ranked.iter().filter(is_tied).map(|other| other.rank.to_string()).collect();
            let notes = [
                (candidate.class != Class::Sandbox).then(|| term(candidate.class.name())),
                (!ties.is_empty()).then(|| format!("Tied with no. {}", ties.join(", "))),
            ];
            let open = Some(candidate.unproven().count()).filter(|&count| count > 0);
            let cells = [
                Cell::new(format!("{}. {}", candidate.rank, candidate.name))
                    .noting(notes.into_iter().flatten()),
                Cell::new(round_range(&candidate.bill)).noting(self.own_prices(&candidate.bill)),
                Cell::new(open.map(|count| format!("on {}", counted(count, "check"))).unwrap_or_default())
                    .marked(candidate.verdict.into()),
                Cell::new(candidate.bill.plan_name.as_deref().unwrap_or("–")),
                Cell::new(sentence(&candidate.isolation)),
                start(candidate),
            ];
            table.push(cells).is_strong = candidate.rank == 1;
        }
        let bills: Vec<_> = self.contenders().iter().filter_map(|entry| entry.bill).collect();
        let is_out = |id: &str| answer.ranked.iter().all(|candidate| candidate.offering != id);
        let chart = charts::cost_by_component(&bills, |bill| is_out(&bill.offering).then_some("ruled out"));
        let explanation = &answer.explanation;
        let moves = explanation.incumbent.iter().flat_map(incumbent_advice);
        let blocks = vec![
            Block::table(table),
            Block::default().with_chart(chart).headed("Monthly cost by component").captioned(
                "Each bar is the invoice, with allowances and credits taken off the use that they cover.",
            ),
            Block::list(moves.map(Cell::new)).headed("Against what you use today"),
            Block::list(explanation.second_source.iter().map(|second| Cell::new(&second.text)))
                .headed("A second source"),
        ];
        let lead = "Offerings that are proved to meet every requirement come first, then those that fail none but \
                    leave some unproven. Each is shown in its best configuration.";
        Section::new("ranking", "Ranking", lead, blocks)
    }
}

fn start(candidate: &Candidate) -> Cell {
    let timing = candidate.timings.iter().find(|timing| timing.operation == Operation::Start);
    let measured = timing.filter(|timing| timing.basis != Basis::Claimed);
    match measured.and_then(|timing| Some((timing, timing.percentile(50)?))) {
        Some((timing, median)) => Cell::new(millis(median.ms)).noting(super::latency::caveats(timing)),
        None if measured.is_some() => Cell::new("no median"),
        None => Cell::new("not measured"),
    }
}
