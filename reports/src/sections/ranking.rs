use sanderling_advisor::{Bill, Candidate};
use sanderling_catalog::Class;

use super::{Writer, pick::concerns_note};
use crate::{
    advised::{advises_the_first, is_advised, is_same_bill, ranked, remarks, roles, unranked_bill_today},
    charts,
    job::{cost_a_run, time_a_run},
    reading,
    reading::{incumbent_advice, start},
    text::or_dash,
    text::{counted, round_range, sentence, term},
    view::{Block, Cell, Layout, Mark, Section, Table},
};

/// A row of the ranking.
pub(super) struct Placing<'a> {
    /// `None` for today's bill, where the ranking has another plan or leaves the incumbent out.
    pub rank: Option<usize>,
    /// After its rank, if it has one.
    pub name: String,
    pub bill: &'a Bill,
    pub mark: Mark,
    pub candidate: Option<&'a Candidate>,
}

impl<'a> Writer<'a> {
    pub(super) fn placings(&self) -> Vec<Placing<'a>> {
        let answer = self.answer;
        let of_ranked = answer.ranked.iter().map(|candidate| Placing {
            rank: Some(candidate.rank),
            name: format!("{}. {}", reading::rank(answer, candidate), candidate.name),
            bill: &candidate.bill,
            mark: candidate.verdict.into(),
            candidate: Some(candidate),
        });
        let today = unranked_bill_today(answer).map(|bill| Placing {
            rank: None,
            name: bill.name.clone(),
            bill,
            mark: self.incumbent_mark(),
            candidate: ranked(answer, &bill.offering),
        });
        of_ranked.chain(today).collect()
    }

    pub(super) fn incumbent_mark(&self) -> Mark {
        let verdict = self.answer.explanation.incumbent.as_ref().and_then(|incumbent| incumbent.verdict);
        verdict.map_or(Mark::bad("Ruled out"), Mark::from)
    }

    pub(super) fn ranking(&mut self) -> Section {
        let (answer, placings) = (self.answer, self.placings());
        let headings = ["Offering", "A month", "Verdict", "Plan", "Isolation", "Start"];
        let headings = Vec::from_iter(headings.into_iter().chain(answer.job.as_ref().map(|_| "A run")));
        let times = 5..headings.len();
        let mut table = Table::new(Layout::Plain, headings).with_numbers(times.chain([1]));
        for placing in &placings {
            let run = answer
                .job
                .as_ref()
                .map(|_| Cell::new(or_dash(time_a_run(placing.bill))).noting(cost_a_run(placing.bill)));
            table.push(self.row(placing).into_iter().chain(run)).is_strong = is_advised(answer, placing.bill);
        }
        let mut bills = Vec::from_iter(placings.iter().map(|placing| placing.bill));
        for bill in self.contenders().iter().filter_map(|entry| entry.bill) {
            if !bills.iter().any(|shown| is_same_bill(shown, bill)) {
                bills.push(bill);
            }
        }
        let chart = charts::cost_by_component(&bills, |bill| remarks(answer, bill));
        let explanation = &answer.explanation;
        let moves = explanation.incumbent.iter().flat_map(incumbent_advice);
        let second_source = explanation.second_source.iter().filter(|_| advises_the_first(answer));
        let queues = answer
            .ranked
            .iter()
            .filter_map(|one| Some(Cell::new(&one.queue.as_ref()?.text).labelled(&one.name)));
        let blocks = vec![
            Block::table(table),
            Block::list(self.concerns()).headed("Serious concerns"),
            Block::list(queues).headed("Queues to start"),
            Block::default().with_chart(chart).headed("Monthly cost by component").captioned(
                "Each bar is the invoice, with allowances and credits taken off the use that they cover.",
            ),
            Block::list(moves.map(Cell::new)).headed("Against what you use today"),
            Block::list(second_source.map(|second| Cell::new(&second.text))).headed("A second source"),
        ];
        let mut lead =
            "Offerings that are proved to meet every requirement come first, then those that fail none \
                        but leave some unproven."
                .to_owned();
        if answer.ranked.iter().any(|candidate| !candidate.concerns.is_empty()) {
            lead += " In each group, those with a serious concern come last.";
        }
        if answer.ranked.iter().any(|one| reading::rank(answer, one).starts_with('=')) {
            lead += " The evidence cannot tell apart those that share a rank, marked =.";
        }
        Section::new("ranking", "Ranking", lead + " Each is shown in its best configuration.", blocks)
    }

    fn row(&self, placing: &Placing<'_>) -> [Cell; 6] {
        let Placing { rank, bill, mark, candidate, .. } = *placing;
        // The checks and the rank are those of the ranked plan, and may not hold for today's.
        let as_ranked = candidate.filter(|_| rank.is_some());
        let roles = roles(self.answer, bill);
        let notes = [
            (!roles.is_empty()).then(|| sentence(&roles.join(", "))),
            candidate.filter(|one| one.class != Class::Sandbox).map(|one| term(one.class.name())),
        ];
        let open = as_ranked.map(|one| one.unproven().count()).filter(|&count| count > 0);
        let queue =
            as_ranked.and_then(|one| one.queue.as_ref()).map(|queue| format!("Queue: {}", queue.time));
        [
            Cell::new(&placing.name).noting(notes.into_iter().flatten()),
            Cell::new(round_range(bill)).noting(self.own_prices(bill)),
            Cell::new(open.map(|count| format!("on {}", counted(count, "check"))).unwrap_or_default())
                .marked(mark)
                .noting(candidate.and_then(concerns_note)),
            Cell::new(bill.plan_name.as_deref().unwrap_or("–")).noting(self.other_runtime(bill)),
            Cell::new(or_dash(candidate.map(|one| sentence(&one.isolation)))),
            Cell::new(candidate.and_then(start).unwrap_or_else(|| "not measured".to_owned())).noting(queue),
        ]
    }

    fn concerns(&mut self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for candidate in &self.answer.ranked {
            for (concerns, note) in [(&candidate.concerns, ""), (&candidate.accepted_concerns, " (accepted)")]
            {
                for concern in concerns {
                    let cell = Cell::new(&concern.text).labelled(format!("{}{note}", candidate.name));
                    cells.push(cell.citing(self.sources.cite(&concern.sources)));
                }
            }
        }
        cells
    }
}
