//! What a feature that is offered may still depend on: an add-on, or doing without another feature.

use sanderling_catalog::{Claim, Key, Pair, Support, Value};

use super::{CheckStatus, Checker, Detail, Finding, Terms};

impl<'a> Checker<'_, 'a> {
    /// Worsens each finding whose feature has such a condition. `required` is given when these are preferences.
    ///
    /// Of two features that exclude each other the later one gives way, so a preference never fails a requirement.
    pub(super) fn check_conditions(&mut self, required: Option<&[Finding<'a>]>) {
        for position in 0..self.findings.len() {
            let finding = self.findings[position];
            let Detail::Support(key) = finding.detail else { continue };
            let earlier = self.findings[..position].iter();
            // A preference that is not met earns nothing, so it is not taken to be in use.
            let earlier = earlier.filter(|other| required.is_none() || other.status == CheckStatus::Met);
            let in_use = required.unwrap_or_default().iter().chain(earlier).filter_map(feature_of);
            let clashes = in_use.filter_map(|other| self.clash(key, other));
            let unpaid = self.configuration.missing_add_on(key);
            let unpaid = unpaid.map(|add_on| (CheckStatus::Failed, Terms::NeedsAddOn(key, add_on)));
            if let Some((status, terms)) = unpaid.into_iter().chain(clashes).max_by_key(|&(status, _)| status)
                && status >= finding.status
                && finding.status != CheckStatus::Failed
            {
                self.findings[position] = Finding { status, detail: Detail::Terms(terms), ..finding };
            }
        }
    }

    /// `None` unless the catalog casts doubt on using the two at once.
    fn clash(&self, key: Key, other: Key) -> Option<(CheckStatus, Terms<'a>)> {
        let is_this_pair = |pair: &&Pair| pair.keys == [key.min(other), key.max(other)];
        let pair = self.configuration.offering.pairs.iter().find(is_this_pair)?;
        let works = pair.works.resolve(self.configuration.setting);
        let is_accepted = |value: &Value| {
            value.is_yes() && (*value != Value::Support(Support::Preview) || self.accepts_previews())
        };
        if !works.is_addressed() || works.agree(is_accepted) == Some(true) {
            return None;
        }
        let is_recent =
            |claim: &Claim| self.inputs.query.evidence.is_recent_enough(claim.date(), self.inputs.day);
        let is_ruled_out = works.is_no() && works.survivors().any(is_recent);
        let status = if is_ruled_out { CheckStatus::Failed } else { CheckStatus::Unproven };
        Some((status, Terms::Together { key, other, pair }))
    }
}

/// The feature that a finding is about, unless it cannot be had.
fn feature_of(finding: &Finding<'_>) -> Option<Key> {
    match finding.detail {
        _ if finding.status == CheckStatus::Failed => None,
        Detail::Support(key) | Detail::Terms(Terms::Together { key, .. }) => Some(key),
        _ => None,
    }
}
