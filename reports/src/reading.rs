//! What is read out of an answer in the same way wherever it is shown.

use sanderling_advisor::{Answer, Bill, Candidate, Check, Incumbent, Line};
use sanderling_catalog::profile::Evidence;

/// The sentences that follow the headline. A decision saved by 0.1.0 has only why its winner won.
pub fn reasons(answer: &Answer) -> impl Iterator<Item = &String> {
    let why = answer.explanation.why.iter().filter(|_| answer.advice.offering.is_none());
    answer.advice.reasons.iter().chain(why)
}

/// Sources disagree on an input, so the bill has two ends.
pub fn is_range(bill: &Bill) -> bool {
    bill.high.is_some_and(|high| high != bill.low)
}

/// Its quantity and rate say nothing that its amount does not.
pub fn is_lump_sum(line: &Line) -> bool {
    &*line.unit == "month" && line.quantity.abs() == 1.into()
}

/// The one that the score counts, in milliseconds.
pub fn median_start(candidate: &Candidate) -> Option<f64> {
    candidate.score.criterion("start")?.value
}

/// The claims that disagree with the one that decided a check.
pub fn outweighed(check: &Check) -> impl Iterator<Item = &Evidence> {
    // One source saying `no` in general and `yes` for this plan is not a disagreement.
    let is_echo = |lost: &Evidence, won: &Evidence| {
        won.value == lost.value || lost.sources.iter().all(|source| won.sources.contains(source))
    };
    let lost = check.evidence.iter().filter(|claim| !claim.holds && !claim.sources.is_empty());
    lost.filter(move |lost| {
        lost.value != "unknown" && !check.evidence.iter().any(|won| won.holds && is_echo(lost, won))
    })
}

/// Whether to stay, and then each move that this does not already describe.
pub fn incumbent_advice(incumbent: &Incumbent) -> impl Iterator<Item = &str> {
    let moves = incumbent.moves.iter().map(|other| &*other.text);
    [&*incumbent.advice].into_iter().chain(moves.filter(|text| !incumbent.advice.contains(text)))
}
