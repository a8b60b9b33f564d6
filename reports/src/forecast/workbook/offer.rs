//! What is paid under an offer. These are the advisor's rules for settling one, as formulas.

use std::ops::Range;

use sanderling_advisor::forecasts::AccountMonth;

use super::{
    Written,
    grid::{Grid, Look, Row},
    inputs::OfferInputs,
};
use crate::workbook::{expr::Expr, sheet::MONEY};

pub struct Settled {
    pub id: String,
    pub paid: Row,
    pub shortfall: Row,
    /// `None` if the offer has no credit.
    pub expired: Option<Row>,
}

impl OfferInputs<'_> {
    pub fn term_of(&self, month: usize) -> Option<&Range<usize>> {
        self.terms.iter().find(|term| term.contains(&month))
    }

    fn term_ending(&self, month: usize) -> Option<Range<usize>> {
        self.term_of(month).filter(|term| term.end == month + 1).cloned()
    }
}

struct Credit {
    drawn: Row,
    prepaid: Row,
    expired: Row,
}

/// `look` is that of the account's invoices.
pub fn settle(
    grid: &mut Grid,
    offer: &OfferInputs,
    months: &[AccountMonth],
    (list, discounted): (&Row, &Row),
    look: Look,
) -> Written<Settled> {
    let due = match offer.verdict.discount_beyond {
        true => discounted.clone(),
        false => capped(grid, offer, (list, discounted), look)?,
    };
    let credit = (offer.credit.value > 0.0).then(|| credit(grid, offer, &due)).transpose()?;
    let cash = match &credit {
        Some(credit) => grid.some_formulas("Paid before any shortfall", Look::MONEY, |month, _| {
            offer.term_of(month)?;
            Some(due.at(month) - credit.drawn.at(month) + credit.prepaid.at(month))
        })?,
        None => due,
    };
    let shortfall = grid.some_formulas("Shortfall on the commitment", Look::MONEY, |month, _| {
        Some((offer.commit.clone() - cash.over(offer.term_ending(month)?)).at_least_zero())
    })?;
    let paid = grid.reconciled("Paid to the vendor", look.strong(), |month| {
        let paid = match offer.term_of(month) {
            Some(_) => cash.at(month) + shortfall.at(month),
            None => list.at(month),
        };
        Some((paid, months[month].paid.0.as_f64()))
    })?;
    Ok(Settled {
        id: offer.verdict.id.clone(),
        paid,
        shortfall,
        expired: credit.map(|credit| credit.expired),
    })
}

/// The invoices where the discount ends with the commitment. The month that crosses it is charged in two parts.
fn capped(
    grid: &mut Grid,
    offer: &OfferInputs,
    (list, discounted): (&Row, &Row),
    look: Look,
) -> Written<Row> {
    let left = grid.some_formulas("Left to spend at the discount", Look::level(MONEY), |month, _| {
        let spent = discounted.over(offer.term_of(month)?.start..month);
        Some((offer.commit.clone().max(offer.credit.clone()) - spent).at_least_zero())
    })?;
    grid.some_formulas("Invoice, at list prices beyond that", look, |month, _| {
        offer.term_of(month)?;
        let (left, list, discounted) = (left.at(month), list.at(month), discounted.at(month));
        let crossing = left.clone() + list.clone() * (Expr::whole(1) - left.clone() / discounted.clone());
        let within = discounted.clone().if_above(left.clone(), crossing.round(2), discounted);
        Some(left.if_above(Expr::whole(0), within, list))
    })
}

fn credit(grid: &mut Grid, offer: &OfferInputs, due: &Row) -> Written<Credit> {
    let prepaid = grid.some_formulas("Prepaid", Look::MONEY, |month, _| {
        (offer.term_of(month)?.start == month).then(|| offer.prepaid.clone())
    })?;
    let drawn = grid.some_formulas("Drawn from the offer's credit", Look::MONEY, |month, earlier| {
        let left = offer.credit.clone() - earlier.over(offer.term_of(month)?.start..month);
        Some(due.at(month).min(left))
    })?;
    let expired = grid.some_formulas("Credit that expires", Look::MONEY, |month, _| {
        Some(offer.credit.clone() - drawn.over(offer.term_ending(month)?))
    })?;
    Ok(Credit { drawn, prepaid, expired })
}
