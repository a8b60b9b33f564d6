//! Two runs side by side. What a change to the question did is told apart from what prices did meanwhile.

use chrono::NaiveDate;
use indexmap::{IndexMap, IndexSet};
use sanderling_reports::shared::label;
use serde_json::Value;

use super::{
    Summary,
    cost::{Cost, Difference, Period},
    first_of,
};

const WIDEST_VALUE: usize = 60;

/// What one run says of the offering or the option that is followed.
#[derive(Clone, PartialEq)]
pub struct Run {
    /// For the table: `E2B (Pro)`, or an option's label.
    pub label: String,
    /// For a sentence: where the work runs.
    pub place: String,
    /// `None` if it cannot do the work.
    pub cost: Option<Cost>,
    pub standing: Standing,
    /// What it fails or has not proved, in sentences.
    pub shortfalls: Vec<String>,
}

/// Better comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Meets,
    Unproven,
    Fails,
}

pub struct Runs {
    pub saved: Run,
    pub saved_on: NaiveDate,
    /// The saved question, asked with what is known now. `None` where that cannot be done, as without its trace.
    pub restated: Option<Run>,
    pub now: Run,
    /// How the question has changed, in words.
    pub edits: Vec<String>,
    pub period: Period,
    /// The headline of the answer as it is now.
    pub advice: String,
}

impl Run {
    /// Of work that nothing can do.
    pub fn nowhere() -> Self {
        let (label, place) = ("Nothing fits".to_owned(), "no offering".to_owned());
        Self { label, place, cost: None, standing: Standing::Fails, shortfalls: Vec::new() }
    }

    pub fn row(&self, name: &str) -> [String; 4] {
        let verdict = match self.standing {
            Standing::Meets => "meets",
            Standing::Unproven => "unproven",
            Standing::Fails => "fails",
        };
        let cost = self.cost.as_ref().map_or("no price", |cost| &cost.shown);
        [name, &self.label, cost, verdict].map(str::to_owned)
    }
}

impl Runs {
    /// The lead, the table and the edits.
    pub fn summary(self) -> Summary {
        let Self { saved, saved_on, restated, now, edits, period, advice } = self;
        let between =
            |before: &Run, after: &Run| Difference::between(before.cost.as_ref(), after.cost.as_ref());
        let effect = |before: &Run, after: &Run| {
            let place = match (&before.place, &after.place) {
                (was, is) if was == is => format!(" at {is}"),
                (was, is) => format!(", going from {was} to {is}"),
            };
            between(before, after).in_words(period) + &place
        };
        let moved = "changed in prices, overlays or evidence since the saved run";
        let (before, lead) = match &restated {
            None => (
                &saved,
                format!("What has changed since the saved run, prices included, {}.", effect(&saved, &now)),
            ),
            Some(restated) if *restated == saved => {
                (&saved, format!("This change {}.", effect(&saved, &now)))
            }
            Some(_) if edits.is_empty() => {
                (&saved, format!("The question is the same. What has {moved} {}.", effect(&saved, &now)))
            }
            Some(restated) if between(restated, &now).is_nothing() && !between(&saved, &now).is_nothing() => {
                (
                    &saved,
                    format!(
                        "What has {moved} {}. The edits to the question add nothing.",
                        effect(&saved, &now)
                    ),
                )
            }
            Some(restated) if between(&saved, restated).is_nothing() => {
                (restated, format!("This change {}.", effect(restated, &now)))
            }
            Some(restated) => {
                let (own, other) = (effect(restated, &now), effect(&saved, restated));
                (restated, format!("This change {own}. Apart from that, what has {moved} {other}."))
            }
        };
        let mut table = vec![["", "Where", period.heading(), "Verdict"].map(str::to_owned)];
        table.push(saved.row(&format!("Saved run, {saved_on}")));
        table.extend((*before != saved).then(|| before.row("The same, asked now")));
        table.push(now.row("Now"));
        Summary {
            lead: lead + &warning(&saved, &now),
            difference: between(before, &now).amount(),
            table,
            lists: vec![("Changed in the question", edits)],
            paragraphs: vec![format!("The advice now: {advice}")],
            ..Summary::default()
        }
    }
}

/// What a bare amount would hide.
fn warning(before: &Run, now: &Run) -> String {
    let is_new = before.place == now.place && before.standing < now.standing;
    let standing = match (now.standing, is_new) {
        (Standing::Meets, _) => return String::new(),
        (Standing::Unproven, true) => "is no longer proved to meet every requirement",
        (Standing::Unproven, false) => "is not proved to meet every requirement",
        (Standing::Fails, true) => "now fails a requirement",
        (Standing::Fails, false) => "fails a requirement",
    };
    format!(" There the work {standing}. {}", first_of(&now.shortfalls)).trim_end().to_owned()
}

/// `workload.sessions: from 10000 to 20000`, for each key that differs. The day is not part of a question.
pub fn edits(before: &Value, after: &Value) -> Vec<String> {
    let [before, after] = [before, after].map(|question| {
        let mut all = IndexMap::new();
        flatten("", question, &mut all);
        all.shift_remove("as_of");
        all
    });
    let keys = after.keys().chain(before.keys().filter(|key| !after.contains_key(*key)));
    // Every term of one offer gives the same line.
    let edits =
        IndexSet::<String>::from_iter(keys.filter(|key| before.get(*key) != after.get(*key)).map(|key| {
            let [was, is] = [&before, &after].map(|all| all.get(key).map(|value| label(value, WIDEST_VALUE)));
            match (was, is) {
                // More people read a pull request than may know a vendor's terms.
                _ if key.starts_with("offers.") => {
                    let offer = key.rsplit_once('.').map_or(&**key, |(offer, _)| offer);
                    let has = |all: &IndexMap<String, String>| all.contains_key(&format!("{offer}.offering"));
                    let edit = match (has(&before), has(&after)) {
                        (false, true) => "added",
                        (true, false) => "removed",
                        _ => "other terms",
                    };
                    format!("{offer}: {edit}")
                }
                (Some(was), Some(is)) => format!("{key}: from {was} to {is}"),
                (None, is) => format!("{key}: now {}", is.unwrap_or_default()),
                (Some(was), None) => format!("{key}: no longer {was}"),
            }
        }));
    edits.into_iter().collect()
}

fn flatten(path: &str, value: &Value, all: &mut IndexMap<String, String>) {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let under = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match value {
        Value::Null => {}
        Value::Object(fields) => fields.iter().for_each(|(key, inner)| flatten(&under(key), inner, all)),
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items
                .iter()
                .zip(1..)
                .for_each(|(inner, number)| flatten(&under(&number.to_string()), inner, all));
        }
        Value::Array(items) => {
            drop(all.insert(path.to_owned(), Vec::from_iter(items.iter().map(text)).join(", ")))
        }
        scalar => drop(all.insert(path.to_owned(), text(scalar))),
    }
}
