//! Splits samples into attempts, one for each operation that a sample reached.

use std::collections::{BTreeMap, HashMap};

use sanderling_catalog::Operation;
use sanderling_probes::{Blame, Keeps, Phase, Suite};
use sqlx::Row;
use sqlx::any::AnyRow;

use crate::Result;
use crate::samples::column_of;
use crate::values::variant;

const FIXED_COLUMNS: [&str; 9] = [
    "started_at",
    "ok",
    "blame",
    "error_phase",
    "resumed_from",
    "tti_us",
    "first_exec_us",
    "stalled_us",
    "run",
];

/// Each step's operation. The first two are those of the start suite.
const STEPS: [(Phase, Operation); 11] = [
    (Phase::Create, Operation::Create),
    (Phase::Destroy, Operation::Destroy),
    (Phase::WarmExec, Operation::Exec),
    (Phase::Write, Operation::WriteFile),
    (Phase::Read, Operation::ReadFile),
    (Phase::CpuWork, Operation::CpuWork),
    (Phase::Pause, Operation::Pause),
    (Phase::Resume, Operation::Resume),
    (Phase::Fork, Operation::Fork),
    (Phase::Snapshot, Operation::Snapshot),
    (Phase::Restore, Operation::Restore),
];

fn steps(suite: Suite) -> &'static [(Phase, Operation)] {
    if suite == Suite::Start { &STEPS[..2] } else { &STEPS }
}

/// What [`Attempts::add`] reads, in order.
pub(super) fn columns(suite: Suite) -> String {
    let timings = steps(suite).iter().map(|&(phase, _)| column_of(phase));
    FIXED_COLUMNS.map(String::from).into_iter().chain(timings).collect::<Vec<_>>().join(", ")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Success,
    Failure,
    /// A failure that is not the provider's.
    Excused,
}

/// When a sample started, and the number of its run.
type Origin = (i64, u32);

/// One attempt at an operation.
#[derive(Clone, Copy)]
pub(super) struct Tried {
    /// When its sample started, in milliseconds.
    pub at: i64,
    pub run: u32,
    pub outcome: Outcome,
    /// Its time, and the same less the prober's stalls. Only a success has them.
    pub micros: Option<(i64, i64)>,
}

#[derive(Default)]
pub(super) struct Attempts {
    /// A number for each run's id.
    runs: HashMap<String, u32>,
    by_operation: BTreeMap<Operation, Vec<Tried>>,
    /// A failed resume does not show what the pause kept, so it goes with the latest that worked.
    failed_resumes: Vec<(Origin, Outcome)>,
    latest_resume: Option<(i64, Operation)>,
}

impl Attempts {
    pub fn add(&mut self, row: &AnyRow, suite: Suite) -> Result<()> {
        let word = |index: usize| row.try_get::<Option<String>, _>(index);
        let number = |index: usize| row.try_get::<Option<i64>, _>(index);
        let next_run = self.runs.len() as u32;
        let run = *self.runs.entry(row.try_get(8)?).or_insert(next_run);
        let (at, ok) = (row.try_get::<i64, _>(0)?, number(1)? == Some(1));
        let origin = (at, run);
        // A published failure with no known cause counts, as it does for its publisher.
        let failure = match word(2)?.map(variant).transpose()? {
            Some(Blame::Provider) | None => Outcome::Failure,
            Some(Blame::Account | Blame::Prober | Blame::Job) => Outcome::Excused,
        };
        let failed_at = word(3)?.map(variant).transpose()?.map(|phase| match phase {
            // The second cycle tests the same sandbox again, and is no independent attempt.
            Phase::SecondPause => Phase::Pause,
            Phase::SecondResume => Phase::Resume,
            phase => phase,
        });

        let stalled = number(7)?.unwrap_or(0);
        if ok || failed_at.is_some_and(|phase| phase > Phase::FirstExec) {
            let in_parts = number(FIXED_COLUMNS.len())?.zip(number(6)?).map(|(create, exec)| create + exec);
            self.push(Operation::Start, origin, Outcome::Success, number(5)?.or(in_parts), stalled);
        } else {
            self.push(Operation::Start, origin, failure, None, 0);
        }
        for (index, &(phase, operation)) in steps(suite).iter().enumerate() {
            match (number(FIXED_COLUMNS.len() + index)?, phase) {
                (_, Phase::Resume) if failed_at == Some(phase) => self.failed_resumes.push((origin, failure)),
                _ if failed_at == Some(phase) => self.push(operation, origin, failure, None, 0),
                (None, _) => {}
                (micros, Phase::Resume) => {
                    let operation = match word(4)?.map(variant).transpose()? {
                        Some(Keeps::Memory) => Operation::Resume,
                        Some(Keeps::Disk) => Operation::ResumeDisk,
                        Some(Keeps::Nothing) | None => continue,
                    };
                    self.latest_resume = self.latest_resume.max(Some((at, operation)));
                    self.push(operation, origin, Outcome::Success, micros, 0);
                }
                (micros, Phase::Create) => self.push(operation, origin, Outcome::Success, micros, stalled),
                (micros, _) => self.push(operation, origin, Outcome::Success, micros, 0),
            }
        }
        Ok(())
    }

    fn push(
        &mut self,
        operation: Operation,
        (at, run): Origin,
        outcome: Outcome,
        micros: Option<i64>,
        stalled: i64,
    ) {
        let micros = micros.map(|micros| (micros, (micros - stalled).max(0)));
        self.by_operation.entry(operation).or_default().push(Tried { at, run, outcome, micros });
    }

    pub fn by_operation(mut self) -> BTreeMap<Operation, Vec<Tried>> {
        let resume = self.latest_resume.map_or(Operation::Resume, |(_, operation)| operation);
        for (origin, outcome) in std::mem::take(&mut self.failed_resumes) {
            self.push(resume, origin, outcome, None, 0);
        }
        self.by_operation
    }
}
