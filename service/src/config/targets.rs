//! The `targets` section: how each target is set up, and what it may spend.

use std::collections::BTreeMap;

use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, dec};
use sanderling_catalog::document::Problem;
use sanderling_catalog::suggestion;
use sanderling_catalog::units::{Memory, Number, Usd};
use sanderling_probes::{DriverInfo, Limits, Micros, Options, Size, drivers};
use serde::Deserialize;
use url::Url;

/// The name that stands for the best runtime on this host.
pub const LOCAL: &str = "local";

/// The limits of a paid target that the configuration does not set.
const DEFAULT_DAILY: Micros = Micros::dollars(20);
const DEFAULT_MONTHLY: Micros = Micros::dollars(100);
const DEFAULT_UNPRICED_SAMPLES: u64 = 200;
const DEFAULT_CONCURRENCY: u64 = 20;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TargetConfig {
    /// The driver, when the target's name is not one.
    pub driver: Option<String>,
    pub offering: Option<String>,
    pub runtime: Option<String>,
    region: Option<String>,
    image: Option<String>,
    vcpu: Option<Number>,
    memory: Option<Memory>,
    model: Option<String>,
    command: Vec<String>,
    options: BTreeMap<String, String>,
    pub budget: Budget,
    pub concurrency: Option<u64>,
    pub price: PriceConfig,
    pub canary: Option<Canary>,
    pub allow_no_lifetime: bool,
    #[serde(skip)]
    pub line: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Budget {
    daily: Option<Usd>,
    monthly: Option<Usd>,
    pub samples_per_day: Option<u64>,
}

/// Prices that the catalog lacks.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PriceConfig {
    /// The most that one sandbox can cost.
    pub sandbox: Option<Usd>,
    pub million_input_tokens: Option<Usd>,
    pub million_output_tokens: Option<Usd>,
}

/// The URL that the egress test fetches from inside a sandbox.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Canary(pub Url);

impl TryFrom<String> for Canary {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match Url::parse(text.trim()) {
            Ok(url) if !url.username().is_empty() || url.password().is_some() => {
                Err("the canary is sent to the provider, so it must hold no credentials")
            }
            Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(Self(url)),
            _ => Err("expected an http:// or https:// URL that you control"),
        }
    }
}

/// Rounded up, so that a reservation is never too small.
pub fn micros(amount: Usd) -> Micros {
    let exact = amount.0.checked_mul(dec!(1_000_000));
    Micros(exact.and_then(|micros| micros.ceil().to_i64()).unwrap_or(i64::MAX))
}

impl TargetConfig {
    pub fn driver(&self, name: &str) -> Result<DriverInfo, String> {
        let (wanted, all) = (self.driver.as_deref().unwrap_or(name), drivers());
        all.iter().find(|info| info.target == wanted).copied().ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|info| info.target).collect();
            format!("there is no driver `{wanted}`; {}", suggestion(wanted, &names))
        })
    }

    pub fn options(&self) -> Options {
        let memory_mib = self.memory.and_then(|memory| (memory.0 / dec!(1_048_576)).ceil().to_u64());
        Options {
            region: self.region.clone(),
            image: self.image.clone(),
            size: Size { vcpu: self.vcpu.and_then(|vcpu| vcpu.0.to_f64()), memory_mib },
            model: self.model.clone(),
            command: self.command.clone(),
            extra: self.options.clone(),
        }
    }

    /// The stated limits, completed for a paid target. With no stated cap, it is at least `asked_at_once`.
    pub fn limits(&self, paid: bool, priced: bool, asked_at_once: u64) -> Limits {
        let Budget { daily, monthly, samples_per_day } = self.budget;
        let (daily, monthly) = (daily.map(micros), monthly.map(micros));
        if !paid {
            return Limits { daily, monthly, samples_per_day, concurrency: self.concurrency };
        }
        Limits {
            daily: daily.or(monthly).or(Some(DEFAULT_DAILY)),
            monthly: monthly.or(daily.map(|daily| daily.times(31))).or(Some(DEFAULT_MONTHLY)),
            samples_per_day: samples_per_day.or((!priced).then_some(DEFAULT_UNPRICED_SAMPLES)),
            concurrency: self.concurrency.or(Some(DEFAULT_CONCURRENCY.max(asked_at_once))),
        }
    }

    /// The first mistake, under the key that it concerns.
    pub(super) fn check(&self, name: &str) -> Result<(), Problem> {
        let fault = |key: &str, message: &str| Err(Problem::new(message).under(key));
        if name == LOCAL {
            return fault(
                "",
                "`local` stands for gvisor, bubblewrap or unshare; configure that one by its name",
            );
        }
        super::check_name(name)?;
        let key = if self.driver.is_some() { "driver" } else { "" };
        let info = self.driver(name).map_err(|message| Problem::new(message).under(key))?;
        if info.target != name && drivers().iter().any(|other| other.target == name) {
            return fault("driver", "the target has the name of another driver; rename it");
        }
        if (info.target == "command") == self.command.is_empty() {
            return fault("command", "`driver: command` and `command: [PROGRAM, ARGUMENT, ...]` go together");
        }
        if self.vcpu.is_some_and(|vcpu| vcpu.0 <= Decimal::ZERO) {
            return fault("vcpu", "it must be more than 0");
        }
        if self.memory.is_some_and(|memory| memory.0 <= Decimal::ZERO) {
            return fault("memory", "it must be more than 0");
        }
        if self.concurrency == Some(0) {
            return fault("concurrency", "it must be at least 1");
        }
        if self.price.million_input_tokens.is_some() != self.price.million_output_tokens.is_some() {
            return fault("price", "give both `million_input_tokens` and `million_output_tokens`");
        }
        Ok(())
    }
}
