//! The rules on what may be started. No test here runs a probe.

use std::cell::RefCell;
use std::time::Duration;

use rust_decimal::{Decimal, dec};
use sanderling_catalog::units::{Memory, Number, Seconds, Usd};
use sanderling_probes::Trigger::{CommandLine, Unattended};
use sanderling_probes::{
    AllowedRun, Budget, Capabilities, DriverInfo, Limits, Micros, Mode, ModelCall, NotAllowed,
};
use sanderling_probes::{Order, Plan, SandboxUse, Spending, StatedPrice, Suite, Teardown, Trigger, drivers};

use crate::scripted::{Rig, lifecycle, plan, starts};

const CENT: Option<Usd> = Some(Usd(dec!(0.01)));

/// A paid run of one start, listed at a cent, with nothing configured.
struct Case {
    rig: Rig,
    paid: bool,
    plan: Plan,
    spending: Spending,
    listed: Option<Usd>,
}

impl Case {
    fn new() -> Self {
        Self::with(|_| {})
    }

    fn with(change: impl FnOnce(&mut Capabilities)) -> Self {
        let mut rig = Rig::with(change);
        rig.target.name = name();
        Self { rig, paid: true, plan: starts(1), spending: Spending::default(), listed: CENT }
    }

    fn budget(mut self, daily: Option<i64>, monthly: Option<i64>, samples_per_day: Option<u64>) -> Self {
        let [daily, monthly] = [daily, monthly].map(|dollars| dollars.map(|dollars| Usd(dollars.into())));
        self.spending.budget = Budget { daily, monthly, samples_per_day };
        self
    }

    fn info(&self) -> DriverInfo {
        drivers().into_iter().find(|info| info.paid == self.paid).unwrap()
    }

    fn allow_at(
        &self,
        trigger: Trigger,
        list_price: impl Fn(&SandboxUse) -> Option<Usd>,
    ) -> Result<AllowedRun, NotAllowed> {
        self.spending.allow(self.rig.target.clone(), self.info(), self.plan.clone(), trigger, list_price)
    }

    fn allow(&self, trigger: Trigger) -> Result<AllowedRun, NotAllowed> {
        self.allow_at(trigger, |_| self.listed)
    }

    fn limits(&self, trigger: Trigger) -> Limits {
        self.allow(trigger).unwrap().target.limits
    }

    fn worst_case(&self) -> Option<Micros> {
        self.allow(CommandLine).unwrap().worst_case()
    }

    /// What the catalog is asked to price, in order, when it has no price.
    fn uses_asked_about(&self) -> Vec<SandboxUse> {
        let asked = RefCell::new(Vec::new());
        let unpriced = |most: &SandboxUse| {
            asked.borrow_mut().push(most.clone());
            None
        };
        self.allow_at(CommandLine, unpriced).unwrap();
        asked.into_inner()
    }
}

fn name() -> String {
    "acme".to_owned()
}

fn dollars(amount: i64) -> Option<Micros> {
    Some(Micros::dollars(amount))
}

#[test]
fn a_paid_target_has_default_limits_and_runs_unattended_only_with_a_budget() {
    let defaults =
        Limits { daily: dollars(20), monthly: dollars(100), samples_per_day: None, concurrency: Some(20) };
    assert_eq!(Case::new().limits(CommandLine), defaults);
    let unpriced = Case { listed: None, ..Case::new() };
    assert_eq!(unpriced.limits(CommandLine), Limits { samples_per_day: Some(200), ..defaults });
    for case in [Case::new(), unpriced] {
        assert_eq!(case.allow(Unattended).err(), Some(NotAllowed::NoBudget(name())));
    }
}

#[test]
fn a_free_target_has_no_price_and_only_the_limits_that_are_stated() {
    let free = Case { paid: false, ..Case::with(|capabilities| capabilities.lifetime = false) };
    assert_eq!((free.limits(Unattended), free.worst_case()), (Limits::default(), None));
    let limits = free.budget(Some(0), None, Some(5)).limits(Unattended);
    assert_eq!(limits, Limits { daily: dollars(0), samples_per_day: Some(5), ..Limits::default() });
}

#[test]
fn a_daily_or_monthly_budget_gives_the_other() {
    for (daily, monthly, expected) in [
        (Some(2), None, (2, 62)),
        (None, Some(50), (50, 50)),
        (Some(2), Some(9), (2, 9)),
        (None, None, (20, 100)),
    ] {
        let limits = Case::new().budget(daily, monthly, Some(7)).limits(Unattended);
        assert_eq!((limits.daily, limits.monthly), (dollars(expected.0), dollars(expected.1)));
    }
}

#[test]
fn a_budget_in_dollars_cannot_hold_an_unpriced_target() {
    let unpriced = || Case { listed: None, ..Case::new() };
    for trigger in [CommandLine, Unattended] {
        let refusal = |case: Case| case.allow(trigger).err();
        assert_eq!(refusal(unpriced().budget(Some(5), None, None)), Some(NotAllowed::NoPrice(name())));
        assert_eq!(refusal(unpriced().budget(None, Some(5), None)), Some(NotAllowed::NoPrice(name())));
        assert_eq!(
            refusal(unpriced().budget(Some(0), Some(5), Some(9))),
            Some(NotAllowed::ZeroBudget(name()))
        );
        assert_eq!(
            refusal(unpriced().budget(Some(5), Some(0), Some(9))),
            Some(NotAllowed::ZeroBudget(name()))
        );
        assert_eq!(unpriced().budget(Some(5), None, Some(9)).limits(trigger).samples_per_day, Some(9));
    }
}

#[test]
fn a_sandbox_that_never_ends_runs_unattended_only_by_permission() {
    let mut endless = Case::with(|capabilities| capabilities.lifetime = false).budget(Some(5), None, None);
    assert!(endless.allow(CommandLine).unwrap().lacks_lifetime());
    assert_eq!(endless.allow(Unattended).err(), Some(NotAllowed::NoLifetime(name())));
    endless.spending.allow_no_lifetime = true;
    assert!(endless.allow(Unattended).is_ok());

    let stateless = Case::with(|can| (can.lifetime, can.teardown) = (false, Teardown::Stateless));
    assert!(stateless.budget(Some(5), None, None).allow(Unattended).is_ok());
}

#[test]
fn only_the_command_line_raises_the_default_cap_and_nothing_raises_a_stated_one() {
    let at_once = |suite, mode, samples| Case {
        plan: plan(suite, mode, samples),
        ..Case::new().budget(Some(5), None, None)
    };
    let over_cap = Some(NotAllowed::BurstOverCap { target: name(), cap: 20 });
    assert_eq!(at_once(Suite::Start, Mode::Burst, 20).allow(Unattended).err(), None);
    assert_eq!(at_once(Suite::Start, Mode::Burst, 21).allow(Unattended).err(), over_cap);
    assert_eq!(
        at_once(Suite::Lifecycle, Mode::Burst, 11).allow(Unattended).err(),
        over_cap,
        "each also forks"
    );
    assert_eq!(at_once(Suite::Start, Mode::Staggered, 21).limits(Unattended).concurrency, Some(20));

    let mut burst = at_once(Suite::Start, Mode::Burst, 21);
    assert_eq!(burst.limits(CommandLine).concurrency, Some(21));
    burst.spending.concurrency = Some(3);
    assert_eq!(burst.limits(CommandLine).concurrency, Some(3));
}

#[test]
fn a_stated_price_replaces_the_listed_one_and_is_rounded_up() {
    let mut case = Case { plan: starts(3), ..Case::new() };
    assert_eq!(case.worst_case(), Some(Micros(30_000)));
    case.spending.price.sandbox = Some(Usd(dec!(0.0000011)));
    assert_eq!(case.worst_case(), Some(Micros(6)));
    case.spending.price.sandbox = Some(Usd(Decimal::MAX));
    assert_eq!(case.worst_case(), Some(Micros(i64::MAX)));
}

#[test]
fn a_target_that_calls_a_model_is_unpriced_until_its_tokens_are() {
    let call = ModelCall { model: "small".into(), max_input_tokens: 1000, max_output_tokens: 100 };
    let mut case = Case::with(|capabilities| capabilities.model_call = Some(call));
    assert_eq!(case.worst_case(), None);
    let [million_input_tokens, million_output_tokens] = [dec!(1), dec!(5)].map(|price| Some(Usd(price)));
    case.spending.price = StatedPrice { sandbox: None, million_input_tokens, million_output_tokens };
    assert_eq!(case.worst_case(), Some(Micros(10_000 + 1000 + 500)));
}

#[test]
fn a_sandbox_is_priced_in_its_region_and_failing_that_in_any() {
    let case = Case { plan: lifecycle(), ..Case::new() };
    let most = SandboxUse {
        offering: case.rig.target.offering.clone(),
        runtime: case.rig.target.runtime.clone(),
        region: Some("north".into()),
        vcpu: Some(Number(dec!(2))),
        memory: Some(Memory(Decimal::from(4u64 << 30))),
        disk: None,
        lifetime: Seconds(dec!(900)),
        calls: 40,
    };
    assert_eq!(case.uses_asked_about(), [most.clone(), SandboxUse { region: None, ..most }]);
}

#[test]
fn what_cannot_be_deleted_is_priced_until_it_expires_unless_that_is_over_a_day() {
    for (expiry, billed) in [(60, 300), (3600, 3600), (86_400, 86_400), (86_401, 300)] {
        let after = Duration::from_secs(expiry);
        let case = Case::with(|capabilities| capabilities.teardown = Teardown::SelfExpiring { after });
        assert_eq!(case.uses_asked_about()[0].lifetime, Seconds(Decimal::from(billed)));
    }
}

#[test]
fn an_order_is_limited_in_its_samples_and_its_interval() {
    let field_at_fault = |samples, mode, stagger: Option<Decimal>| {
        let order = Order { samples, mode, stagger: stagger.map(Seconds), ..Order::new("acme") };
        order.check().err().map(|problem| problem.field)
    };
    assert_eq!(field_at_fault(1000, Mode::Staggered, Some(dec!(60))), None);
    for samples in [0, 1001] {
        assert_eq!(field_at_fault(samples, Mode::Sequential, None).as_deref(), Some("samples"));
    }
    for (mode, seconds) in [(Mode::Staggered, dec!(60.001)), (Mode::Burst, dec!(1))] {
        assert_eq!(field_at_fault(1, mode, Some(seconds)).as_deref(), Some("stagger"));
    }
}
