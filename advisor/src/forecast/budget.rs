//! A workload's `budget`, which is checked once the plan is chosen and any offer is settled.
//!
//! Checked with the rest, it would steer an account to a plan whose price is unknown, or miss a shortfall.

use rust_decimal::Decimal;
use sanderling_catalog::units::{Share, Usd};

use super::{
    account::{Billed, Months},
    grade::Grade,
    ledger::settle,
    market::{Market, members},
    placement::Lease,
    sums::Reading,
};
use crate::{
    bill::{Cost, Placed, Rebate, bill_account},
    check::{CheckStatus, Finding},
    expand::Configuration,
    query::Unknowns,
};

impl<'a> Market<'a> {
    /// Adds how each workload stands against its budget to the months of a lease.
    pub fn with_budgets(&self, lease: Lease, months: Months) -> Months {
        let mut grown = members(lease.set).flat_map(|one| self.grown[one].iter().flatten());
        if grown.all(|month| month.budget.is_none()) {
            return months;
        }
        let shares = self.shares_saved(lease, &months);
        let checked = |(month, billed): (usize, &Option<Billed>)| {
            let mut billed = Billed { share_saved: shares[month], ..billed.clone()? };
            let seating = self.seating(lease.offering, lease.set, month, billed.plan)?;
            for (standing, (one, seat)) in billed.standings.iter_mut().zip(seating) {
                let found = self.check_budget(one, month, seat.configuration, billed.share_saved);
                let refuses_unproven =
                    self.inputs(one, month).query.evidence.unknowns == Some(Unknowns::Exclude);
                standing.budget = match found.map(|(_, finding)| finding.status) {
                    None | Some(CheckStatus::Met) => Grade::default(),
                    Some(CheckStatus::Unproven) if !refuses_unproven => {
                        Grade { is_unproven: 1, unproven: 1, ..Grade::default() }
                    }
                    Some(_) => Grade { fails: 1, ..Grade::default() },
                };
            }
            Some(billed)
        };
        months.iter().enumerate().map(checked).collect()
    }

    /// For each month, the share of list prices that the offer saves over its whole term; negative if it loses.
    fn shares_saved(&self, lease: Lease, months: &Months) -> Vec<Decimal> {
        let mut shares = vec![Decimal::ZERO; months.len()];
        let Some(offer) = self.offer_of(lease) else { return shares };
        let invoice = |billed: &Option<Billed>| {
            billed.as_ref().map_or(Usd::ZERO, |billed| billed.sums.invoice(Reading::First))
        };
        let list = self.invoices(lease.unsigned(), Reading::First);
        let paid = settle(Some(offer), &list, &Vec::from_iter(months.iter().map(invoice))).paid;
        for term in &offer.terms {
            let [list, paid] = [&list, &paid].map(|each| Usd::sum(each[term.clone()].iter().copied()));
            shares[term.clone()].fill((list - paid).0.checked_div(list.0).unwrap_or_default().round_dp(10));
        }
        shares
    }

    /// What the workload would cost alone, less that share, and the check of it. `None` if it has no budget.
    pub fn check_budget(
        &self,
        workload: usize,
        month: usize,
        configuration: Configuration<'a>,
        share_saved: Decimal,
    ) -> Option<(Cost<'a>, Finding<'a>)> {
        let budget = self.grown[workload][month].as_ref()?.budget?;
        let rebate =
            (!share_saved.is_zero()).then_some(Rebate { share: Share(share_saved), covers_fees: true });
        let (_, cost) = bill_account(&[Placed::new(self.inputs(workload, month), configuration)], rebate);
        let finding = Finding::of_budget(budget, &cost, configuration.setting.parts);
        Some((cost, finding))
    }
}
