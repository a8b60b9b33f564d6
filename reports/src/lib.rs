//! Turns an answer into a document that a buyer can read, print or recalculate.
//!
//! A [`Report`] is worked out once, as plain text, from a query ([`Report::new`], [`Report::comparison`]) or
//! from a saved answer ([`Report::of_answer`]). [`Report::render`] then adds one [`Format`]'s syntax and
//! escaping, using [`Templates`] for HTML and Markdown. An [`AuditReport`] is the same for an audit, and a
//! [`ForecastReport`] for a forecast.
//!
//! This crate knows nothing of the database, the network or the clock. Its Rust types are internal to
//! Sanderling, and may change in any release.

mod advised;
mod audit;
mod charts;
mod error;
mod escape;
mod flat;
mod forecast;
mod format;
mod job;
mod label;
mod own;
mod reading;
mod report;
mod sections;
mod sources;
mod templates;
mod text;
mod view;
mod workbook;

pub use audit::AuditReport;
pub use error::Error;
pub use forecast::ForecastReport;
pub use format::Format;
pub use report::Report;
pub use templates::Templates;

/// What the `sanderling` program's pages and terminal output have in common with reports.
pub mod shared {
    pub use crate::{
        advised::{Advised, advises_the_first, ranked, remarks, roles, unranked_bill_today, yearly_saving},
        audit::words as audit_words,
        charts::{cost_against_latency, cost_against_run_time, cost_by_component},
        escape::{escape_markdown, safe_link, visible},
        forecast::budget::budget_periods,
        job::{JobTable, Measured, a_run, cost_a_run, time_a_run},
        label::{label, prose},
        own::{has_own_prices, setting_of},
        reading::{
            concern_labels, idle_and_free, incumbent_advice, is_lump_sum, is_range, is_volume_assumed,
            left_out, median, needs, other_classes, other_runtime, outweighed, rank, reasons, start,
            to_confirm, why_a_range,
        },
        sources::{credit, timed_when},
        templates::{STYLE, html_registry},
        text::{
            counted, finding, marked, millis, money, quantity, requirement_label, round_range, sentence,
            term, topic_heading, yearly,
        },
        view::Mark,
    };
}
