//! What is read out of an answer in the same way wherever it is shown.

use std::collections::BTreeMap;

use sanderling_advisor::{Answer, Bill, Candidate, Check, Concern, Incumbent, Line, LineKind, Timing};
use sanderling_catalog::{Class, Dimension, Offering, Operation, list, profile::Evidence};

use crate::{advised::Advised, job::doubt_of_speed, text::counted};

/// How many of a bill's unpriced items are named beside its figure.
const MOST_LEFT_OUT: usize = 3;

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

/// True if the volume of work is a default, so that the cost is only an example.
pub fn is_volume_assumed(answer: &Answer) -> bool {
    let mut assumed = answer.assumptions.iter();
    answer.load.trace_days.is_none() && assumed.any(|one| matches!(&*one.field, "sessions" | "duration"))
}

/// What to settle before signing. For a decision saved by 0.1.0 it is worked out from the winner.
pub fn to_confirm(answer: &Answer) -> Vec<String> {
    let Some(first) = answer.ranked.first().filter(|_| answer.advice.offering.is_none()) else {
        return answer.advice.confirm.clone();
    };
    let unproven =
        first.unproven().map(|check| format!("Get proof of {}. So far: {}.", check.asked, check.offered));
    let unpriced = first.bill.unpriced.iter().map(|what| format!("Not in the total. {what}."));
    unproven.chain(unpriced).chain(first.warnings.iter().map(|warning| warning.text.clone())).collect()
}

/// Says that a figure is a lower bound, or why there is none, with what is unpriced.
pub fn left_out(bill: &Bill) -> Option<String> {
    let (named, rest) = bill.unpriced.split_at(bill.unpriced.len().min(MOST_LEFT_OUT));
    let lead = if bill.without_gpu || bill.low.0.is_zero() {
        "No cost can be given, since these have no known price."
    } else {
        "This is a lower bound, which leaves out what has no known price."
    };
    let named = named.iter().map(|what| format!(" {}.", what.trim_end_matches('.'))).collect::<String>();
    let more = if rest.is_empty() { String::new() } else { format!(" The bill lists {} more.", rest.len()) };
    (!bill.unpriced.is_empty()).then(|| format!("{lead}{named}{more}"))
}

/// The classes that the query does not ask about, in one sentence.
pub fn other_classes(answer: &Answer) -> Option<String> {
    let mut counts = BTreeMap::<Class, usize>::new();
    let is_by_name = |check: &Check| matches!(&*check.requirement, "include" | "exclude");
    for out in answer.excluded.iter().filter(|out| out.is_unasked() && !out.reasons().any(is_by_name)) {
        *counts.entry(out.class).or_default() += 1;
    }
    let kinds = Vec::from_iter(counts.into_iter().map(|(class, count)| match class {
        Class::Sandbox => counted(count, "sandbox service"),
        Class::Machine => counted(count, "raw machine"),
        Class::SelfRun => counted(count, "self-run product"),
        Class::Interpreter | Class::Isolate => counted(count, class.name()),
    }));
    (!kinds.is_empty())
        .then(|| format!("Other kinds of product were not considered: {}.", list(&kinds, "and")))
}

/// Each kind once, gravest first.
pub fn concern_labels(concerns: &[Concern]) -> Vec<&'static str> {
    let mut labels = Vec::from_iter(concerns.iter().map(|concern| concern.kind.label()));
    labels.dedup();
    labels
}

/// What idle time costs today and under the advice, and which of the storage and traffic asked about is free.
pub fn idle_and_free(answer: &Answer) -> Option<String> {
    let advised = Advised::of(answer).map(|advised| advised.bill);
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
                let date = source.last_seen().map(|_| format!(", {}", source.when())).unwrap_or_default();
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

/// The name of the runtime that a bill is for, unless that is the offering's default.
pub fn other_runtime<'a>(offering: &'a Offering, bill: &Bill) -> Option<&'a str> {
    let mut others = offering.parts_of(Dimension::Runtime).skip(1);
    others.find(|runtime| bill.runtime.as_ref() == Some(&runtime.id)).map(|runtime| &*runtime.name)
}

/// The bill has two ends.
pub fn is_range(bill: &Bill) -> bool {
    bill.high.is_some_and(|high| high != bill.low)
}

/// Why the bill has two ends, if it has, to follow `as`.
pub fn why_a_range(bill: &Bill) -> Option<&'static str> {
    is_range(bill).then(|| doubt_of_speed(bill).unwrap_or("sources disagree"))
}

/// Its quantity and rate say nothing that its amount does not.
pub fn is_lump_sum(line: &Line) -> bool {
    &*line.unit == "month" && line.quantity.abs() == 1.into()
}

/// The best evidence of its time to start, labelled: `671 ms, burst` or `0 of 100 started`.
pub fn start(candidate: &Candidate) -> Option<String> {
    candidate.timings.iter().find(|timing| timing.operation == Operation::Start).map(Timing::brief)
}

/// The times of the few attempts that succeeded would flatter a run that mostly failed.
pub fn mostly_succeeded(timing: &Timing) -> bool {
    timing.success_rate.is_none_or(|rate| rate.value >= 0.5)
}

/// In milliseconds, unless most attempts failed.
pub fn median(timing: &Timing) -> Option<f64> {
    timing.percentile(50).filter(|_| mostly_succeeded(timing)).map(|median| median.ms)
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

/// `=2` for each of a run of offerings that starts at rank 2, and whose members are all tied with one another.
pub fn rank(answer: &Answer, candidate: &Candidate) -> String {
    let mut rest = answer.ranked.as_slice();
    while let Some(first) = rest.first() {
        let joins = |&at: &usize| rest[..at].iter().all(|above| rest[at].tied_with.contains(&above.offering));
        let run;
        (run, rest) = rest.split_at((0..rest.len()).take_while(joins).count());
        if run.len() > 1 && run.iter().any(|one| one.rank == candidate.rank) {
            return format!("={}", first.rank);
        }
    }
    candidate.rank.to_string()
}
