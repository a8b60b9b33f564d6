//! Which offering and bill the advice ends on, so that every figure and mark follows the headline.

use sanderling_advisor::{Action, Answer, Bill, Candidate, Verdict};

use crate::{reading::concern_labels, text::year_of};

#[derive(Clone, Copy)]
pub struct Advised<'a> {
    pub bill: &'a Bill,
    pub verdict: Verdict,
    /// `None` for an incumbent that the query leaves out of the ranking.
    pub candidate: Option<&'a Candidate>,
    /// `None` without an incumbent.
    pub action: Option<Action>,
}

impl<'a> Advised<'a> {
    /// Staying means today's bill, whose plan may not be the one that is ranked.
    pub fn of(answer: &'a Answer) -> Option<Self> {
        let incumbent = answer.explanation.incumbent.as_ref();
        let action = incumbent.and_then(|incumbent| incumbent.action);
        if let Some(kept) = incumbent.filter(|_| action == Some(Action::Stay)) {
            let candidate = ranked(answer, &kept.offering);
            return Some(Self { bill: &kept.bill, verdict: kept.verdict?, candidate, action });
        }
        let one = answer.advised()?;
        Some(Self { bill: &one.bill, verdict: one.verdict, candidate: Some(one), action })
    }
}

pub fn ranked<'a>(answer: &'a Answer, offering: &str) -> Option<&'a Candidate> {
    answer.ranked.iter().find(|candidate| candidate.offering == offering)
}

pub fn is_same_bill(one: &Bill, other: &Bill) -> bool {
    (&one.offering, &one.plan, one.low, one.high) == (&other.offering, &other.plan, other.low, other.high)
}

pub fn is_advised(answer: &Answer, bill: &Bill) -> bool {
    Advised::of(answer).is_some_and(|advised| is_same_bill(advised.bill, bill))
}

pub fn is_in_use(answer: &Answer, bill: &Bill) -> bool {
    answer.explanation.incumbent.as_ref().is_some_and(|incumbent| is_same_bill(&incumbent.bill, bill))
}

/// What would unseat the first-ranked offering, or back it up, is beside the point when another is advised.
pub fn advises_the_first(answer: &Answer) -> bool {
    let advised = Advised::of(answer).and_then(|advised| advised.candidate);
    advised.is_some_and(|candidate| candidate.rank == 1)
}

/// The incumbent's bill, if it has one that the ranking does not show.
pub fn unranked_bill_today(answer: &Answer) -> Option<&Bill> {
    let bill = &answer.explanation.incumbent.as_ref()?.bill;
    let is_ranked = answer.ranked.iter().any(|candidate| is_same_bill(&candidate.bill, bill));
    (!is_ranked && !bill.lines.is_empty()).then_some(bill)
}

/// True where the first two meet every requirement, and have no full price to rank them by.
pub fn is_only_listed_first(answer: &Answer) -> bool {
    let [first, second, ..] = answer.ranked.as_slice() else { return false };
    let is_level = second.verdict == Verdict::Meets
        && second.concerns.is_empty() == first.concerns.is_empty()
        && second.score.total == first.score.total;
    is_level && first.bill.high.is_none()
}

/// `advised`, `in use today`, both or neither.
pub fn roles(answer: &Answer, bill: &Bill) -> Vec<&'static str> {
    let advised = Advised::of(answer).filter(|advised| is_same_bill(advised.bill, bill));
    let advised = advised.map(|advised| match (advised.verdict, advised.action) {
        (Verdict::Unproven, None) => "closest",
        (Verdict::Meets, None) if is_only_listed_first(answer) => "listed first",
        _ => "advised",
    });
    advised.into_iter().chain(is_in_use(answer, bill).then_some("in use today")).collect()
}

/// Its roles and its concerns, or that it is ruled out.
pub fn remarks(answer: &Answer, bill: &Bill) -> Vec<&'static str> {
    let mut remarks = roles(answer, bill);
    match ranked(answer, &bill.offering) {
        Some(candidate) => remarks.extend(concern_labels(&candidate.concerns)),
        None if remarks.is_empty() => remarks.push("ruled out"),
        None => {}
    }
    remarks
}

/// What twelve months of the advised move would save, if it is sure to save anything.
pub fn yearly_saving(answer: &Answer) -> Option<String> {
    let (incumbent, advised) = (answer.explanation.incumbent.as_ref()?, Advised::of(answer)?);
    let step = incumbent.moves.iter().find(|step| step.offering == advised.bill.offering);
    let step = step.filter(|_| advised.action == Some(Action::Move))?;
    let low = year_of(step.saving_low.filter(|low| low.0.is_sign_positive() && !low.0.is_zero())?);
    Some(match step.saving_high.map(year_of) {
        Some(high) if high == low => low,
        Some(high) => format!("{low} to {high}"),
        None => format!("at least {low}"),
    })
}
