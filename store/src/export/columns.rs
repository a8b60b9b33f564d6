//! The columns of an export, the same in both formats.

use chrono::SecondsFormat;
use polars_arrow::array::{ArrayRef, BooleanArray, Float64Array, Int64Array, Utf8ViewArray};
use sanderling_probes::{Phase, Sample};
use serde::Serialize;

use crate::values::signed;

pub(super) struct Column {
    pub name: String,
    value: Value,
}

enum Value {
    Text(fn(&Sample) -> Option<String>),
    Whole(fn(&Sample) -> Option<i64>),
    Float(fn(&Sample) -> Option<f64>),
    Flag(fn(&Sample) -> bool),
    Timing(Phase),
}

pub(super) fn all() -> Vec<Column> {
    use Value::{Flag, Float, Text, Timing, Whole};
    let fixed = [
        ("id", Text(|s| Some(s.id.clone()))),
        ("run", Text(|s| Some(s.run.clone()))),
        ("started_at", Text(|s| Some(s.started_at.to_rfc3339_opts(SecondsFormat::Millis, true)))),
        ("offering", Text(|s| Some(s.offering.clone()))),
        ("runtime", Text(|s| s.runtime.clone())),
        ("suite", Text(|s| Some(s.suite.to_string()))),
        ("mode", Text(|s| Some(s.mode.to_string()))),
        ("concurrency", Whole(|s| Some(s.concurrency.into()))),
        ("publisher", Text(|s| s.publisher.clone())),
        ("source", Text(|s| s.source.clone())),
        ("vantage", Text(|s| Some(s.vantage.clone()))),
        ("region", Text(|s| s.placement.region.clone())),
        ("image", Text(|s| s.placement.image.clone())),
        ("vcpu", Float(|s| s.placement.size.vcpu)),
        ("memory_mib", Whole(|s| s.placement.size.memory_mib.map(signed))),
        // A publisher does not record it.
        ("connection", Text(|s| s.publisher.is_none().then(|| s.placement.connection.as_str().into()))),
        ("via", Text(|s| s.via.clone())),
        ("probe_version", Text(|s| Some(s.probe_version.clone()))),
        ("model", Text(|s| s.model.clone())),
        ("input_tokens", Whole(|s| s.model.as_ref().map(|_| signed(s.tokens.input)))),
        ("output_tokens", Whole(|s| s.model.as_ref().map(|_| signed(s.tokens.output)))),
        ("ok", Flag(|s| s.ok)),
        ("blame", Text(|s| Some(s.blame?.as_str().into()))),
        ("error_phase", Text(|s| Some(s.error.as_ref()?.phase?.to_string()))),
        ("error_kind", Text(|s| Some(s.error.as_ref()?.kind?.as_str().into()))),
        ("error", Text(|s| Some(s.error.as_ref()?.message.clone()))),
        ("resumed_from", Text(|s| Some(s.resumed_from?.as_str().into()))),
        ("unsupported", Text(|s| json_list(&s.unsupported))),
        ("findings", Text(|s| json_list(&s.findings))),
        ("tti_ms", Float(|s| s.tti_ms)),
        ("stalled_ms", Float(|s| s.stalled_ms)),
    ];
    let timings = Phase::timed().map(|phase| (format!("{phase}_ms").replace('-', "_"), Timing(phase)));
    let fixed = fixed.into_iter().map(|(name, value)| (name.to_owned(), value));
    // Last, so that the columns of earlier releases keep their places.
    let added = [
        ("counts", Flag(Sample::counts)),
        ("job", Text(|s| Some(s.job.as_ref()?.job.clone()))),
        ("job_version", Text(|s| Some(s.job.as_ref()?.version.clone()))),
        ("job_vcpu", Float(|s| s.job.as_ref()?.size.vcpu)),
        ("job_memory_mib", Whole(|s| s.job.as_ref()?.size.memory_mib.map(signed))),
        ("job_ms", Float(|s| s.job.as_ref()?.total_ms)),
        ("job_steps", Text(|s| json_list(&s.job.as_ref()?.steps))),
        // Not what the step printed, which can quote the user's own code and data.
        ("job_failed_step", Text(|s| Some(s.job.as_ref()?.failure.as_ref()?.step.clone()))),
        ("job_exit_code", Whole(|s| s.job.as_ref()?.failure.as_ref()?.exit_code.map(i64::from))),
    ];
    let added = added.map(|(name, value)| (name.to_owned(), value));
    fixed.chain(timings).chain(added).map(|(name, value)| Column { name, value }).collect()
}

fn json_list(items: &[impl Serialize]) -> Option<String> {
    serde_json::to_string(items).ok().filter(|_| !items.is_empty())
}

impl Column {
    pub fn cell(&self, sample: &Sample) -> String {
        match self.value {
            Value::Text(text) => text(sample).map(never_a_formula),
            Value::Whole(whole) => whole(sample).map(|whole| whole.to_string()),
            Value::Float(float) => float(sample).map(|float| float.to_string()),
            Value::Flag(flag) => Some(flag(sample).to_string()),
            Value::Timing(phase) => sample.phases_ms.get(&phase).map(f64::to_string),
        }
        .unwrap_or_default()
    }

    pub fn values(&self, samples: &[Sample]) -> ArrayRef {
        let samples = samples.iter();
        match self.value {
            Value::Text(text) => Utf8ViewArray::from_slice(Vec::from_iter(samples.map(text))).boxed(),
            Value::Whole(whole) => Int64Array::from_iter(samples.map(whole)).boxed(),
            Value::Float(float) => Float64Array::from_iter(samples.map(float)).boxed(),
            Value::Flag(flag) => BooleanArray::from_iter(samples.map(flag).map(Some)).boxed(),
            Value::Timing(phase) => {
                Float64Array::from_iter(samples.map(|s| s.phases_ms.get(&phase).copied())).boxed()
            }
        }
    }
}

/// A spreadsheet runs a cell that starts with one of these, and errors quote the provider.
fn never_a_formula(text: String) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text }
}
