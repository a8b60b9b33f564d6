//! Gives ids to the checks in an answer of release 0.1.0, which named only their requirements.

use sanderling_advisor::{
    Answer, Check,
    query::{Limits, Requirements},
};

/// One of the checks that a requirement can have.
struct Item {
    id: String,
    /// The words by which 0.1.0 told it from the others, in `asked`.
    words: String,
}

/// Leaves alone a check that has an id.
pub fn fill_in(answer: &mut Answer) {
    let (require, prefer) = (&answer.query.require, &answer.query.prefer);
    for candidate in &mut answer.ranked {
        fill_by_position(&mut candidate.checks, require);
        fill_by_position(&mut candidate.preferences, prefer);
        for plan in &mut candidate.other_plans {
            fill_by_words(&mut plan.checks, require);
        }
    }
    for exclusion in &mut answer.excluded {
        fill_by_words(&mut exclusion.checks, require);
    }
}

/// For a list that has every check, in the order that they were made.
fn fill_by_position(checks: &mut [Check], wanted: &Requirements) {
    for index in 0..checks.len() {
        let requirement = &checks[index].requirement;
        let position = checks[..index].iter().filter(|earlier| earlier.requirement == *requirement).count();
        let item = items(requirement, wanted).into_iter().nth(position);
        fill(&mut checks[index], item);
    }
}

/// For a list that is sorted or leaves checks out.
fn fill_by_words(checks: &mut [Check], wanted: &Requirements) {
    for check in checks {
        let asked = format!("{} ", check.asked);
        let item = items(&check.requirement, wanted)
            .into_iter()
            .find(|item| asked.contains(&format!(" {} ", item.words)));
        fill(check, item);
    }
}

fn fill(check: &mut Check, item: Option<Item>) {
    if check.id.is_empty() {
        check.id = item.map_or_else(|| check.requirement.clone(), |item| item.id);
    }
}

/// In the order that 0.1.0 checked them. Empty for a requirement that has one check.
fn items(requirement: &str, wanted: &Requirements) -> Vec<Item> {
    let item = |name: &str, words: String| Item { id: format!("{requirement}.{name}"), words };
    let percentiles = |limits: &Limits| {
        limits.by_rank().map(|(rank, _)| item(&format!("p{rank}"), format!("at p{rank}"))).collect()
    };
    let listed = |names: &[String]| names.iter().map(|name| item(name, format!("for {name}"))).collect();
    match requirement {
        "start" => percentiles(&wanted.start),
        "resume" => percentiles(&wanted.resume),
        "exec" => percentiles(&wanted.exec),
        "restore" => percentiles(&wanted.restore),
        "unarchive" => percentiles(&wanted.unarchive),
        "sdk" => listed(&wanted.sdk),
        "language" => listed(&wanted.language),
        "retention" => {
            let stated = wanted
                .retention
                .map(|time| Item { id: requirement.to_owned(), words: format!("for {time}") });
            // The workload's `kept` implies the other.
            stated.into_iter().chain([item("kept", "kept".to_owned())]).collect()
        }
        _ => Vec::new(),
    }
}
