//! Cost a run against time a run, in full.

use sanderling_advisor::{Bill, JobPricing};
use sanderling_catalog::list;
use sanderling_reports::shared::{JobTable, Measured};

use super::section;
use crate::output::{or_dash, paragraph, table};

/// Every measured offering, and how to measure the rest.
pub(super) fn runs<'a>(job: &JobPricing, bills: impl IntoIterator<Item = &'a Bill>) -> String {
    let JobTable { caption, measured, unmeasured } = JobTable::new(job, bills);
    let row = |one: &Measured| {
        [
            format!("{}{}", one.name, if one.is_on_front { " *" } else { "" }),
            one.time.clone(),
            or_dash(one.interval.clone()),
            one.cost.clone(),
            one.runs.to_string(),
            or_dash(one.date.clone()),
        ]
    };
    let mut out = String::new();
    if !measured.is_empty() {
        let headings = ["offering", "time a run>", "interval>", "cost a run>", "runs>", "date"];
        let key = paragraph(&format!("{caption} A star marks those that no other beats on both."));
        out += &section("Cost a run against time a run", table(&headings, measured.iter().map(row)) + &key);
    }
    if !unmeasured.is_empty() {
        let names = Vec::from_iter(unmeasured.iter().map(|one| &one.name));
        // One line each, so that they can be copied.
        let commands = unmeasured.iter().flat_map(|one| &one.probe).map(|command| format!("  {command}\n"));
        let commands = String::from_iter(commands);
        let lead = if commands.is_empty() { "" } else { " To measure:" };
        out += "\n";
        out += &paragraph(&format!("Not measured, so a range is assumed: {}.{lead}", list(&names, "and")));
        out += &commands;
    }
    out
}
