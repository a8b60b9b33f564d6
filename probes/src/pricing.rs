//! The most that a target's sandbox can cost, from the configuration or else from list prices.

use std::time::Duration;

use rust_decimal::Decimal;
use sanderling_catalog::units::{Bytes, Memory, Number, Seconds, Usd};
use serde::Deserialize;

use crate::options::size_or_usual;
use crate::plan::START_LIFETIME;
use crate::{Micros, Plan, Price, Size, Suite, Target, Teardown};

/// More execs than a lifecycle sends to any one sandbox.
const LIFECYCLE_CALLS: u64 = 40;
/// A container that is kept for longer than this is billed only while it is in use.
const LONGEST_BILLED_EXPIRY: Duration = Duration::from_secs(86_400);

/// Prices that the catalog lacks, as the configuration states them.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatedPrice {
    /// The most that one sandbox can cost.
    pub sandbox: Option<Usd>,
    pub million_input_tokens: Option<Usd>,
    pub million_output_tokens: Option<Usd>,
}

/// What a provider may bill for that no request chooses. A reservation covers it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unasked {
    pub disk_gib: Option<u64>,
    /// The largest that the user's image can be, for what the target does not state.
    pub size: Size,
    /// The catalog's other runtimes on which it may place a sandbox.
    pub runtimes: &'static [&'static str],
}

/// The most that one sandbox of a run can use, for the caller to price from its catalog.
#[derive(Clone, Debug, PartialEq)]
pub struct SandboxUse {
    pub offering: String,
    pub runtime: Option<String>,
    pub region: Option<String>,
    pub vcpu: Option<Number>,
    pub memory: Option<Memory>,
    pub disk: Option<Bytes>,
    pub lifetime: Seconds,
    pub calls: u64,
}

impl StatedPrice {
    /// `None` if any part of the price is unknown.
    pub(crate) fn worst_case(
        &self,
        target: &Target,
        plan: &Plan,
        list_price: impl Fn(&SandboxUse) -> Option<Usd>,
    ) -> Option<Price> {
        // The catalog may know the region by another name than the provider's API does.
        let in_region =
            |most: SandboxUse| list_price(&most).or_else(|| list_price(&SandboxUse { region: None, ..most }));
        let listed = || {
            let most = SandboxUse::at_most(target, plan);
            let usual = in_region(most.clone())?;
            let on =
                |runtime: &&str| in_region(SandboxUse { runtime: Some((*runtime).into()), ..most.clone() });
            Some(target.driver.unasked().runtimes.iter().filter_map(on).fold(usual, Usd::max))
        };
        let stated = self.sandbox.map(|ordinary| ordinary.times(times_ordinary(target, plan)));
        let sandbox = Micros::rounded_up(stated.or_else(listed)?);
        let mut price = Price { sandbox, ..Price::default() };
        if target.driver.capabilities().model_call.is_some() {
            price.million_input_tokens = Micros::rounded_up(self.million_input_tokens?);
            price.million_output_tokens = Micros::rounded_up(self.million_output_tokens?);
        }
        Some(price)
    }
}

/// How many times dearer than an ordinary probe's a job's sandbox can be, by its lifetime and its size.
fn times_ordinary(target: &Target, plan: &Plan) -> Decimal {
    if plan.job.is_none() {
        return Decimal::ONE;
    }
    let (size, (vcpu, memory_mib)) = (target.driver.placement().size, size_or_usual(target.ordinary_size));
    let ratios = [size.vcpu.map(|own| own / vcpu), size.memory_mib.map(|own| own as f64 / memory_mib as f64)];
    let larger = Decimal::try_from(ratios.into_iter().flatten().fold(1.0, f64::max)).unwrap_or(Decimal::ONE);
    larger * Decimal::from(plan.lifetime().as_secs()) / Decimal::from(START_LIFETIME.as_secs())
}

impl SandboxUse {
    fn at_most(target: &Target, plan: &Plan) -> Self {
        let (capabilities, placement) = (target.driver.capabilities(), target.driver.placement());
        // What cannot be deleted may bill until it expires.
        let lifetime = match capabilities.teardown {
            Teardown::SelfExpiring { after } if after <= LONGEST_BILLED_EXPIRY => after.max(plan.lifetime()),
            _ => plan.lifetime(),
        };
        let (asked, unasked) = (placement.size, target.driver.unasked());
        let (vcpu, memory_mib) =
            (asked.vcpu.or(unasked.size.vcpu), asked.memory_mib.or(unasked.size.memory_mib));
        let is_scripted = plan.suite == Suite::Lifecycle && capabilities.warm_exec;
        Self {
            offering: target.offering.clone(),
            runtime: target.runtime.clone(),
            region: placement.region,
            vcpu: vcpu.and_then(|vcpu| Decimal::try_from(vcpu).ok()).map(Number),
            memory: memory_mib.map(|mib| Memory(Decimal::from(mib) * Decimal::from(1 << 20))),
            disk: unasked.disk_gib.map(|gib| Bytes(Decimal::from(gib << 30))),
            lifetime: Seconds(lifetime.as_secs().into()),
            calls: match &plan.job {
                // A job is asked after less often than once a second.
                Some(_) => lifetime.as_secs(),
                None if is_scripted => LIFECYCLE_CALLS,
                None => 1,
            },
        }
    }
}
