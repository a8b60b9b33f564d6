//! Which releases' figures this one must reproduce.

use semver::Version;

use crate::{claim_order, figures::Comparison};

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
    explains: claim_order::explains,
}];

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
