//! The summary of `forecast`.

use sanderling_advisor::{
    CheckStatus, Knowledge, forecast,
    forecasts::{Fit, Forecast, ForecastOption, WorkloadForecast},
    query::Day,
};
use sanderling_catalog::list;

use super::{
    Baseline, Summary,
    cost::{Cost, Period},
    difference::{Run, Runs, Standing, edits},
};
use crate::{
    failure::Result,
    forecasting::{Traces, read_query},
    text::revision,
};

const ROWS: usize = 3;

pub fn of_forecast(now: &Forecast, baseline: Option<Baseline>, knowledge: Knowledge<'_>) -> Result<Summary> {
    let mut summary = match baseline.map(Baseline::forecast).transpose()? {
        None => Summary { lead: now.headline.clone(), table: top_rows(now), ..Summary::default() },
        Some(saved) => against(&saved, now, knowledge),
    };
    summary.paragraphs.extend(now.reasons.iter().chain([&now.confidence]).cloned());
    summary.footer = format!("{}. As of {}, from {}.", span(now), now.as_of, revision(&now.catalog));
    Ok(summary)
}

fn span(forecast: &Forecast) -> String {
    format!("{} to {}", forecast.start.name(), forecast.end.name())
}

fn top_rows(forecast: &Forecast) -> Vec<[String; 4]> {
    let rows = forecast.options.iter().zip(1..=ROWS).map(|(option, rank)| {
        [rank.to_string(), option.label.clone(), option.figure().shown(), option.fit.label().to_owned()]
    });
    [["", "Option", "In all", "Verdict"].map(str::to_owned)].into_iter().chain(rows).collect()
}

fn against(saved: &Forecast, now: &Forecast, knowledge: Knowledge<'_>) -> Summary {
    let months = now.workloads.first().map_or(0, |one| one.months.len());
    let is_same_span = (saved.start, saved.end) == (now.start, now.end);
    let mut edits = edits(&saved.query, &now.query);
    for (was, is) in saved.workloads.iter().zip(&now.workloads) {
        if was.name == is.name
            && was.trace.is_some()
            && (was.load.sessions, was.load.hours) != (is.load.sessions, is.load.hours)
        {
            edits.push(format!("the trace of {} was {}", was.name, was.load.summary));
        }
    }
    let runs = Runs {
        saved: run(saved),
        saved_on: saved.as_of,
        restated: is_same_span.then(|| restate(saved, now, knowledge)).flatten(),
        now: run(now),
        edits,
        period: Period::Forecast(months),
        advice: now.headline.clone(),
    };
    let names_otherwise = |is: &WorkloadForecast| {
        saved
            .workloads
            .iter()
            .any(|was| was.name == is.name && was.incumbent.is_some() != is.incumbent.is_some())
    };
    let is_rebased = now.workloads.iter().any(names_otherwise) && runs.saved.place != runs.now.place;
    let mut summary = runs.summary();
    if is_rebased {
        summary.without_difference(
            "Only one of the two runs names a workload's incumbent, so their totals cannot be compared."
                .to_owned(),
        );
    }
    if !is_same_span {
        summary.without_difference(format!(
            "The saved run is of {} and this is of {}, so their totals cannot be compared.",
            span(saved),
            span(now)
        ));
    }
    summary
}

fn restate(saved: &Forecast, now: &Forecast, knowledge: Knowledge<'_>) -> Option<Run> {
    if saved.workloads.iter().any(|workload| workload.trace.is_some()) {
        return ((saved.as_of, &saved.catalog.digest) == (now.as_of, &now.catalog.digest))
            .then(|| run(saved));
    }
    let query =
        read_query(saved.query.to_string().as_bytes(), Some(Day(now.as_of)), knowledge.catalog()).ok()?;
    forecast(knowledge, &query, &Traces::new()).ok().as_ref().map(run)
}

fn run(forecast: &Forecast) -> Run {
    let Some(option) = forecast.staying() else {
        return Run::nowhere();
    };
    Run {
        label: option.label.clone(),
        place: list(&Vec::from_iter(option.accounts.iter().map(|account| &account.name)), "and"),
        cost: can_run(option).then(|| Cost::new(option.amounts(), option.figure().shown())),
        shortfalls: shortfalls(option),
        standing: match option.fit {
            Fit::Meets => Standing::Meets,
            Fit::Unproven | Fit::Outgrown => Standing::Unproven,
            Fit::Fails => Standing::Fails,
        },
    }
}

/// Failed ones first.
fn shortfalls(option: &ForecastOption) -> Vec<String> {
    let of = |status| option.checks().filter(move |check| check.status == status);
    of(CheckStatus::Failed).chain(of(CheckStatus::Unproven)).map(|check| check.shortfall()).collect()
}

/// Where more than a budget fails, the months are priced on plans that cannot do the work.
fn can_run(option: &ForecastOption) -> bool {
    let mut failed = option.checks().filter(|check| check.status == CheckStatus::Failed).peekable();
    option.fit != Fit::Fails || (failed.peek().is_some() && failed.all(|check| check.requirement == "budget"))
}
