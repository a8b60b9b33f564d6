//! What turns usage into an invoice: discounts, credit, fees, add-ons, the minimum and rounding, in that order.

use rust_decimal::dec;
use sanderling_catalog::{Deployment, Dimension, Key, units::Usd};

use super::{Input, Item, Note, Rebate, Unpriced, hosts::Machines, reading::Effect, tally::Tally};

/// What separately rounded charges can leave of a sum that should be zero.
const ROUNDING_ERROR: Usd = Usd(dec!(0.00000001));

impl<'a> Tally<'_, 'a> {
    pub fn add_plan(&mut self) {
        let configuration = self.configuration;
        let mut creditable = self.sum - self.uncredited;
        if let Some((share, claim)) = self.claimed_amount(Key::Discount, Effect::Lowers) {
            self.charge_once(Item::Discount, -self.sum.times(share), Some(claim));
            creditable = creditable - creditable.times(share);
        }
        if let Some(Rebate { share, .. }) = self.rebate {
            self.charge_once(Item::Rebate(share), -self.sum.times(share.0), None);
            creditable = creditable - creditable.times(share.0);
        }
        let usage = self.sum;
        if let Some((credit, claim)) = self.claimed_amount(Key::MonthlyCredit, Effect::Lowers) {
            self.charge_once(Item::Credit, -usage.min(creditable).min(Usd(credit)), Some(claim));
        }
        self.exceeds_allowance |= self.sum > ROUNDING_ERROR;

        let before_fees = self.sum;
        let may_be_quoted = configuration.fact(Key::QuoteOnly).may_be(|value| !value.is_no());
        match self.claimed_amount(Key::Fee, Effect::Raises) {
            Some((fee, claim)) => self.charge_once(Item::Fee, Usd(fee), Some(claim)),
            None if configuration.fact(Key::Fee).changed().is_some() => {}
            None if configuration.part(Dimension::Plan).is_some() && !may_be_quoted => {
                self.unpriced.push(Unpriced::Fee)
            }
            None => {}
        }
        let mut machines = Vec::new();
        self.for_each_tenant(|tally| machines.push(tally.add_share_of_machines()));
        self.add_add_ons(usage);
        if let Some(Rebate { share, covers_fees: true }) = self.rebate {
            self.charge_once(Item::RebateOnFees(share), -(self.sum - before_fees).times(share.0), None);
        }
        if let Some((minimum, claim)) = self.claimed_amount(Key::Minimum, Effect::Raises) {
            self.charge_once(Item::Minimum, (Usd(minimum) - self.sum).max(Usd::ZERO), Some(claim));
        }
        if may_be_quoted {
            self.unpriced.push(Unpriced::Quote);
        }
        if configuration.fact(Key::TokensExtra).may_be(|value| !value.is_no()) {
            self.unpriced.push(Unpriced::Tokens);
        }
        for (position, machines) in machines.into_iter().enumerate() {
            machines
                .into_iter()
                .for_each(|machines| self.as_tenant(position, |tally| tally.add_own_costs(machines)));
        }
        self.note_what_is_left_out();
        self.charge_once(Item::Rounding, self.sum.to_cents() - self.sum, None);
    }

    /// Under BYOC, charges any fee on the user's machines, and returns those.
    fn add_share_of_machines(&mut self) -> Option<Result<Machines<'a>, Unpriced<'a>>> {
        let machines = (self.configuration.deployment == Deployment::Byoc).then(|| self.machines());
        if let Some(Ok(machines)) = machines
            && let Some((share, claim)) = self.claimed_amount(Key::CloudShare, Effect::Raises)
        {
            let fee = machines.cost().times(share);
            self.charge_once(Item::CloudShare, fee, Some(claim));
            self.fees_on_hosts = self.fees_on_hosts + fee;
        }
        machines
    }

    fn add_add_ons(&mut self, usage: Usd) {
        for add_on in self.configuration.parts(Dimension::AddOn) {
            let alone = self.configuration.with_only(add_on);
            let [fee, share] = [Key::AddOnFee, Key::AddOnShare].map(|key| {
                let claim = self.pick(Input::AddOnPrice(add_on), alone.fact(key), Effect::Raises)?;
                Some((claim.value.amount()?, claim))
            });
            if let Some((fee, claim)) = fee {
                self.charge_once(Item::AddOnFee(add_on), Usd(fee), Some(claim));
            }
            if let Some((share, claim)) = share {
                self.charge_once(Item::AddOnShare(add_on), usage.times(share), Some(claim));
            }
            if fee.or(share).is_none() {
                self.unpriced.push(Unpriced::AddOn(add_on));
            }
        }
    }

    fn note_what_is_left_out(&mut self) {
        let configuration = self.configuration;
        let sum = |key| configuration.fact(key).least().filter(|amount| !amount.is_zero()).map(Usd);
        self.notes.extend(sum(Key::OneTimeCredit).map(Note::OneTimeCredit));
        self.notes.extend(sum(Key::Prepayment).map(Note::Prepayment));
    }
}
