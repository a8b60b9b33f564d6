//! How one value of a fact compares with another, in words and in one unit.

use rust_decimal::Decimal;

use crate::{
    Key, Offering, Quantity, Rate, Resolution, Setting, Thing, Value,
    units::{Seconds, Usd, grouped, split_number},
};

/// Of a figure that was converted to another unit.
const SIGNIFICANT_DIGITS: u32 = 6;

/// A fact in one of two catalogs.
pub(crate) struct Side<'a> {
    pub fact: Resolution<'a>,
    pub offering: &'a Offering,
    pub setting: Setting,
}

impl Side<'_> {
    fn amount(&self, key: Key) -> Option<Decimal> {
        self.offering.resolve(key, self.setting).known()?.amount()
    }

    /// `own` in the base units that it shares with `other`, by this vendor's month and core where only it has them.
    fn base_units(&self, own: &Quantity, other: &Quantity) -> Option<Decimal> {
        let vcpus_per_core = match (own.thing, other.thing) {
            _ if own.period.is_some() != other.period.is_some() => return None,
            (Thing::Core, Thing::Vcpu) => self.amount(Key::VcpusPerCore)?,
            (Thing::Vcpu, Thing::Core) => Decimal::ONE,
            (one, other) if one == other => Decimal::ONE,
            _ => return None,
        };
        let month = self.amount(Key::Month).filter(|_| own.period != other.period);
        Some(own.in_base_units(month.map_or(Seconds::MONTH, Seconds), vcpus_per_core))
    }
}

/// `rose 20% from $0.05 per vCPU-hour to $0.06 per vCPU-hour`.
pub(crate) fn movement(was: &Side<'_>, is: &Side<'_>) -> String {
    let to = is.fact.describe();
    let Some((old, new, from)) = in_one_unit(was, is) else {
        return format!("changed from {} to {to}", was.fact.describe());
    };
    let by = (new - old).abs().checked_div(old).and_then(|ratio| ratio.checked_mul(Decimal::ONE_HUNDRED));
    let by = by.map(|percent| format!(" {}%", percent.round_dp(1).normalize())).unwrap_or_default();
    format!("{}{by} from {from} to {to}", if new > old { "rose" } else { "fell" })
}

/// `is $0.06 per vCPU-hour, against $0.05 per vCPU-hour`, which does not say that one followed the other.
pub(crate) fn contrast(other: &Side<'_>, is: &Side<'_>) -> String {
    let against = in_one_unit(other, is).map_or_else(|| other.fact.describe(), |(.., words)| words);
    format!("is {}, against {against}", is.fact.describe())
}

/// Both sizes, and the first in words, in the unit of the second. `None` unless one is larger.
fn in_one_unit(was: &Side<'_>, is: &Side<'_>) -> Option<(Decimal, Decimal, String)> {
    let units = |old, new| was.base_units(old, new).zip(is.base_units(new, old));
    let sizes = match (was.fact.known()?, is.fact.known()?) {
        (Value::Support(_) | Value::Unlimited, _) | (_, Value::Support(_) | Value::Unlimited) => return None,
        (
            Value::Rate(old @ Rate { per: Some(old_per), .. }),
            Value::Rate(new @ Rate { per: Some(per), .. }),
        ) => {
            let (old_units, units) = units(old_per, per)?;
            let price = old.price.0.checked_mul(units)?.checked_div(old_units)?;
            let words = match old_units == units {
                true => old.to_string(),
                false => rounded(price, |price| format!("{} per {per}", Usd(price).exact())),
            };
            (price, new.price.0, words)
        }
        (Value::Quantity(old), Value::Quantity(new)) => {
            let (old_units, units) = units(old, new)?;
            let text = new.to_string();
            let (count, unit) = split_number(&text).unwrap_or((Decimal::ONE, &text));
            let old_count = old_units.checked_mul(count).and_then(|product| product.checked_div(units));
            let in_words = |count| format!("{} {}", grouped(count), unit.trim()).trim_end().to_owned();
            (old_units, units, old_count.map_or_else(|| old.to_string(), |count| rounded(count, in_words)))
        }
        (Value::Pace(old), Value::Pace(new)) if old.window != new.window => {
            let count = Decimal::from(old.count).checked_mul(new.window.0)?.checked_div(old.window.0)?;
            let text = new.to_string();
            let (_, window) = text.split_once('/')?;
            (count, new.count.into(), rounded(count, |count| format!("{}/{window}", grouped(count))))
        }
        (old, new) => (old.amount()?, new.amount()?, was.fact.describe()),
    };
    (sizes.0 != sizes.1).then_some(sizes)
}

fn rounded(exact: Decimal, in_words: impl Fn(Decimal) -> String) -> String {
    let shown = if exact.is_integer() { exact } else { exact.round_sf(SIGNIFICANT_DIGITS).unwrap_or(exact) };
    format!("{}{}", if shown == exact { "" } else { "about " }, in_words(shown.normalize()))
}
