//! Quantities as people type them, held as exact decimals.
//!
//! Each type parses generously, refuses what is ambiguous, and prints a form that parses back to itself.

mod money;
mod number;
mod size;
mod time;

pub use money::Usd;
pub(crate) use number::split_number;
pub use number::{Number, Share, counted, grouped, parse_whole};
pub(crate) use size::bytes_in;
pub use size::{Bytes, GIB, LEAST_GUEST_MEMORY_SHARE, Memory};
pub use time::{Seconds, seconds_in};

as_text!(Number, Share, Bytes, Memory, Seconds);

/// Matches `1500.5` and `1,500.5`.
#[doc(hidden)]
pub const NUMBER_PATTERN: &str = r"[0-9]+(,[0-9]{3})*(\.[0-9]+)?";

text_schema!(Usd as "Money", {
    "description": "US dollars, as an exact decimal",
    "pattern": r"^-?[0-9]+(\.[0-9]+)?$",
    "examples": ["2740.00"],
});
text_schema!(Number as "Quantity", {
    "description": "A plain number. As text it may have commas between thousands",
    "type": ["string", "number"],
    "pattern": format!("^{NUMBER_PATTERN}$"),
    "examples": ["2"],
});
text_schema!(Share as "Share", {
    "description": "A percentage, up to 100%",
    "pattern": r"^(100|[0-9]{1,2}(\.[0-9]+)?)%$",
    "examples": ["15%"],
});
text_schema!(Bytes as "DataSize", {
    "description": "An amount of disk or traffic, with its unit. A GB is 10⁹ bytes",
    "pattern": format!("^{NUMBER_PATTERN} ?(B|kB|KiB|[MGT]i?B)$"),
    "examples": ["10GiB"],
});
text_schema!(Memory as "MemorySize", {
    "description": "An amount of memory, with its unit. A GB is a GiB",
    "pattern": format!("^{NUMBER_PATTERN} ?(B|[KMGT]i?B)$"),
    "examples": ["4GiB"],
});
text_schema!(Seconds as "Duration", {
    "description": "A length of time, with its unit",
    "pattern": format!("^({NUMBER_PATTERN} ?(ms|s|m|min|h|d|days|w|mo|y))+$"),
    "examples": ["10m"],
});
