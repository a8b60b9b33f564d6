//! What turns usage into an invoice: discount, credit, fees, add-ons, the minimum and rounding, in that order.

use sanderling_catalog::{Deployment, Dimension, Key, units::Usd};

use super::{
    Amount, LineKind,
    tally::{Effect, Tally, Wording, Words},
};

impl Tally<'_> {
    pub fn add_plan(&mut self) {
        let configuration = self.order.configuration;
        let has_plan = configuration.setting.parts.overlaps(configuration.offering.all_of(Dimension::Plan));
        let plan_name = || configuration.part(Dimension::Plan).map_or("Plan", |plan| plan.name.as_str());

        if let Some((share, claim)) = self.fact(Key::Discount, Effect::Lowers) {
            let words = || Wording::monthly(text!("Discount of {}", claim.value), Some(claim));
            self.charge_once(LineKind::Discount, -self.totals.sum.times(share), words);
        }
        let usage = self.totals.sum;
        if let Some((credit, claim)) = self.fact(Key::MonthlyCredit, Effect::Lowers) {
            self.charge_once(LineKind::Credit, -usage.min(credit.into()), || {
                Wording::monthly("Monthly credit", Some(claim))
            });
        }

        self.totals.exceeds_allowance = self.totals.exceeds_allowance || self.totals.sum > Amount::TRACE;

        let is_quoted = configuration.may_be_quoted();
        match self.fact(Key::Fee, Effect::Raises) {
            Some((fee, claim)) => {
                self.charge_once(LineKind::Fee, fee.into(), || {
                    Wording::monthly(joined![plan_name(), " fee"], Some(claim))
                });
            }
            None if has_plan && !is_quoted => {
                self.leave_unpriced(|| joined![plan_name(), " fee: not published"])
            }
            None => {}
        }
        self.add_add_ons(usage);
        if let Some((minimum, claim)) = self.fact(Key::Minimum, Effect::Raises) {
            let words =
                || Wording::monthly(text!("Up to the monthly minimum of {}", claim.value), Some(claim));
            self.charge_once(
                LineKind::Minimum,
                (Amount::from(minimum) - self.totals.sum).max(Amount::ZERO),
                words,
            );
        }
        if is_quoted {
            self.leave_unpriced(|| {
                joined![plan_name(), ": priced by quote; list rates are shown where they exist"]
            });
        }
        if configuration.deployment == Deployment::Byoc {
            match self.order.demand.workload.cloud_bill {
                Some(bill) => self.charge_once(LineKind::OwnCost, bill.0.0.into(), || {
                    Wording::monthly("Your cloud bill", None)
                }),
                None => {
                    self.leave_unpriced(|| "Your own cloud bill is extra; give it as `cloud_bill`".to_owned())
                }
            }
        }
        if self.words != Words::None {
            self.add_notes();
        }
        self.round();
    }

    fn add_add_ons(&mut self, usage: Amount) {
        let configuration = self.order.configuration;
        for add_on in configuration.parts(Dimension::AddOn) {
            // Resolved alone, so that two add-ons' fees are not taken for a dispute.
            let alone = configuration.without(&[Dimension::AddOn]).with(add_on.bit);
            let [fee, share] = [Key::AddOnFee, Key::AddOnShare].map(|key| {
                self.pick_amount(alone.fact(key), Effect::Raises, || text!("The price of {}", add_on.name))
            });
            if let Some((fee, claim)) = fee {
                self.charge_once(LineKind::AddOn, fee.into(), || Wording::monthly(&add_on.name, Some(claim)));
            }
            if let Some((share, claim)) = share {
                let words =
                    || Wording::monthly(text!("{}, {} of usage", add_on.name, claim.value), Some(claim));
                self.charge_once(LineKind::AddOn, usage.times(share), words);
            }
            if fee.or(share).is_none() {
                self.leave_unpriced(|| text!("{}: no price is published", add_on.name));
            }
        }
    }

    fn add_notes(&self) {
        let fact = |key| self.order.configuration.fact(key);
        let sum = |key| fact(key).least().filter(|amount| !amount.is_zero()).map(Usd);
        if let Some(credit) = sum(Key::OneTimeCredit) {
            self.note(|| text!("A one-time credit of {} is not in the total.", credit.pretty()));
        }
        if let Some(prepayment) = sum(Key::Prepayment) {
            self.note(|| {
                text!(
                    "This plan needs a one-time prepayment of {}, which is not in the total.",
                    prepayment.pretty()
                )
            });
        }
        if fact(Key::TokensExtra).is_yes() {
            self.note(|| "Model tokens are billed on top, and are not in the total.".to_owned());
        }
    }
}
