//! Serious concerns, as reported.

use sanderling_catalog::{Event, Key, State, list};

use super::{
    sources_of,
    timings::{failed_starts, millis},
};
use crate::{answer, check::Concern, evaluate::Evaluation, query::ConcernKind};

impl ConcernKind {
    /// For a table.
    pub fn label(self) -> &'static str {
        match self {
            Self::Failing => "failing",
            Self::Legacy => "legacy",
            Self::Incident => "incident",
            Self::RawMachine => "raw machine",
            Self::SlowStart => "slow start",
        }
    }

    fn clause(self) -> &'static str {
        match self {
            Self::Failing => "its starts have been failing",
            Self::Legacy => "it is a legacy product or is closing",
            Self::Incident => "it has had a security incident",
            Self::RawMachine => "you would have to build the sandbox layer",
            Self::SlowStart => "it starts slowly for sessions this short",
        }
    }
}

/// `, but its starts have been failing`, or nothing.
pub(super) fn but(kinds: impl IntoIterator<Item = ConcernKind>) -> String {
    let mut clauses = Vec::from_iter(kinds.into_iter().map(ConcernKind::clause));
    clauses.dedup();
    if clauses.is_empty() { String::new() } else { format!(", but {}", list(&clauses, "and")) }
}

pub(super) fn but_its_concerns(evaluation: &Evaluation<'_>) -> String {
    but(evaluation.concerns.iter().map(Concern::kind))
}

/// All of its concerns, as sentences.
pub(super) fn in_full(evaluation: &Evaluation<'_>) -> String {
    Vec::from_iter(concerns(evaluation, &evaluation.concerns).into_iter().map(|concern| concern.text))
        .join(" ")
}

pub(crate) fn concerns(evaluation: &Evaluation<'_>, found: &[Concern<'_>]) -> Vec<answer::Concern> {
    let configuration = &evaluation.configuration;
    let status = || configuration.fact(Key::Status);
    let cite = |event: &Event| vec![configuration.offering.cite(&event.source)];
    let worded = |concern: &Concern<'_>| {
        let (text, sources) = match *concern {
            Concern::Failing(failing) => (
                format!("It has been failing: {}.", failed_starts(&failing)),
                Vec::from_iter(failing.timing.source.clone()),
            ),
            Concern::Legacy => {
                let verb = if status().state() == State::Known { "is" } else { "may be" };
                (format!("It {verb} a legacy product."), sources_of(&status(), configuration))
            }
            Concern::Closing { on, notice: Some(event) } => {
                (format!("Its closure is announced for {on}: {}", first_sentence(&event.text)), cite(event))
            }
            Concern::Closing { on, notice: None } => {
                (format!("Its closure is announced for {on}."), Vec::new())
            }
            Concern::Incident(event) => {
                let state = if event.unresolved { ", whose fix or cause is unpublished" } else { "" };
                (
                    format!("Security incident of {}{state}: {}", event.date, first_sentence(&event.text)),
                    cite(event),
                )
            }
            Concern::RawMachine => (
                "It is a raw machine: your team would build the layer that runs commands, moves files and cleans up.".to_owned(),
                Vec::new(),
            ),
            Concern::SlowStart { start_ms, session } => (
                format!("Its measured start, {}, is over half of a session of {session}.", millis(start_ms)),
                Vec::new(),
            ),
        };
        answer::Concern { kind: concern.kind(), text, sources }
    };
    found.iter().map(worded).collect()
}

pub(super) fn first_sentence(text: &str) -> String {
    let ends = text.match_indices(". ").map(|(at, _)| at);
    let mut ends = ends.filter(|&at| text[at + 2..].starts_with(char::is_uppercase));
    format!("{}.", ends.next().map_or(text, |end| &text[..end]).trim_end().trim_end_matches('.'))
}
