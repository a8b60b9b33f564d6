//! Charts as inline SVG, styled by the `.chart` rules of `style.css`.
//!
//! Each function gives markup that is safe to embed, or `None` when there is nothing to draw. Series differ in
//! shape or pattern and are labelled in words, so no chart rests on colour. Each is drawn for a page and for a
//! phone, and the style sheet shows one of the two.

mod amounts;
mod cost;
mod curves;
mod days;
mod labels;
mod latency;
mod months;
mod scale;
mod scatter;
mod svg;

pub use amounts::{AmountBar, Tone, amounts};
pub use cost::cost_by_component;
pub use curves::curves;
pub use days::cost_by_day;
pub use latency::{LatencyRow, latency};
pub use months::{MonthCost, Series, cost_by_month};
pub use scatter::{cost_against_latency, cost_against_run_time};
