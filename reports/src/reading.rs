//! What is read out of an answer in the same way wherever it is shown.

use sanderling_advisor::{Answer, Bill, Candidate, Check, Incumbent, Line, LineKind};
use sanderling_catalog::{list, profile::Evidence};

/// The sentences that follow the headline. A decision saved by 0.1.0 has only why its winner won.
pub fn reasons(answer: &Answer) -> impl Iterator<Item = &String> {
    let why = answer.explanation.why.iter().filter(|_| answer.advice.offering.is_none());
    answer.advice.reasons.iter().chain(why)
}

/// What was required and preferred, in a sentence or two.
pub fn needs(answer: &Answer) -> Option<String> {
    let lists = [("Required", &answer.advice.requirements), ("Preferred", &answer.advice.preferences)];
    let sentences = lists.into_iter().filter(|(_, items)| !items.is_empty());
    let sentences = Vec::from_iter(sentences.map(|(lead, items)| format!("{lead}: {}.", items.join("; "))));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// What idle time costs today and under the advice, and which of the storage and traffic asked about is free.
pub fn idle_and_free(answer: &Answer) -> Option<String> {
    let advised = answer.advised().map(|candidate| &candidate.bill);
    let current = answer.explanation.incumbent.as_ref().map(|incumbent| &incumbent.bill);
    let current =
        current.filter(|current| advised.is_none_or(|advised| advised.offering != current.offering));
    let idle = current
        .into_iter()
        .chain(advised)
        .filter_map(|bill| Some(format!("{}: {}", bill.name, bill.idle_remark()?)));

    let work = &answer.query.workload;
    let stores = work.kept.is_some()
        || work.retained.is_some()
        || work.snapshots.or(work.volume).or(work.egress).is_some();
    let with_source =
        |line: &Line| match answer.sources.iter().find(|source| line.sources.contains(&source.id)) {
            Some(source) => {
                let date = source.date.map(|date| format!(", {date}")).unwrap_or_default();
                format!("{} (source: {}{date})", line.label, source.who())
            }
            None => line.label.clone(),
        };
    let free = advised.filter(|_| stores).and_then(|bill| {
        let lines =
            Vec::from_iter(bill.lines.iter().filter(|line| line.kind == LineKind::Free).map(with_source));
        (!lines.is_empty()).then(|| format!("At {}, these are free: {}.", bill.name, list(&lines, "and")))
    });
    Some(Vec::from_iter(idle.chain(free)).join(" ")).filter(|text| !text.is_empty())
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
