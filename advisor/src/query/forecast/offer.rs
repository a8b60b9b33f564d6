//! Terms that a vendor has offered.

use std::ops::Range;

use sanderling_catalog::{
    Catalog,
    document::{Node, Problem},
    units::{Share, Usd},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Horizon, Lump, Month, Months};

/// An offer, as it is written.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "OfferTerms")]
pub(super) struct Written {
    /// The offering that it is for
    offering: String,
    /// Off the metered use, such as 20%
    discount: Option<Share>,
    /// The least that you will pay the vendor over the term
    commit: Option<Lump>,
    /// Paid in the term's first month
    prepaid: Option<Lump>,
    /// What invoices can draw on during the term. By default, what is prepaid
    credit: Option<Lump>,
    /// How long it lasts, such as 12mo. By default, to the end of the forecast
    term: Option<Months>,
    /// Its first month. By default, the forecast's
    from: Option<Month>,
    /// The term repeats, as long as a whole one fits in the forecast
    renews: Option<bool>,
    /// The discount goes on once the commitment is used up (it does unless this is false)
    discount_beyond: Option<bool>,
    /// The discount covers the fees of the plan and its add-ons too
    discount_fees: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub id: String,
    pub offering: String,
    pub discount: Share,
    /// For each term.
    pub commit: Usd,
    pub prepaid: Usd,
    pub credit: Usd,
    /// By the positions of their months in the forecast. There is at least one.
    pub terms: Vec<Range<usize>>,
    /// `None` if the file does not say.
    pub discount_beyond: Option<bool>,
    pub discount_fees: bool,
}

impl Offer {
    pub(super) fn read(id: &str, node: &Node, horizon: Horizon, catalog: &Catalog) -> Result<Self, Problem> {
        let fault = |key: &str, message: String| {
            Problem::new(message).under(key).at(node.get(key).and_then(|value| value.line))
        };
        let written: Written = node.to()?;
        let offering =
            catalog.offering_called(&written.offering).map_err(|cause| fault("offering", cause))?;
        let [commit, prepaid] =
            [written.commit, written.prepaid].map(|sum| sum.map_or(Usd::ZERO, |sum| sum.0));
        let (credit, discount) =
            (written.credit.map_or(prepaid, |sum| sum.0), written.discount.unwrap_or_default());
        let binds = commit.max(prepaid) > Usd::ZERO;

        let first = written
            .from
            .map_or(Ok(0), |from| horizon.position(from))
            .map_err(|cause| fault("from", cause))?;
        let length = written.term.map_or(horizon.months - first, |term| term.0);
        let mistakes = [
            (
                discount.0.is_zero() && !binds && credit == Usd::ZERO,
                "",
                "it offers nothing; give it a `discount`, a `commit`, or `prepaid` or `credit`".to_owned(),
            ),
            (
                commit > Usd::ZERO && written.term.is_none(),
                "commit",
                "the time to spend it in is missing; write `term: 12mo`".to_owned(),
            ),
            (
                credit < prepaid,
                "credit",
                "this is less than is prepaid; give all the credit that the prepayment buys".to_owned(),
            ),
            (
                written.discount_beyond == Some(false) && !binds,
                "discount_beyond",
                "there is no `commit` or `prepaid` for use to go beyond".to_owned(),
            ),
            (
                written.renews == Some(true) && written.term.is_none(),
                "renews",
                "the term that repeats is missing; write `term: 12mo`".to_owned(),
            ),
            (
                binds && first + length > horizon.months,
                "term",
                format!(
                    "it binds you until {}, and the forecast ends in {}, so a shortfall would be hidden; \
                     write `months: {}`",
                    horizon.start.plus(first + length - 1),
                    horizon.last(),
                    first + length
                ),
            ),
        ];
        if let Some((_, key, message)) = mistakes.into_iter().find(|&(holds, ..)| holds) {
            return Err(fault(key, message));
        }
        let count = if written.renews == Some(true) { ((horizon.months - first) / length).max(1) } else { 1 };
        let term = |index: usize| first + index * length..(first + (index + 1) * length).min(horizon.months);
        Ok(Self {
            id: id.to_owned(),
            offering: offering.id.clone(),
            discount,
            commit,
            prepaid,
            credit,
            terms: (0..count).map(term).collect(),
            discount_beyond: written.discount_beyond,
            discount_fees: written.discount_fees == Some(true),
        })
    }

    /// What must be paid in each term, whatever is used.
    pub fn obligation(&self) -> Usd {
        self.commit.max(self.prepaid)
    }

    pub fn covers(&self, month: usize) -> bool {
        self.terms.iter().any(|term| term.contains(&month))
    }
}
