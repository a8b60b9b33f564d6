//! Incidents, rejections, questions for vendors and assumptions.

use std::collections::BTreeMap;

use sanderling_advisor::{Candidate, WarningKind};
use sanderling_catalog::{EventKind, list, units::grouped};

use super::{Entry, Writer, cover::room_to_confirm};
use crate::{
    advised::Advised,
    job::doubt_of_speed,
    reading::{is_range, other_classes, to_confirm},
    text::{counted, requirement_label, sentence},
    view::{Block, Cell, Layout, Section, Table},
};

impl<'a> Writer<'a> {
    pub(super) fn incidents(&mut self) -> Section {
        let mut table = Table::new(Layout::Plain, ["Offering", "Kind", "What is reported"]);
        let mut clear = Vec::new();
        // Most offerings share one of a few such warnings, which would bury the incidents.
        let mut unknown_limits = BTreeMap::<&str, Vec<&str>>::new();
        for entry in self.contenders() {
            let warnings = entry.ranked.map_or(&[][..], |candidate| &candidate.warnings);
            let mut found: Vec<(String, Cell)> = Vec::new();
            for warning in warnings {
                if warning.kind == WarningKind::UnknownLimit && warning.sources.is_empty() {
                    unknown_limits.entry(&warning.text).or_default().push(entry.name);
                    continue;
                }
                found.push((
                    warning_label(warning.kind),
                    Cell::new(&warning.text).citing(self.sources.cite(&warning.sources)),
                ));
            }
            let mut has_incident = warnings.iter().any(|warning| warning.kind == WarningKind::Incident);
            // The answer warns of recent events only; a buyer wants the whole record.
            if let Some(offering) = self.offering(entry.id) {
                let is_material = |kind| !matches!(kind, EventKind::Price | EventKind::Change);
                for event in offering.events.iter().filter(|event| {
                    event.date.day <= self.answer.as_of && is_material(event.kind) && !event.is_minor
                }) {
                    has_incident |= event.kind == EventKind::Incident;
                    if !warnings.iter().any(|warning| warning.text.contains(&event.text)) {
                        let refs = self.sources.cite([&offering.cite(&event.source)]);
                        found.push((
                            sentence(event.kind.name()),
                            Cell::new(format!("{}: {}", event.date, event.text)).citing(refs),
                        ));
                    }
                }
            }
            clear.extend((!has_incident).then_some(entry.name));
            let mut name = Cell::new(entry.name);
            for (kind, cell) in found {
                table.push([std::mem::take(&mut name), Cell::new(kind), cell]);
            }
        }
        let when = if self.knowledge.is_some() { "" } else { "recent " };
        let none = (!clear.is_empty()).then(|| {
            Cell::new(format!(
                "No {when}incident is on record for {}. That does not show that there was none.",
                list(&clear, "or")
            ))
        });
        let unknown_limits =
            unknown_limits.into_iter().map(|(text, names)| Cell::new(text).noting([list(&names, "and")]));
        let lead = "Events are worded as they were reported, and by whom.";
        Section::new(
            "incidents",
            "Incidents and warnings",
            lead,
            vec![
                Block::table(table),
                Block::list(none),
                Block::list(unknown_limits).headed("Unknown limits"),
            ],
        )
    }

    pub(super) fn rejections(&mut self) -> Section {
        let is_rejected = |entry: &Entry<'_>| entry.excluded.is_some_and(|out| !out.is_unasked());
        let is_closed = |entry: &Entry<'_>| entry.shortfalls().any(|check| check.requirement == "status");
        let (closed, failing): (Vec<_>, Vec<_>) = self.every_entry().filter(is_rejected).partition(is_closed);

        let mut failures = Table::new(Layout::Plain, ["Offering", "Why it is out"]);
        for entry in failing {
            let misses = &self.answer.explanation.near_misses;
            let near_miss =
                misses.iter().find(|miss| miss.offering == entry.id && !miss.low.0.is_zero()).map(|miss| {
                    let bound = if miss.high == Some(miss.low) { "" } else { "at least " };
                    format!("Fails only this; {bound}{} a month", miss.low.pretty())
                });
            let mut name = Cell::new(entry.name).noting(near_miss);
            for check in entry.shortfalls() {
                failures.push([std::mem::take(&mut name), self.shortfall_cell(check)]);
            }
        }
        let mut others = Table::new(Layout::Plain, ["Offering", "Why it is out"]);
        for entry in closed {
            for check in entry.shortfalls().filter(|check| check.requirement == "status") {
                let why = Cell::new(sentence(&check.offered)).citing(self.cite_check(check));
                others.push([Cell::new(entry.name), why]);
            }
        }
        let left_out = self.every_entry().filter(|entry| entry.is_left_out()).count();
        let left_out = (left_out > 0 && !self.compares_a_chosen_few())
            .then(|| Cell::new(format!("The query leaves out {} by name.", counted(left_out, "offering"))));
        let relaxations =
            self.answer.explanation.relaxations.iter().map(|relaxation| Cell::new(&relaxation.text));
        let blocks = vec![
            Block::table(failures),
            Block::list(relaxations).headed("What you could relax"),
            Block::table(others).headed("Not on sale"),
            Block::list(other_classes(self.answer).map(Cell::new).into_iter().chain(left_out)),
        ];
        let lead = "The reasons are those of the configuration that came closest.";
        Section::new("rejections", "Ruled out", lead, blocks)
    }

    pub(super) fn questions(&mut self) -> Section {
        let all = to_confirm(self.answer);
        let is_cut_short = room_to_confirm(&all) < all.len();
        let in_full = Advised::of(self.answer).filter(|_| is_cut_short).map(|advised| {
            Block::list(all.into_iter().map(Cell::new))
                .headed(format!("Everything to confirm with {}", advised.bill.name))
        });
        let blocks = self
            .answer
            .ranked
            .iter()
            .map(|candidate| Block::list(self.questions_for(candidate)).headed(&candidate.name));
        let lead = "Written answers to these would close what is unproven or unpriced. Put them in an overlay, and \
                    the next report counts them.";
        Section::new(
            "questions",
            "Questions for each vendor",
            lead,
            in_full.into_iter().chain(blocks).collect(),
        )
    }

    fn questions_for(&self, candidate: &Candidate) -> Vec<Cell> {
        let checks = candidate.checks.iter().chain(&candidate.preferences);
        let mut questions: Vec<Cell> = checks
            .filter_map(|check| {
                let probe = check.probe.as_ref().map(|command| format!("Or measure it: `{command}`"));
                Some(Cell::new(check.question.as_ref()?).noting(probe))
            })
            .collect();
        let bill = &candidate.bill;
        // The user's own cloud bill is nothing that a vendor can quote.
        let quotable = bill.unpriced.iter().filter(|what| !what.starts_with("Your "));
        questions
            .extend(quotable.map(|what| Cell::new("What would this cost for the workload?").noting([what])));
        if is_range(bill) && doubt_of_speed(bill).is_none() {
            let text =
                format!("Published terms put this workload at {} a month. Which is right?", bill.range());
            questions.push(Cell::new(text));
        }
        let reported: Vec<&str> =
            self.hearsay_lines(bill).into_iter().map(|line| line.label.as_str()).collect();
        if !reported.is_empty() {
            let note = format!("So far only others report these: {}", reported.join("; "));
            questions.push(Cell::new("Can you confirm the prices in this bill?").noting([note]));
        }
        let has = |kind| candidate.warnings.iter().any(|warning| warning.kind == kind);
        if has(WarningKind::UnknownLimit) {
            let peak = grouped(self.answer.load.peak_concurrency);
            questions.push(Cell::new(format!(
                "Which unpublished limits would apply with {peak} sandboxes at once?"
            )));
        }
        if has(WarningKind::Incident) {
            questions.push(Cell::new(
                "What has changed since the reported incident, and may we read the review of it?",
            ));
        }
        questions
    }

    pub(super) fn assumptions(&mut self) -> Section {
        let answer = self.answer;
        let mut table = Table::new(Layout::Plain, ["Not stated", "Assumed"]);
        for assumption in &answer.assumptions {
            table.push([Cell::new(sentence(&assumption.label())), Cell::new(sentence(&assumption.value))]);
        }
        let catalog = &answer.catalog;
        let overlays = (!catalog.overlays.is_empty())
            .then(|| format!("Your own prices and facts are applied, from {}.", catalog.overlays.join(", ")));
        let weights: Vec<String> = answer
            .query
            .weights
            .iter()
            .map(|(name, weight)| format!("{} {weight}", requirement_label(name)))
            .collect();
        let weights = (!weights.is_empty())
            .then(|| format!("The weights in the ranking are: {}.", list(&weights, "and")));
        let workload = format!("The workload is {}.", answer.load.summary);
        let notes = [workload].into_iter().chain(weights).chain(answer.notes.iter().cloned()).chain(overlays);
        let lead = "What the figures rest on, beyond the sources.";
        Section::new(
            "assumptions",
            "Assumptions",
            lead,
            vec![Block::list(notes.map(Cell::new)), Block::table(table)],
        )
    }
}

fn warning_label(kind: WarningKind) -> String {
    let label = match kind {
        WarningKind::Incident => "Incident",
        WarningKind::OpenEgress => "Open egress",
        WarningKind::Legacy => "Legacy",
        WarningKind::SessionLimit => "Session limit",
        WarningKind::Queue => "Queue",
        WarningKind::NoInternet => "No internet",
        WarningKind::Arch => "Architecture",
        WarningKind::Host => "Your hosts",
        WarningKind::Reliability => "Reliability",
        WarningKind::Preview => "Preview",
        WarningKind::Preemptible => "Interruptions",
        WarningKind::Licence => "Licence",
        WarningKind::Residency => "Data residency",
        WarningKind::Class => "Raw machine",
        WarningKind::Change => "Change",
        WarningKind::Size => "Size",
        WarningKind::Stale => "Old evidence",
        WarningKind::UnknownLimit => "Unknown limit",
    };
    label.to_owned()
}
