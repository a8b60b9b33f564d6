//! Whether the usage so far is on pace to meet an offer's commitment.

use rust_decimal::{Decimal, dec};
use sanderling_advisor::{
    dollars,
    forecasts::{AccountMonth, OfferVerdict},
    query::forecast::{Month, Offer},
    settle,
};
use sanderling_catalog::units::{Share, Usd};
use schemars::JsonSchema;
use serde::Serialize;

use super::{MonthCompared, actuals::FEWEST_DAYS, metering::Charges};

/// The share of a commitment that can go unused, beyond what the plan left unused, and be on plan.
const MOST_UNUSED: Decimal = dec!(0.05);

/// The latest term of an offer that has usage in it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "CommitmentPace")]
pub struct Commitment {
    pub offer: String,
    /// The first and last month of the term.
    pub from: Month,
    pub until: Month,
    /// The metered use so far, as a share of that planned for the same days.
    pub volume: Decimal,
    /// The term's invoices under the offer, if the rest of it runs at that share of the plan.
    pub projected: Usd,
    /// What that would leave to pay of the commitment, and of prepaid credit to expire.
    pub shortfall: Usd,
    pub unused_credit: Usd,
    /// There would be neither.
    pub on_pace: bool,
    /// `None` if the offer has no `break_even_volume`.
    pub below_break_even: Option<bool>,
    pub off_plan: bool,
    pub text: String,
}

impl Commitment {
    /// `None` without a week of priced usage in any term. `compared` are the first of the `planned` months.
    pub(super) fn of(
        written: &Offer,
        offer: &OfferVerdict,
        planned: &[AccountMonth],
        compared: &[MonthCompared],
    ) -> Option<Self> {
        offer.periods.iter().rev().find_map(|&term| Self::in_term(written, offer, term, planned, compared))
    }

    fn in_term(
        written: &Offer,
        offer: &OfferVerdict,
        (from, until): (Month, Month),
        planned: &[AccountMonth],
        compared: &[MonthCompared],
    ) -> Option<Self> {
        let months = planned.iter().enumerate().filter(|(_, terms)| (from..=until).contains(&terms.month));
        let months = Vec::from_iter(months.map(|(position, terms)| {
            (
                terms,
                compared.get(position).and_then(|month| Some((month.days.0, (month.share, month.charges?)))),
            )
        }));
        let (mut days, mut used, mut expected) = (Decimal::ZERO, Usd::ZERO, Usd::ZERO);
        for &(terms, known) in &months {
            let Some((known_days, (share, charges))) = known else { continue };
            days += known_days;
            used = used + charges.usage.times(share);
            expected = expected + Charges::planned(terms).usage.times(share);
        }
        let volume = used.0.checked_div(expected.0).filter(|_| days >= FEWEST_DAYS)?;

        let at_pace = Vec::from_iter(months.iter().map(|&(terms, known)| {
            let (plan, (share, actual)) = (Charges::planned(terms), known.unwrap_or_default().1);
            let usage = actual.usage.times(share) + plan.usage.times((Decimal::ONE - share) * volume);
            (terms, Charges { usage, ..actual })
        }));
        let as_planned = Vec::from_iter(months.iter().map(|&(terms, _)| (terms, Charges::planned(terms))));
        let [projected, shortfall, unused_credit] = settled(written, &at_pace);
        let [_, planned_shortfall, planned_unused] = settled(written, &as_planned);
        let more_unused = shortfall + unused_credit - planned_shortfall - planned_unused;
        let below_break_even = offer.break_even_volume.map(|least| volume < least);
        let mut commitment = Self {
            offer: offer.id.clone(),
            from,
            until,
            volume: volume.round_dp(4).normalize(),
            projected,
            shortfall,
            unused_credit,
            on_pace: shortfall + unused_credit == Usd::ZERO,
            below_break_even,
            off_plan: below_break_even == Some(true)
                || more_unused > offer.owed_each_term().times(MOST_UNUSED),
            text: String::new(),
        };
        commitment.text = commitment.in_words(offer, planned_shortfall + planned_unused);
        Some(commitment)
    }

    /// The shortfall and the unused credit, in words.
    pub(super) fn left_over(&self) -> String {
        let left = [(self.shortfall, "a shortfall of"), (self.unused_credit, "unused credit of")];
        let left = left.iter().filter(|(sum, _)| *sum > Usd::ZERO);
        Vec::from_iter(left.map(|&(sum, what)| format!("{what} {}", dollars(sum)))).join(" and ")
    }

    fn in_words(&self, offer: &OfferVerdict, planned_unused: Usd) -> String {
        let percent = |share: Decimal| format!("{}%", (share * Decimal::ONE_HUNDRED).round());
        let left = self.left_over();
        let outcome = match self.on_pace {
            true => format!("which uses up its {}", dollars(offer.commit.max(offer.credit))),
            false if planned_unused > Usd::ZERO => {
                format!("leaving {left}, where the plan left {}", dollars(planned_unused))
            }
            false => format!("leaving {left}"),
        };
        let break_even = offer.break_even_volume.map(percent).map(|least| match self.below_break_even {
            Some(true) => format!(" Below {least} of the plan the offer costs more than it saves; if it is signed, it is owed all the same."),
            _ => format!(" The offer pays down to {least} of the plan."),
        });
        format!(
            "The offer {} is {}on pace. Usage so far is {} of the plan, and at that share the invoices to {} would come to {}, {outcome}.{}",
            self.offer,
            if self.on_pace { "" } else { "not " },
            percent(self.volume),
            self.until.name(),
            dollars(self.projected),
            break_even.unwrap_or_default()
        )
    }
}

/// The invoices, the shortfall and the prepaid credit that expires, of one term with these months.
fn settled(offer: &Offer, months: &[(&AccountMonth, Charges)]) -> [Usd; 3] {
    let discounts = [offer.discount, if offer.discount_fees { offer.discount } else { Share::default() }];
    let [list, discounted] = [Default::default(), discounts]
        .map(|off| Vec::from_iter(months.iter().map(|&(terms, charges)| charges.invoice(terms, off))));
    let one_term = Offer { terms: std::iter::once(0..months.len()).collect(), ..offer.clone() };
    let ledger = settle(Some(&one_term), &list, &discounted);
    let paid = Usd::sum(ledger.paid.iter().copied());
    let drawn = offer.credit - ledger.unused_credit;
    // Credit that nothing was paid for is no loss.
    let lost = if offer.prepaid > Usd::ZERO { ledger.unused_credit } else { Usd::ZERO };
    [paid + drawn - offer.prepaid - ledger.shortfall, ledger.shortfall, lost].map(Usd::to_cents)
}
