//! The requirements matrix: marks for every offering, and the evidence for the shortlist.

use sanderling_advisor::Check;

use super::{Entry, SHORTLIST, Writer, even_groups};
use crate::{
    text::{requirement_label, sentence},
    view::{Block, Cell, Layout, Mark, Section, Table},
};

/// How many columns of marks fit on a printed page.
pub(super) const MOST_MARKS: usize = 10;

type ChecksOf = for<'e> fn(&Entry<'e>) -> &'e [Check];

fn required<'e>(entry: &Entry<'e>) -> &'e [Check] {
    entry.checks
}

fn preferred<'e>(entry: &Entry<'e>) -> &'e [Check] {
    entry.ranked.map_or(&[], |candidate| &candidate.preferences)
}

/// Every requirement that any of them was checked on, in the order first met.
pub(super) fn requirements_of<'e>(lists: impl IntoIterator<Item = &'e [Check]>) -> Vec<&'e str> {
    let mut found = Vec::new();
    for check in lists.into_iter().flatten() {
        if !found.contains(&check.requirement.as_str()) {
            found.push(check.requirement.as_str());
        }
    }
    found
}

/// A requirement can have several checks, such as a median and a p95. The worst stands for it.
pub(super) fn worst<'e>(checks: &'e [Check], requirement: &str) -> Option<&'e Check> {
    checks.iter().filter(|check| check.requirement == requirement).max_by_key(|check| check.status)
}

impl Writer<'_> {
    pub(super) fn requirements(&mut self) -> Section {
        let (contenders, shortlist) = (self.contenders(), self.shortlist());
        let mut blocks = Vec::new();
        if contenders.len() > shortlist.len() && !shortlist.is_empty() {
            let ranked: Vec<Entry<'_>> =
                contenders.into_iter().filter(|entry| entry.ranked.is_some()).collect();
            blocks.extend(glance(&ranked, required));
            blocks.extend(glance(&ranked, preferred).map(|block| block.headed("Preferences")));
        }
        let lists: [(&str, &str, ChecksOf); 2] = [
            ("Requirement", "The evidence", required),
            ("Preference", "The evidence for preferences", preferred),
        ];
        for (noun, heading, checks_of) in lists {
            for group in even_groups(&shortlist, SHORTLIST + 1) {
                blocks.push(Block::table(self.evidence(noun, group, checks_of)).headed(heading));
            }
        }
        let lead = "All requirements are checked together, on the one configuration that is priced. Unproven means \
                    that the evidence is missing, disputed or too weak; it is not a pass. Not checked means that \
                    no limit is on record, or that none applies.";
        Section::new("requirements", "Requirements", lead, blocks)
    }

    fn evidence(&mut self, noun: &str, group: &[Entry<'_>], checks_of: ChecksOf) -> Table {
        let mut table =
            Table::new(Layout::Matrix, [noun].into_iter().chain(group.iter().map(|entry| entry.name)));
        for requirement in requirements_of(group.iter().map(checks_of)) {
            let of =
                |entry| checks_of(entry).iter().filter(|check| check.requirement == requirement).collect();
            let columns: Vec<Vec<&Check>> = group.iter().map(of).collect();
            for index in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
                let row: Vec<Option<&Check>> =
                    columns.iter().map(|checks| checks.get(index).copied()).collect();
                let mut asked = row.iter().flatten().map(|check| &check.asked);
                let shared = asked.next().filter(|&first| asked.all(|other| other == first));
                let mut cells = vec![Cell::new(
                    shared.map_or_else(|| requirement_label(requirement), |asked| sentence(asked)),
                )];
                cells.extend(row.into_iter().map(|check| {
                    match check {
                        Some(check) => self
                            .check_cell(check)
                            .noting(shared.is_none().then(|| format!("Needed: {}", check.asked))),
                        None => Cell::default().marked(Mark::NOT_CHECKED),
                    }
                }));
                table.push(cells);
            }
        }
        table
    }
}

fn glance(entries: &[Entry<'_>], checks_of: ChecksOf) -> impl Iterator<Item = Block> + use<> {
    let block = |requirements: &[&str]| {
        let headings = requirements.iter().map(|requirement| requirement_label(requirement));
        let mut table = Table::new(Layout::Glance, ["Offering".to_owned()].into_iter().chain(headings));
        for entry in entries {
            let marks = requirements.iter().map(|requirement| {
                let check = worst(checks_of(entry), requirement);
                Cell::default().marked(check.map_or(Mark::NOT_CHECKED, |check| check.status.into()))
            });
            table.push([Cell::new(entry.name)].into_iter().chain(marks));
        }
        Block::table(table)
    };
    let requirements = requirements_of(entries.iter().map(checks_of));
    even_groups(&requirements, MOST_MARKS).map(block).collect::<Vec<_>>().into_iter()
}
