//! Which of a forecast's workloads some real usage is of.

use std::collections::BTreeSet;

use chrono::NaiveDate;
use sanderling_advisor::Trace;
use sanderling_advisor::forecasts::{Account, Forecast};
use sanderling_catalog::{
    document::{Problem, same_key},
    list, suggestion,
};

use super::{Actual, file};
use crate::{Error, Record};

/// A target whose usage has been pulled.
pub struct StoredUsage {
    pub target: String,
    pub offering: String,
}

/// The stored usage to compare a forecast with.
#[derive(Default)]
pub struct Wanted {
    /// Each target, with the workloads that it is of.
    pub targets: Vec<(String, Vec<String>)>,
    /// Why some other is not compared.
    pub notes: Vec<String>,
}

impl Record {
    /// For each account: the targets that its workloads name as their `trace`, or else the only one at its offering.
    pub fn usage_wanted(&self, stored: &[StoredUsage], today: NaiveDate) -> Result<Wanted, Error> {
        let (saved, mut wanted) = (self.read_forecast()?, Wanted::default());
        if today < saved.start.first_day() {
            return Ok(wanted);
        }
        for account in &saved.options[0].accounts {
            // The trace of a workload that has moved is of the account that it left.
            let own_target = |name: &String| {
                let target = file::target_of(&self.query, name)?;
                let source = stored.iter().find(|source| source.target == target)?;
                let mut stays =
                    saved.workloads.iter().filter(|one| one.name == *name).flat_map(|one| &one.incumbent);
                (source.offering == account.offering || stays.any(|own| *own == account.offering))
                    .then_some(target)
            };
            let named = Vec::from_iter(account.workloads.iter().map(own_target));
            let mut targets = BTreeSet::from_iter(named.iter().flatten());
            if targets.is_empty() {
                let there = stored.iter().filter(|source| source.offering == account.offering);
                targets.extend(there.map(|source| &source.target));
            }
            if targets.len() > 1 && named.contains(&None) {
                let names = Vec::from_iter(targets.iter().map(|target| format!("{}{target}", Trace::STORED)));
                wanted.notes.push(format!(
                    "The usage at {} is not compared, as it could be {}. Name one as the trace.",
                    account.name,
                    list(&names, "or")
                ));
                continue;
            }
            for &target in &targets {
                let own = account.workloads.iter().zip(&named);
                let own = own.filter(|(_, named)| targets.len() == 1 || named.as_ref() == Some(target));
                wanted.targets.push((target.clone(), own.map(|(name, _)| name.clone()).collect()));
            }
        }
        Ok(wanted)
    }
}

/// The account that the usage is at, and those of its workloads that it is of.
pub fn of<'a>(saved: &'a Forecast, actual: &Actual) -> Result<(&'a Account, Vec<&'a str>), Problem> {
    let accounts = &saved.options[0].accounts;
    let known = Vec::from_iter(saved.workloads.iter().map(|workload| &*workload.name));
    let fault = |message: String| Problem::new(message).under("workload");
    if actual.workloads.is_empty() {
        let is_its_account = |account: &&Account| {
            known.len() == 1
                || (actual.target.is_some() && actual.offering.as_ref() == Some(&account.offering))
        };
        let account = accounts.iter().find(is_its_account).ok_or_else(|| {
            fault(format!(
                "name each workload that this usage is of; the forecast has {}",
                list(&known, "and")
            ))
        })?;
        return Ok((account, account.workloads.iter().map(String::as_str).collect()));
    }
    let is_named = |name: &str| actual.workloads.iter().any(|given| same_key(given, name));
    if let Some(given) = actual.workloads.iter().find(|given| !known.iter().any(|name| same_key(name, given)))
    {
        return Err(fault(format!("the forecast has no workload `{given}`; {}", suggestion(given, &known))));
    }
    let mut theirs = accounts.iter().filter(|account| account.workloads.iter().any(|name| is_named(name)));
    match (theirs.next(), theirs.next()) {
        (Some(account), None) => Ok((
            account,
            account.workloads.iter().map(String::as_str).filter(|name| is_named(name)).collect(),
        )),
        _ => Err(fault("these are not at one offering; give the usage of each account by itself".to_owned())),
    }
}
