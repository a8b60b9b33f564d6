//! The jobs that the Ask form offers, and a job's part of an answer.

use sanderling_advisor::{Answer, JobSummary};
use sanderling_reports::shared::{JobTable, cost_against_run_time};
use serde_json::{Value, json};

use super::words::cite;

/// Each job that has a time, and then its steps, as values of `workload.job` with their labels.
pub fn choices(known: &[JobSummary]) -> Vec<(String, String)> {
    let mut timed = Vec::from_iter(known.iter().filter(|summary| summary.counts));
    timed.sort_by_key(|summary| (&summary.job, std::cmp::Reverse(summary.steps.len())));
    let mut choices = Vec::new();
    // Of every version, since an answer chooses the version for each step.
    for of_job in timed.chunk_by(|one, other| one.job == other.job) {
        let job = &of_job[0].job;
        if of_job.iter().any(|summary| summary.time_ms.is_some()) {
            choices.push((job.clone(), format!("{job}: the whole job")));
        }
        for step in of_job.iter().flat_map(|summary| &summary.steps) {
            let choice =
                (format!("{job}/{}", step.name), format!("{job}: {}", step.name.replace(['_', '-'], " ")));
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
    }
    choices
}

/// For the `job` template. `None` if the question names no job.
pub fn view(answer: &Answer) -> Option<Value> {
    let job = answer.job.as_ref()?;
    let table = JobTable::new(job, answer.ranked.iter().map(|candidate| &candidate.bill));
    let mut sources = cite(table.measured.iter().flat_map(|row| &row.source), &answer.sources);
    // Each offering cites the one benchmark with a note of its own, which is not shown here.
    sources.dedup_by(|one, other| ["who", "link", "about"].iter().all(|key| one[key] == other[key]));
    (!answer.ranked.is_empty()).then(|| {
        json!({
            "chart": cost_against_run_time(answer),
            "sources": sources,
            "table": table,
        })
    })
}
