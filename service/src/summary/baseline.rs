//! The saved run that `--baseline` names.

use chrono::NaiveDate;
use sanderling_advisor::{Amounts, Answer, forecasts::Forecast};
use sanderling_catalog::document::{self, Problem};
use sanderling_decisions::Record;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use crate::{
    deciding::Named,
    failure::{Failure, Result},
    globals::Globals,
};

pub struct Baseline {
    name: String,
    run: SavedRun,
}

enum SavedRun {
    /// With the chosen offering, if it is a decision's.
    Answer(Box<Answer>, Option<String>),
    Forecast(Box<Forecast>),
    Recheck(Box<SavedRecheck>),
}

/// What a summary needs of the JSON of `decision recheck`.
#[derive(Deserialize)]
pub struct SavedRecheck {
    pub id: String,
    pub name: String,
    pub checked_on: NaiveDate,
    pub status: String,
    pub monthly_now: Option<String>,
    pub total_now: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub cost_now: Option<Amounts>,
    pub forecast: Option<IgnoredAny>,
}

impl Baseline {
    pub async fn read(name: &str, globals: &Globals) -> Result<Self> {
        let found = Named::from(name.to_owned()).find(globals).await?;
        let run =
            read(&found.bytes).map_err(|failure| failure.map_problems(|why| why.in_file(flag(name))))?;
        Ok(Self { name: name.to_owned(), run })
    }

    pub(super) fn answer(self) -> Result<(Answer, Option<String>)> {
        match self.run {
            SavedRun::Answer(answer, chosen) => Ok((*answer, chosen)),
            _ => Err(self.is_not_of("recommend")),
        }
    }

    pub(super) fn forecast(self) -> Result<Forecast> {
        match self.run {
            SavedRun::Forecast(forecast) => Ok(*forecast),
            _ => Err(self.is_not_of("forecast")),
        }
    }

    pub(super) fn recheck(self, is_of_forecast: bool) -> Result<SavedRecheck> {
        match self.run {
            SavedRun::Recheck(recheck) if recheck.forecast.is_some() == is_of_forecast => Ok(*recheck),
            SavedRun::Recheck(_) => {
                let why = "one of the two decisions is on a forecast and the other on a month, so they cannot be compared";
                Err(Problem::new(why).in_file(flag(&self.name)).into())
            }
            _ => Err(self.is_not_of("decision recheck")),
        }
    }

    fn is_not_of(&self, command: &str) -> Failure {
        let what = match self.run {
            SavedRun::Answer(..) => "an answer",
            SavedRun::Forecast(_) => "a forecast",
            SavedRun::Recheck(_) => "a recheck",
        };
        let why = format!("this holds {what}; save a run with `sanderling {command} ... --format json`");
        Problem::new(why).in_file(flag(&self.name)).into()
    }
}

fn flag(name: &str) -> String {
    format!("--baseline {name}")
}

fn read(bytes: &[u8]) -> Result<SavedRun> {
    const HOW: &str = "give what the command prints with --format json, or a decision";
    let text = document::decode(bytes)?;
    if text.trim().is_empty() {
        return Err(Failure::bad_input(format!("it is empty; {HOW}")));
    }
    let json: Value = serde_json::from_str(&text)
        .map_err(|cause| Failure::bad_input(format!("it is not JSON ({cause}); {HOW}")))?;
    let has = |key: &str| json.get(key).is_some();
    let run = if has("ranked_count") {
        return Err(Failure::bad_input(format!("it is from --brief, which leaves out too much; {HOW}")));
    } else if has("ranked") {
        serde_json::from_value(json).map(|answer| SavedRun::Answer(answer, None))
    } else if has("options") {
        serde_json::from_value(json).map(SavedRun::Forecast)
    } else if has("checked_on") {
        serde_json::from_value(json).map(SavedRun::Recheck)
    } else if has("digest") && has("format") {
        // An edited record is bad input here, and not a check that fails.
        return of_decision(bytes).map_err(|cause| Failure::bad_input(cause.to_string()));
    } else {
        return Err(Failure::bad_input(format!("it is not a saved run; {HOW}")));
    };
    run.map_err(|cause| Failure::bad_input(format!("it is not a whole saved run ({cause}); {HOW}")))
}

fn of_decision(bytes: &[u8]) -> Result<SavedRun, sanderling_decisions::Error> {
    let record = Record::read(bytes)?;
    Ok(if record.is_forecast() {
        SavedRun::Forecast(record.read_forecast()?.into())
    } else {
        SavedRun::Answer(record.read_answer()?.into(), Some(record.overview()?.chosen))
    })
}
