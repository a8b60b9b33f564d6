//! A forecast as a decision. It has the envelope of any record, and its choice is the forecast's first option.

mod actuals;
mod commitment;
mod coverage;
mod figures;
mod file;
mod metering;
mod overrun;
mod recheck;
mod scope;
mod summary;

use std::collections::{BTreeMap, BTreeSet};

pub use actuals::{Actual, Comparison, MonthCompared, Totals};
use chrono::{DateTime, NaiveDate, Utc};
pub use commitment::Commitment;
pub(crate) use figures::differences;
use indexmap::IndexMap;
pub(crate) use recheck::recheck;
use rust_decimal::Decimal;
use sanderling_advisor::{
    CheckStatus, ForecastQuery, Library, Trace, forecast,
    forecasts::{Account, Figure, Forecast, ForecastOption},
    query::forecast::{MOST_WORKLOADS, Month},
};
use sanderling_catalog::{
    Catalog, diff,
    document::{Problem, same_key},
    list,
    units::Usd,
};
use schemars::JsonSchema;
pub use scope::{StoredUsage, Wanted};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Error, Inputs, Overview, Record, Usage, bounds,
    format::FORECAST_FORMAT,
    frozen_trace::FrozenTrace,
    inputs::{keep_used_overlays, without_folders},
    jobs::Speeds,
    overlays::Withheld,
    record::thaw,
};

type Traces = IndexMap<String, Trace>;

/// What a decision on a forecast chose.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "DecisionForecast")]
pub struct Chosen {
    pub start: Month,
    /// The last month.
    pub end: Month,
    /// The offering of each workload.
    pub assignment: IndexMap<String, String>,
    /// The ids of the offers that it takes.
    pub offers: Vec<String>,
    /// Of all its months, in words.
    pub total: String,
    /// Of its offerings, as a phrase.
    #[serde(skip)]
    pub(crate) names: String,
}

impl Record {
    /// Works the forecast out and freezes it all. `traces` holds the sessions of each workload that has a `trace`.
    pub fn of_forecast(
        inputs: Inputs<'_>,
        query: &ForecastQuery,
        traces: &Traces,
        note: Option<&str>,
        saved_at: DateTime<Utc>,
    ) -> Result<Self, Error> {
        let mut record = Self::blank(inputs, query.title.as_deref(), note, saved_at)?;
        (record.format, record.query) = (FORECAST_FORMAT, file::without_file_names(query.written.clone()));
        let mut packed = 0;
        for workload in &query.workloads {
            let Some(trace) = traces.get(&workload.name) else { continue };
            let frozen = FrozenTrace::of(Usage { trace, flags: &[] })
                .map_err(|problem| workload.blame(problem.under("trace")))?;
            packed += frozen.packed_bytes();
            record.traces.insert(workload.name.clone(), json!(frozen));
        }
        // From the frozen copies, exactly as `verify` will.
        let traces = record.read_traces()?;
        let workloads = Vec::from_iter(query.workloads.iter().map(|workload| &*workload.name));
        let offers = Vec::from_iter(query.offers.iter().map(|offer| &*offer.id));
        let written = file::in_order(record.query.clone(), &workloads, &offers);
        let work_out = |library: &Library| work_out(&written, library, inputs.today, &traces);

        let mut files = without_folders(inputs.files);
        let said = |library: &Library| work_out(library).map(substance);
        let whole = keep_used_overlays(&mut files, inputs, said)?;
        let library = record.freeze(&files, inputs, said)?;
        let saved = Forecast { query: record.query.clone(), ..work_out(&library)? };
        let Some(first) = saved.options.first().filter(|_| saved.is_advice) else {
            let why = format!("no option fits, so there is nothing to decide on. {}", saved.headline);
            return Err(Problem::new(why).into());
        };
        record.chosen = offerings_of(first);
        let catalog = library.on(record.day).catalog();
        let read = file::read(&written, catalog, record.day)?;
        let speeds = Speeds::of_forecast(library.on(record.day), &read, &traces, &first.assignment);
        record.speeds = speeds.iter().map(|speeds| json!(speeds)).collect();
        record.private_terms = record.private_terms_of(&saved).into_iter().map(|(id, _)| id).collect();
        let left_out = whole.iter().flat_map(|whole| diff::changes(catalog, whole, record.day));
        record.withheld = Withheld::by_offering(left_out.filter(|change| record.chose(&change.offering)));
        record.answer = json!(saved);
        record.seal((packed > 0).then_some(packed))
    }

    pub fn is_forecast(&self) -> bool {
        self.format == FORECAST_FORMAT
    }

    /// The saved forecast in this release's types, which must fit it as they must an answer.
    pub fn read_forecast(&self) -> Result<Forecast, Error> {
        let saved: Forecast = self.read_saved()?;
        if saved.options.first().is_none_or(|first| offerings_of(first) != self.chosen) {
            return Err(Problem::new(format!("the saved forecast does not advise `{}`", self.chosen)).into());
        }
        check_accounts(&saved.options[0].accounts)?;
        Ok(saved)
    }

    /// Its workloads times its months. `None` if it cannot be worked out from this catalog.
    pub(crate) fn workload_months(&self, catalog: &Catalog) -> Option<u64> {
        let query = file::read(&self.written(&self.read_forecast().ok()?), catalog, self.day).ok()?;
        Some((query.workloads.len() * query.horizon.months) as u64)
    }

    /// The limits on a frozen trace hold for all of them together.
    fn read_traces(&self) -> Result<Traces, Error> {
        if let Some(sessions) = self.frozen_sessions() {
            bounds::check_count(usize::try_from(sessions).unwrap_or(usize::MAX))
                .map_err(|problem| problem.under("traces"))?;
        }
        self.traces.iter().map(|(name, frozen)| Ok((name.clone(), thaw(frozen)?))).collect()
    }

    /// The file, with its workloads and offers in the order that the forecast had them.
    fn written(&self, saved: &Forecast) -> Value {
        let workloads = Vec::from_iter(saved.workloads.iter().map(|workload| &*workload.name));
        let offers = Vec::from_iter(saved.offers.iter().map(|offer| &*offer.id));
        file::in_order(self.query.clone(), &workloads, &offers)
    }

    /// This release's forecast from the frozen inputs alone.
    pub(crate) fn recompute_forecast(&self, saved: &Forecast, library: &Library) -> Result<Forecast, Error> {
        let computed = work_out(&self.written(saved), library, self.day, &self.read_traces()?)?;
        Ok(Forecast { query: self.query.clone(), ..computed })
    }

    /// The file as it can be asked today, of a catalog that has the chosen offerings.
    fn forecast_today(&self, saved: &Forecast, catalog: &Catalog) -> Result<ForecastQuery, Error> {
        Ok(file::read(&file::for_today(self.written(saved), catalog), catalog, self.day)?)
    }

    /// The id and name of each offering that it has an offer from, or an overlay's terms for, by id.
    fn private_terms_of(&self, saved: &Forecast) -> BTreeSet<(String, String)> {
        let accounts = saved.options.iter().flat_map(|option| &option.accounts);
        let offers = saved.offers.iter().map(|offer| (&offer.offering, &offer.name));
        let names: BTreeMap<_, _> =
            accounts.map(|account| (&account.offering, &account.name)).chain(offers.clone()).collect();
        let named = |section: String| {
            let known = names.iter().find(|(id, _)| same_key(id, &section));
            known
                .map_or_else(|| (section.clone(), section.clone()), |(&id, &name)| (id.clone(), name.clone()))
        };
        let of_overlays = self.overlay_sections().into_iter().map(named);
        of_overlays.chain(offers.map(|(id, name)| (id.clone(), name.clone()))).collect()
    }
}

impl Overview {
    /// `saved` is from [`Record::read_forecast`].
    pub(crate) fn of_forecast(record: &Record, saved: &Forecast) -> Self {
        let first = &saved.options[0];
        let private = record.private_terms_of(saved);
        Self {
            title: saved.title.clone(),
            name: first.label.clone(),
            rank: 1,
            unproven: unproven(first),
            monthly: mean_month(first),
            forecast: Some(Chosen {
                start: saved.start,
                end: saved.end,
                assignment: first.assignment.clone(),
                offers: first.offers.clone(),
                total: first.figure().shown(),
                names: list(&Vec::from_iter(first.accounts.iter().map(|account| &account.name)), "and"),
            }),
            ..Self::of_envelope(record, private.iter().map(|(id, name)| (&**id, &**name)))
        }
    }
}

fn work_out(written: &Value, library: &Library, day: NaiveDate, traces: &Traces) -> Result<Forecast, Error> {
    let knowledge = library.on(day);
    Ok(forecast(knowledge, &file::read(written, knowledge.catalog(), day)?, traces)?)
}

/// Usage is read for each account, so a record from elsewhere may have no more than a forecast can.
fn check_accounts(accounts: &[Account]) -> Result<(), Problem> {
    let placed: usize = accounts.iter().map(|account| account.workloads.len()).sum();
    if accounts.len().max(placed) > MOST_WORKLOADS {
        return Err(Problem::new(format!(
            "the saved option has more than {MOST_WORKLOADS} accounts or workloads"
        )));
    }
    let mut seen = BTreeSet::new();
    match accounts.iter().find(|account| !seen.insert(&account.offering)) {
        Some(again) => {
            Err(Problem::new(format!("the saved option has two accounts at `{}`", again.offering)))
        }
        None => Ok(()),
    }
}

/// What a forecast says, apart from which files it came from.
fn substance(forecast: Forecast) -> Value {
    let mut said = json!(forecast);
    (said["catalog"], said["sources"]) = (Value::Null, Value::Null);
    said
}

/// As a record's `chosen` has them.
fn offerings_of(option: &ForecastOption) -> String {
    Vec::from_iter(option.accounts.iter().map(|account| &*account.offering)).join("+")
}

fn mean_month(option: &ForecastOption) -> String {
    let amount = Usd(option.amount.0 / Decimal::from(option.months.len().max(1)));
    Figure { total: option.total.map(|_| amount), amount }.shown()
}

fn unproven(option: &ForecastOption) -> Vec<String> {
    let checks = option.checks();
    let open = checks.filter(|check| check.status == CheckStatus::Unproven);
    BTreeSet::from_iter(open.map(|check| check.requirement.clone())).into_iter().collect()
}
