//! What a claim can say.

use std::fmt;

use rust_decimal::Decimal;

use crate::{
    Key, Place, Quantity, Rate, Thing,
    units::{Bytes, Memory, Number, Seconds, Share, Usd, grouped, parse_whole, seconds_in},
};

word_enum! {
    /// Whether something is offered. Unknown is the absence of a claim, never `No`.
    Support, "yes, no, partial or preview" {
        Yes = "yes" | "true",
        /// Open to all, but not yet stable.
        Preview = "preview" | "beta",
        /// With conditions that a buyer must confirm.
        Partial = "partial",
        No = "no" | "false",
    }
}

word_enum! {
    Status, "a status" {
        Live = "live",
        Preview = "preview" | "beta",
        Legacy = "legacy",
        Closed = "closed",
        NotHosted = "not-hosted",
    }
}

word_enum! {
    /// What separates a sandbox from its neighbours, weakest first.
    Isolation, "a kind of isolation" {
        Process = "process" | "namespaces",
        Isolate = "isolate" | "v8" | "wasm",
        Container = "container",
        Gvisor = "gvisor",
        Microvm = "microvm" | "firecracker",
        Vm = "vm" | "virtual machine",
    }
}

impl Isolation {
    /// As people write it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Gvisor => "gVisor",
            Self::Microvm => "microVM",
            Self::Vm => "VM",
            Self::Process | Self::Isolate | Self::Container => self.name(),
        }
    }

    /// A microVM and a full VM are the same hardware boundary.
    pub fn is_at_least(self, wanted: Self) -> bool {
        self.min(Self::Microvm) >= wanted.min(Self::Microvm)
    }
}

/// So many in each window of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub count: u64,
    pub window: Seconds,
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let window = self.window.to_string();
        write!(f, "{}/{}", grouped(self.count), window.strip_prefix("1 ").unwrap_or(&window))
    }
}

impl std::str::FromStr for Pace {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (count, window) = ["/", " per ", " within ", " in "]
            .into_iter()
            .find_map(|separator| text.split_once(separator))
            .ok_or_else(|| format!("`{text}` is not a pace such as 5/s or 1000/30s"))?;
        let window =
            seconds_in(window.trim()).map_or_else(|| window.parse(), |seconds| Ok(Seconds(seconds)))?;
        if window.0.is_zero() {
            return Err(format!("`{text}` needs a time longer than zero"));
        }
        Ok(Self { count: parse_whole(count)?, window })
    }
}

/// The type of value that a fact takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Support,
    Status,
    Isolation,
    Place,
    Text,
    Words,
    /// The names of other facts that are yes or no.
    Features,
    Numbers,
    Number,
    Memory,
    Bytes,
    Time,
    Pace,
    Money,
    Share,
    Rate,
    Quantity,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Sets aside wider claims without replacing them.
    Unknown,
    Unlimited,
    /// A limit that is not known, except that it is no lower than this.
    AtLeast(Box<Value>),
    /// A limit that is not known, except that it is no higher than this.
    AtMost(Box<Value>),
    Support(Support),
    Status(Status),
    Isolation(Isolation),
    Place(Place),
    Text(String),
    Words(Vec<String>),
    Features(Vec<Key>),
    /// In ascending order.
    Numbers(Vec<Decimal>),
    Number(Number),
    Memory(Memory),
    Bytes(Bytes),
    Time(Seconds),
    Pace(Pace),
    Money(Usd),
    Share(Share),
    Rate(Rate),
    Quantity(Quantity),
}

impl Value {
    pub(crate) fn parse(text: &str, kind: Kind) -> Result<Self, String> {
        let text = text.trim();
        let items = || text.split(',').map(str::trim).filter(|item| !item.is_empty());
        let is_limit = matches!(kind, Kind::Number | Kind::Memory | Kind::Bytes | Kind::Time | Kind::Pace);
        let bound = |text: &str| match text.starts_with("at ") {
            true => Err("a limit can have only one bound".to_owned()),
            false => Self::parse(text, kind).map(Box::new),
        };
        Ok(match kind {
            _ if text.is_empty() => return Err("a value is missing".to_owned()),
            _ if text.eq_ignore_ascii_case("unknown") => Self::Unknown,
            _ if is_limit && text.eq_ignore_ascii_case("unlimited") => Self::Unlimited,
            _ if is_limit && let Some(least) = text.strip_prefix("at least ") => Self::AtLeast(bound(least)?),
            _ if is_limit && let Some(most) = text.strip_prefix("at most ") => Self::AtMost(bound(most)?),
            Kind::Support => Self::Support(text.parse()?),
            Kind::Status => Self::Status(text.parse()?),
            Kind::Isolation => Self::Isolation(text.parse()?),
            Kind::Place => Self::Place(text.parse()?),
            Kind::Text => Self::Text(text.to_owned()),
            Kind::Words => Self::Words(items().map(str::to_lowercase).collect()),
            Kind::Features => Self::Features(items().map(Key::parse_feature).collect::<Result<_, _>>()?),
            Kind::Numbers => {
                let mut numbers =
                    items().map(|item| item.parse().map(|Number(n)| n)).collect::<Result<Vec<_>, _>>()?;
                numbers.sort();
                Self::Numbers(numbers)
            }
            Kind::Number => Self::Number(text.parse()?),
            Kind::Memory => Self::Memory(text.parse()?),
            Kind::Bytes => Self::Bytes(text.parse()?),
            Kind::Time => Self::Time(text.parse()?),
            Kind::Pace => Self::Pace(text.parse()?),
            Kind::Money => Self::Money(text.parse()?),
            Kind::Share => Self::Share(text.parse()?),
            Kind::Rate => Self::Rate(text.parse()?),
            Kind::Quantity => Self::Quantity(text.parse()?),
        })
    }

    /// The size of a value that has one, in bytes, seconds or dollars; unlimited is the largest decimal.
    pub fn amount(&self) -> Option<Decimal> {
        match self {
            Self::Unlimited => Some(Decimal::MAX),
            Self::Number(Number(amount))
            | Self::Memory(Memory(amount))
            | Self::Bytes(Bytes(amount))
            | Self::Time(Seconds(amount))
            | Self::Money(Usd(amount))
            | Self::Share(Share(amount)) => Some(*amount),
            Self::Pace(pace) => Decimal::from(pace.count).checked_div(pace.window.0),
            Self::Rate(rate) => Some(rate.unit_price()),
            Self::Quantity(quantity) => Some(quantity.in_base_units(Seconds::MONTH, Decimal::ONE)),
            Self::Support(support) => {
                Some(if *support == Support::No { Decimal::ZERO } else { Decimal::ONE })
            }
            _ => None,
        }
    }

    /// Whether this limit leaves room for `needed`; `None` if only a bound is known and it does not say.
    pub fn allows(&self, needed: Decimal) -> Option<bool> {
        self.passes(|limit| limit.amount().map(|limit| limit >= needed))
    }

    /// Applies a test that a higher limit passes more easily. A lower bound can only pass it, and an upper one only fail.
    pub fn passes(&self, test: impl Fn(&Value) -> Option<bool>) -> Option<bool> {
        match self {
            Self::AtLeast(least) => test(least).filter(|&passes| passes),
            Self::AtMost(most) => test(most).filter(|&passes| !passes),
            limit => test(limit),
        }
    }

    /// The pace, or the bound on it.
    pub fn pace(&self) -> Option<Pace> {
        match self {
            Self::Pace(pace) => Some(*pace),
            Self::AtLeast(bound) | Self::AtMost(bound) => bound.pace(),
            _ => None,
        }
    }

    /// What a price is for, and whether it is by the month. Only prices that agree on both compare by rate alone.
    pub fn priced_unit(&self) -> Option<(Thing, bool)> {
        let Self::Rate(rate) = self else { return None };
        rate.per.as_ref().map(|per| (per.thing, per.period == Some(Seconds::MONTH)))
    }

    /// The features that it names; none unless it is a list of them.
    pub fn features(&self) -> &[Key] {
        if let Self::Features(keys) = self { keys } else { &[] }
    }

    pub fn is_yes(&self) -> bool {
        matches!(self, Self::Support(Support::Yes | Support::Preview))
    }

    pub fn is_no(&self) -> bool {
        matches!(self, Self::Support(Support::No))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("unknown"),
            Self::Unlimited => f.write_str("unlimited"),
            Self::AtLeast(least) => write!(f, "at least {least}"),
            Self::AtMost(most) => write!(f, "at most {most}"),
            Self::Support(value) => value.fmt(f),
            Self::Status(value) => value.fmt(f),
            Self::Isolation(value) => value.fmt(f),
            Self::Place(value) => value.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Words(words) => f.write_str(&words.join(", ")),
            Self::Features(keys) => {
                f.write_str(&Vec::from_iter(keys.iter().map(|key| key.label())).join(", "))
            }
            Self::Numbers(numbers) => {
                f.write_str(&numbers.iter().map(Decimal::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Number(value) => value.fmt(f),
            Self::Memory(value) => value.fmt(f),
            Self::Bytes(value) => value.fmt(f),
            Self::Time(value) => value.fmt(f),
            Self::Pace(value) => value.fmt(f),
            Self::Money(value) => f.write_str(&value.exact()),
            Self::Share(value) => value.fmt(f),
            Self::Rate(value) => value.fmt(f),
            Self::Quantity(value) => value.fmt(f),
        }
    }
}
