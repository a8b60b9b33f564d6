//! Figures and labels, so that every page and format words them alike.

use rust_decimal::{Decimal, dec};
pub use sanderling_advisor::millis;
use sanderling_advisor::{Bill, Check};
pub use sanderling_catalog::units::counted;
use sanderling_catalog::{
    Key, Topic,
    units::{Usd, grouped},
};

/// `$1,234.50`. An amount that would round to nothing keeps its digits.
pub fn money(amount: Usd) -> String {
    if amount.0.abs() >= dec!(0.005) { amount.to_cents().pretty() } else { amount.pretty() }
}

/// `$1,235`, for charts and yearly sums. Under $100 it keeps its cents.
pub fn round_money(amount: Usd) -> String {
    if amount.0 < Decimal::ONE_HUNDRED {
        return money(amount);
    }
    format!("${}", grouped(amount.rounded(0).0))
}

/// A bill's monthly cost in round figures: `$1,380 to $1,420`, `at least $90.00`, `unpriced` or `GPU unpriced`.
pub fn round_range(bill: &Bill) -> String {
    let low = marked(bill, round_money(bill.low));
    match bill.high {
        _ if bill.without_gpu => "GPU unpriced".to_owned(),
        Some(high) if round_money(high) == round_money(bill.low) => low,
        Some(high) => format!("{low} to {}", round_money(high)),
        None if bill.low.0.is_zero() => "unpriced".to_owned(),
        None => format!("at least {low}"),
    }
}

/// One of a bill's figures, called an estimate if it rests on assumed hosts.
pub fn marked(bill: &Bill, figure: String) -> String {
    if bill.hosts_assumed { format!("an estimated {figure}") } else { figure }
}

/// Twelve months in round figures. `None` if nothing is priced, or the GPU is not.
pub fn yearly(bill: &Bill) -> Option<String> {
    let low = marked(bill, year_of(bill.low));
    match bill.high.map(year_of) {
        _ if bill.without_gpu => None,
        Some(high) if high == year_of(bill.low) => Some(low),
        Some(high) => Some(format!("{low} to {high}")),
        None => (!bill.low.0.is_zero()).then(|| format!("at least {low}")),
    }
}

pub fn year_of(month: Usd) -> String {
    round_money(Usd(month.0.saturating_mul(12.into())))
}

/// `33,333.33`, with enough digits to redo a bill's line.
pub fn quantity(amount: Decimal) -> String {
    let rounded = match amount.abs() {
        size if size >= Decimal::ONE_THOUSAND => amount.round_dp(2),
        size if size >= Decimal::ONE => amount.round_dp(4),
        _ => amount.round_sf(4).unwrap_or(amount),
    };
    grouped(rounded.normalize())
}

/// A cell of a table.
pub fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "–".to_owned())
}

/// What was asked, then what is offered.
pub fn finding(check: &Check) -> String {
    format!("{}: {}", check.asked, check.offered)
}

/// One of the catalog's fixed words, as people write it.
pub fn term(word: &str) -> String {
    match word {
        "byoc" => "Your own cloud (BYOC)".to_owned(),
        "machine" => "Raw machine".to_owned(),
        "not-hosted" => "Not hosted".to_owned(),
        word => sentence(word),
    }
}

pub fn topic_heading(topic: Topic) -> &'static str {
    match topic {
        Topic::Product => "Product",
        Topic::Deployment => "Deployment",
        Topic::Compliance => "Compliance",
        Topic::Residency => "Residency",
        Topic::State => "Pausing and state",
        Topic::Features => "Features",
        Topic::Network => "Network",
        Topic::Integration => "Integration",
        Topic::Quotas => "Limits",
        Topic::Sizes => "Sizes",
        Topic::Billing => "Billing terms",
    }
}

/// A short heading for a check's `requirement`: `compliance.soc2` is `SOC 2`.
pub fn requirement_label(requirement: &str) -> String {
    let words = |key: &str| sentence(&key.replace('_', " "));
    match requirement.split_once('.') {
        Some(("compliance" | "features", item)) => Key::ALL
            .iter()
            .find(|key| key.name() == item)
            .map_or_else(|| words(item), |key| sentence(key.label())),
        Some(("residency", item)) => format!("{} in region", words(item)),
        Some((_, item)) => requirement_label(item),
        None => match requirement {
            "vcpu" => "vCPU".to_owned(),
            "keeps" => "Pause keeps state".to_owned(),
            "concurrency" => "Peak load".to_owned(),
            "duration" => "Session length".to_owned(),
            "start" | "resume" | "restore" => format!("{} time", words(requirement)),
            "exec" => "Command time".to_owned(),
            "unarchive" => "Time to restore an archive".to_owned(),
            "arch" => "CPU architecture".to_owned(),
            "cpu_busy" => "CPU busy".to_owned(),
            "gpu" | "os" | "sdk" | "api" | "pty" | "mcp" => requirement.to_uppercase(),
            other => words(other),
        },
    }
}

/// With a capital first, unless the first word has a spelling of its own, as `vCPU` and `gVisor` do.
pub fn sentence(text: &str) -> String {
    let word = text.split(' ').next().unwrap_or_default();
    match word {
        "microvm" => format!("MicroVM{}", &text[word.len()..]),
        "gvisor" => format!("gVisor{}", &text[word.len()..]),
        "vm" => format!("VM{}", &text[word.len()..]),
        _ if word.contains(|c: char| c.is_uppercase() || c.is_numeric()) => text.to_owned(),
        _ => {
            let mut chars = text.chars();
            chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
        }
    }
}
