//! What is paid in each month under an offer: discounts, credit, prepayments and shortfalls.

use sanderling_catalog::units::Usd;

use crate::query::forecast::Offer;

pub struct Ledger {
    /// To the vendor, in each month.
    pub paid: Vec<Usd>,
    pub shortfall: Usd,
    pub unused_credit: Usd,
}

/// Takes each month's invoice with no offer, and with its discount.
///
/// The total paid never falls when an invoice rises, which the search's bounds rely on.
pub fn settle(offer: Option<&Offer>, list: &[Usd], discounted: &[Usd]) -> Ledger {
    let mut ledger = Ledger { paid: list.to_vec(), shortfall: Usd::ZERO, unused_credit: Usd::ZERO };
    let Some(offer) = offer else { return ledger };
    for term in &offer.terms {
        let (mut covered, mut credit, mut cash) =
            (offer.commit.max(offer.credit), offer.credit, offer.prepaid);
        for month in term.clone() {
            let (list, discounted) = (list[month], discounted[month]);
            let invoice = if offer.discount_beyond == Some(false) && discounted > covered {
                (covered + list - list.times(covered.0 / discounted.0)).to_cents()
            } else {
                discounted
            };
            let drawn = invoice.min(credit);
            ledger.paid[month] = invoice - drawn;
            (covered, credit, cash) =
                (covered - discounted.min(covered), credit - drawn, cash + invoice - drawn);
        }
        let shortfall = (offer.commit - cash).max(Usd::ZERO);
        ledger.paid[term.start] = ledger.paid[term.start] + offer.prepaid;
        ledger.paid[term.end - 1] = ledger.paid[term.end - 1] + shortfall;
        ledger.shortfall = ledger.shortfall + shortfall;
        ledger.unused_credit = ledger.unused_credit + credit;
    }
    ledger
}
