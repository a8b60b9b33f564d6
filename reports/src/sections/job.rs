//! What one run of the query's job costs, against how long it takes.

use sanderling_catalog::units::counted;

use super::Writer;
use crate::{
    charts,
    job::{JobTable, Measured, Unmeasured},
    text::or_dash,
    text::sentence,
    view::{Block, Cell, Layout, Section, Table},
};

impl Writer<'_> {
    pub(super) fn job(&mut self) -> Option<Section> {
        let (answer, job) = (self.answer, self.answer.job.as_ref()?);
        let JobTable { caption, measured, unmeasured } =
            JobTable::new(job, answer.ranked.iter().map(|candidate| &candidate.bill));
        let blocks = vec![
            Block::table(self.measured(measured, &job.by))
                .with_chart(charts::cost_against_run_time(answer))
                .headed("Where it is measured")
                .captioned(caption),
            Block::table(assumed(unmeasured))
                .headed("Where it is not measured")
                .captioned("These ranges are assumed, and so are the bills that rest on them."),
        ];
        Some(Section::new("job", "Cost a run against time a run", &job.text, blocks))
    }

    fn measured(&mut self, rows: Vec<Measured>, by: &str) -> Table {
        let headings = ["Offering", "Time a run", "Interval", "Cost a run", "Measured by"];
        let mut table = Table::new(Layout::Plain, headings).with_numbers([1, 2, 3]);
        for row in rows {
            let method = Vec::from_iter(row.date.into_iter().chain([counted(row.runs, "run")])).join(", ");
            let cells = [
                Cell::verbatim(row.name)
                    .noting(row.is_on_front.then_some("Nothing is both cheaper and faster")),
                Cell::new(row.time),
                Cell::new(or_dash(row.interval)),
                Cell::new(row.cost),
                Cell::verbatim(sentence(by)).citing(self.sources.cite(&row.source)).noting([method]),
            ];
            table.push(cells);
        }
        table
    }
}

fn assumed(rows: Vec<Unmeasured>) -> Table {
    let mut table = Table::new(Layout::Plain, ["Offering", "Time a run", "Cost a run", "To measure it"])
        .with_numbers([1, 2]);
    for row in rows {
        let command = or_dash(row.probe.map(|command| format!("`{command}`")));
        table.push([Cell::verbatim(row.name), Cell::new(row.time), Cell::new(row.cost), Cell::new(command)]);
    }
    table
}
