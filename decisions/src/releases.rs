//! Which releases' figures this one must reproduce.

use std::collections::BTreeSet;

use sanderling_advisor::{Answer, CheckStatus};
use sanderling_catalog::{Catalog, Key, Kind as FactKind, Offering, State};
use semver::Version;

use crate::figures::{self, Difference, Kind, Value};

pub const ENGINE: &str = env!("CARGO_PKG_VERSION");
const FIRST_RELEASE: Version = Version::new(0, 1, 0);

/// A release that computes some figures differently from the one before it.
pub struct RuleChange {
    pub release: Version,
    /// Follows "Since release N,".
    pub what: &'static str,
    /// Whether the change can account for all the differences. Keep it narrow, since what it accepts exits with 0.
    explains: fn(&Comparison<'_>) -> bool,
}

/// A release that changes a figure adds a row. One that only changes words does not.
static RULE_CHANGES: [RuleChange; 1] = [RuleChange {
    release: Version::new(0, 2, 0),
    what: "the order of claims that disagree decides no status and no bound of a bill",
    explains: only_disputes_differ,
}];

/// A saved answer beside the one that this release computes from the same inputs.
pub struct Comparison<'a> {
    pub catalog: &'a Catalog,
    pub saved: &'a Answer,
    pub computed: &'a Answer,
    pub differences: &'a [Difference],
}

/// `None` for a text that no release writes as its `engine`.
fn release(engine: &str) -> Option<Version> {
    Version::parse(engine).ok().filter(|version| *version >= FIRST_RELEASE && version.build.is_empty())
}

pub fn is_release(engine: &str) -> bool {
    release(engine).is_some()
}

/// True of a release whose rules this one cannot know.
pub fn is_later(engine: &str) -> bool {
    release(engine).zip(release(ENGINE)).is_some_and(|(theirs, ours)| theirs > ours)
}

/// The change since the release `engine` that accounts for the differences, if there is one.
pub fn change_since(engine: &str, comparison: &Comparison<'_>) -> Option<&'static RuleChange> {
    let saved_by = release(engine)?;
    RULE_CHANGES.iter().find(|change| change.release > saved_by && (change.explains)(comparison))
}

/// True if a dispute accounts for each offering whose own figures differ, and the others keep their order.
fn only_disputes_differ(comparison: &Comparison<'_>) -> bool {
    let own = comparison.differences.iter().filter(|difference| difference.kind != Kind::Relative);
    let moved: BTreeSet<&str> = own.map(|difference| &*difference.offering).collect();
    let [saved_order, computed_order] = [comparison.saved, comparison.computed]
        .map(|answer| figures::order(answer).filter(|offering| !moved.contains(offering)));
    !moved.is_empty()
        && moved.iter().all(|offering| dispute_explains(offering, comparison))
        && saved_order.eq(computed_order)
}

fn dispute_explains(id: &str, comparison: &Comparison<'_>) -> bool {
    let Ok(offering) = comparison.catalog.offering(id) else { return false };
    let facts = offering.profile(comparison.computed.as_of).facts;
    let disputed = facts.iter().filter(|fact| fact.cases.iter().any(|case| case.state == State::Disputed));
    // A meter's terms are no keys, and are all amounts.
    let keys: Vec<Option<Key>> =
        disputed.map(|fact| Key::ALL.iter().copied().find(|key| key.name() == fact.key)).collect();
    let has_disputed_amount = keys.iter().any(|key| key.is_none_or(is_amount));
    if !has_disputed_amount && !has_tied_timings(offering) {
        return false;
    }

    let own = || comparison.differences.iter().filter(|difference| difference.offering == id);
    let has = |kind| own().any(|difference| difference.kind == kind);
    let ranked = comparison.computed.ranked.iter().find(|candidate| candidate.offering == id);
    let is_range = ranked.is_some_and(|candidate| candidate.bill.high != Some(candidate.bill.low));
    let is_doubt = own().any(|difference| {
        [&difference.saved, &difference.computed].contains(&&Some(Value::Status(CheckStatus::Unproven)))
    });
    // The sizes on sale decide what is billed. Otherwise a total moves only with the configuration.
    let wants_gpus = comparison.computed.query.workload.gpu.is_some();
    let is_size_disputed =
        keys.contains(&Some(Key::VcpuSizes)) || (wants_gpus && keys.contains(&Some(Key::GpuCounts)));
    (has(Kind::Configuration) && (has_disputed_amount || is_doubt))
        || is_size_disputed
        || (!has(Kind::Total) && (is_doubt || (is_range && has(Kind::Bound))))
}

/// True if two of its published timings may be equally good evidence, which then must agree.
fn has_tied_timings(offering: &Offering) -> bool {
    let standings = offering.latency.iter().map(|run| (run.operation, run.mode, run.date, run.samples));
    standings.collect::<BTreeSet<_>>().len() < offering.latency.len()
}

/// The order of claims never counted for a fact of another kind.
fn is_amount(key: Key) -> bool {
    use FactKind::{Isolation, Place, Status, Support, Text, Words};
    !matches!(key.kind(), Support | Status | Isolation | Place | Text | Words)
}
