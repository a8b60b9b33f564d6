//! Reads `NAME[@VERSION][/STEP]`, for a query's job and for `jobs` alike.

use sanderling_catalog::{fold, same_spelling};

/// A job and its step as they are stored, however they were typed.
pub struct JobName<'t, 'a> {
    pub job: &'a str,
    pub step: Option<&'a str>,
    /// Its first characters.
    version: Option<&'t str>,
}

impl<'t, 'a> JobName<'t, 'a> {
    /// `known` holds each job's name with its steps. A job may be there several times.
    pub fn read(typed: &'t str, known: &[(&'a str, Vec<&'a str>)]) -> Option<Self> {
        let (name, rest) = typed.split_once('@').map_or((typed, None), |(name, rest)| (name, Some(rest)));
        let (version, step) = rest.and_then(|rest| rest.split_once('/')).unzip();
        let (version, spelt) = (version.or(rest), fold(name) + &fold(step.unwrap_or_default()));

        // Two names may differ in nothing but their punctuation.
        let whole = || known.iter().map(|(job, _)| *job).filter(|_| step.is_none());
        let exact = whole().find(|job| *job == name);
        if let Some(job) = exact.or_else(|| whole().find(|job| fold(job) == spelt)) {
            return Some(Self { job, version, step: None });
        }
        known.iter().find_map(|(job, steps)| {
            let rest = spelt.strip_prefix(&fold(job))?;
            let step = steps.iter().find(|step| same_spelling(step, rest))?;
            Some(Self { job, version, step: Some(step) })
        })
    }

    pub fn admits(&self, job: &str, version: &str) -> bool {
        job == self.job && self.version.is_none_or(|start| version.starts_with(&start.to_lowercase()))
    }
}
