//! Compares a bare total with ours. It shows no cause, so all of the difference is unexplained.

use rust_decimal::Decimal;
use sanderling_catalog::{Dimension, Key, units::Usd};

use super::{ours::Ours, precision::is_nothing};
use crate::{
    answer::Reconciliation,
    bill::{Cost, Item},
    evaluate::Evaluation,
    expand::Configuration,
    words::invoices::{self as words, Finding, Hint},
};

pub(super) fn reconcile(amount: Usd, evaluation: &Evaluation<'_>) -> Reconciliation {
    let amount = amount.to_cents();
    let unexplained = evaluation.cost.total.map(|total| amount - total);
    let hint = match unexplained {
        Some(rest) if is_nothing(rest) => None,
        Some(rest) => Some(hint(amount, rest, evaluation)),
        None => Some(Hint::Unpriced),
    };
    let finding = Finding { amount, left_out: None, our_use: None, named: Vec::new(), unexplained, hint };
    Reconciliation {
        amount,
        unexplained,
        text: words::finding(&finding, evaluation),
        lines: Vec::new(),
        overlay: None,
    }
}

fn hint(amount: Usd, rest: Usd, evaluation: &Evaluation<'_>) -> Hint {
    let ours = Ours::new(evaluation, &[], true);
    let fee = ours.sum_of(|item| matches!(item, Item::Fee));
    let credit = -ours.sum_of(|item| matches!(item, Item::Credit));
    let (paid, listed) = (ours.amount(|_| true), ours.at_list_rates().amount(|_| true));
    if is_in_range(rest, &evaluation.cost) {
        return Hint::InRange;
    } else if is_nothing(rest + fee) {
        return Hint::WithoutFee;
    } else if is_nothing(rest - credit) {
        return Hint::WithoutCredit;
    } else if is_nothing(amount - paid) {
        return Hint::UseAlone;
    } else if let Some(plan) = plan_with_fee(&evaluation.configuration, fee + rest) {
        return Hint::OtherPlan(plan);
    } else if rest > Usd::ZERO {
        return Hint::Higher;
    }
    // A discount shrinks only what is paid for use, and cannot get under a minimum.
    let has_floor = evaluation.configuration.fact(Key::Minimum).most().is_some_and(|least| amount.0 <= least);
    let is_possible = !has_floor && Usd::sum([paid, rest, -credit]) > Usd::ZERO;
    let share_paid = (paid + rest).0.checked_div(listed.0).filter(|_| is_possible);
    Hint::Lower(share_paid.map(|share| Decimal::ONE - share))
}

/// Whether another reading of the bill's disputed terms could be this far from the first.
pub(super) fn is_in_range(difference: Usd, cost: &Cost<'_>) -> bool {
    let (Some(total), Some(high)) = (cost.total, cost.high) else { return false };
    (cost.low..=high).contains(&(total + difference))
}

/// The id of the one other plan that has this fee, unless it is no fee at all.
pub(super) fn plan_with_fee(configuration: &Configuration<'_>, fee: Usd) -> Option<String> {
    let plans = configuration.sold_with_each(Dimension::Plan).filter(|(plan, other)| {
        Some(plan.id.as_str()) != configuration.id(Dimension::Plan)
            && other.fact(Key::Fee).least() == Some(fee.to_cents().0)
    });
    match Vec::from_iter(plans)[..] {
        [(plan, _)] if !is_nothing(fee) => Some(plan.id.clone()),
        _ => None,
    }
}
