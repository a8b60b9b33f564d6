//! What changed between two catalogs, in words.

use chrono::NaiveDate;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Catalog, Fact, Host, Offering, Parts, Setting,
    movement::{Side, contrast, movement},
    profile::cases,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "CatalogChange")]
pub struct Change {
    /// An offering's id, or `hosts`.
    pub offering: String,
    /// A fact's key, `meters.ID.TERM`, or the section that changed.
    pub field: String,
    /// The parts on which a value moved. `None` if a claim or a record was added, removed or reworded.
    #[serde(skip)]
    pub on: Option<Vec<String>>,
    pub before: Option<String>,
    pub after: Option<String>,
    pub text: String,
}

/// Every difference between two catalogs, with facts as they stand on `day`.
pub fn changes(before: &Catalog, after: &Catalog, day: NaiveDate) -> Vec<Change> {
    compare(before, after, day, movement)
}

/// As [`changes`], for catalogs of which neither is known to have followed the other: nothing rises or falls.
pub fn differences(other: &Catalog, catalog: &Catalog, day: NaiveDate) -> Vec<Change> {
    compare(other, catalog, day, contrast)
}

type Wording = fn(&Side<'_>, &Side<'_>) -> String;

fn compare(before: &Catalog, after: &Catalog, day: NaiveDate, wording: Wording) -> Vec<Change> {
    let mut ids: Vec<&String> =
        before.offerings.iter().chain(&after.offerings).map(|offering| &offering.id).collect();
    ids.sort();
    ids.dedup();
    let mut changes = Vec::new();
    for id in ids {
        let mut note = |field: &str, on, before, after, text| {
            changes.push(Change { offering: id.clone(), field: field.to_owned(), on, before, after, text });
        };
        match (before.offering(id), after.offering(id)) {
            (Ok(old), Ok(new)) => {
                compare_facts(old, new, day, wording, &mut note);
                compare_records(old, new, day, &mut note);
            }
            (Ok(old), Err(_)) => {
                note("offering", None, Some(old.name.clone()), None, format!("{} was removed", old.name))
            }
            (Err(_), Ok(new)) => {
                note("offering", None, None, Some(new.name.clone()), format!("{} was added", new.name))
            }
            (Err(_), Err(_)) => {}
        }
    }
    changes.extend(compare_hosts(&before.hosts, &after.hosts));
    changes
}

fn compare_hosts(before: &[Host], after: &[Host]) -> Vec<Change> {
    let mut by_id: IndexMap<&str, (String, [Option<String>; 2])> = IndexMap::new();
    for (side, hosts) in [before, after].into_iter().enumerate() {
        for host in hosts {
            let sides = &mut by_id.entry(&host.id).or_insert_with(|| (host.label(), [None, None])).1;
            sides[side] = Some(format!("{} ({})", host.price, host.size()));
        }
    }
    let changes = by_id.into_iter().filter_map(|(id, (name, [before, after]))| {
        let text = match (&before, &after) {
            (Some(old), Some(new)) if old == new => return None,
            (Some(old), Some(new)) => format!("{name} went from {old} to {new}"),
            (None, _) => format!("{name} was added"),
            (_, None) => format!("{name} was removed"),
        };
        Some(Change { offering: "hosts".to_owned(), field: id.to_owned(), on: None, before, after, text })
    });
    changes.collect()
}

trait Note: FnMut(&str, Option<Vec<String>>, Option<String>, Option<String>, String) {}
impl<F: FnMut(&str, Option<Vec<String>>, Option<String>, Option<String>, String)> Note for F {}

fn compare_facts(old: &Offering, new: &Offering, day: NaiveDate, wording: Wording, note: &mut impl Note) {
    let unclaimed = Fact::default();
    let mut facts: IndexMap<String, (String, [&Fact; 2])> = IndexMap::new();
    for (side, offering) in [old, new].into_iter().enumerate() {
        for (field, label, fact) in offering.claimed() {
            facts.entry(field).or_insert((label, [&unclaimed; 2])).1[side] = fact;
        }
    }
    for (field, (label, [old_fact, new_fact])) in facts {
        // Each side numbers its parts in its own way, so cases are matched by the parts' ids.
        let mut compared: IndexMap<Vec<&str>, Vec<String>> = IndexMap::new();
        for (offering, fact) in [(old, old_fact), (new, new_fact)] {
            for (parts, scope) in cases(offering, fact, day) {
                let ids = offering
                    .parts
                    .iter()
                    .filter(|part| part.bit.overlaps(parts))
                    .map(|part| part.id.as_str());
                compared.insert(ids.collect(), offering.scope_ids(scope));
            }
        }
        let mut has_moved = false;
        for (ids, on) in compared {
            let [before, after] = [(old, old_fact), (new, new_fact)].map(|(offering, fact)| {
                let parts = ids
                    .iter()
                    .filter_map(|id| offering.part(id))
                    .fold(Parts::NONE, |all, part| all | part.bit);
                let setting = Setting { parts, day };
                Side { fact: fact.resolve(setting), offering, setting }
            });
            let (was, is) = (&before.fact, &after.fact);
            if was.describe() != is.describe() && (was.known().is_none() || was.known() != is.known()) {
                has_moved = true;
                let scope = if on.is_empty() { String::new() } else { format!(" (on {})", on.join(", ")) };
                note(
                    &field,
                    Some(on),
                    Some(was.describe()),
                    Some(is.describe()),
                    format!("{label}{scope} {}", wording(&before, &after)),
                );
            }
        }
        let [was, is] =
            [(old, old_fact), (new, new_fact)].map(|(offering, fact)| claim_lines(offering, fact));
        if !has_moved {
            compare_lines(&field, &was, &is, &format!("{label}: a claim"), note);
        }
    }
}

fn claim_lines(offering: &Offering, fact: &Fact) -> Vec<String> {
    let line = |claim: &crate::Claim| {
        let on = offering.scope_ids(&claim.scope);
        let words = [
            Some(claim.value.to_string()),
            Some(
                claim
                    .sources
                    .iter()
                    .filter(|source| !source.is_rereading())
                    .map(|source| format!("@{}", source.id))
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
            (!on.is_empty()).then(|| format!("on {}", on.join(", "))),
            claim.from.map(|day| format!("from {day}")),
            claim.until.map(|day| format!("until {day}")),
            claim.note.as_ref().map(|note| format!("({note})")),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    fact.claims().iter().map(line).collect()
}

fn compare_records(old: &Offering, new: &Offering, day: NaiveDate, note: &mut impl Note) {
    let records = |offering: &Offering| -> [(&str, &str, Vec<String>); 7] {
        let profile = offering.profile(day);
        let dated = |date: Option<crate::Date>| date.map(|date| format!(", {date}")).unwrap_or_default();
        let parts = profile.parts.iter().map(|part| {
            format!(
                "{} {}{}",
                part.kind,
                part.id,
                part.size.as_ref().map(|size| format!(" ({size})")).unwrap_or_default()
            )
        });
        let meters = offering.meters.iter().map(|meter| {
            let flags = [
                (meter.regional, "regional"),
                (meter.round_up, "rounded up"),
                (meter.dependent, "dependent"),
                (!meter.credited, "not paid by the credit"),
                (meter.tiers_cover_all, "tiers cover all use"),
            ];
            let flags = flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, name)| format!(", {name}"));
            let on = offering.scope_ids(&meter.scope).into_iter().map(|id| format!(", on {id}"));
            let shares = meter
                .shares_allowance
                .map(|holder| format!(", shares the allowance of {}", offering.meters[holder].id));
            format!(
                "{} counts {}{}",
                meter.id,
                meter.counts,
                flags.chain(shares).chain(on).collect::<String>()
            )
        });
        let latency =
            profile.latency.iter().map(|run| format!("{} {}{}", run.operation, run.figures, dated(run.date)));
        let jobs = profile.jobs.iter().flat_map(|job| {
            let runtime = job.runtime.as_ref().map(|id| format!(" on {id}")).unwrap_or_default();
            let whole = job.time.map(|time| (String::new(), time));
            let steps = job.steps.iter().map(|step| (format!("/{}", step.name), step.time));
            whole.into_iter().chain(steps).map(move |(step, time)| {
                format!(
                    "{}@{}{step}{runtime} at {}: {time}{}",
                    job.job,
                    job.version,
                    job.size(),
                    dated(job.date)
                )
            })
        });
        let written =
            offering.events.iter().filter(|event| event.date.day <= day && !event.source.is_rereading());
        let events = written.map(|event| {
            let state = if event.unresolved { "unresolved " } else { "" };
            format!("{state}{} on {}: {}", event.kind, event.date, event.text)
        });
        let sources = offering.sources.values().filter(|source| !source.is_rereading()).map(|source| {
            format!(
                "{} ({}{}) {}",
                source.id,
                source.kind,
                dated(source.date),
                source.link().unwrap_or_default()
            )
        });
        [
            (
                "offering",
                "the description",
                vec![format!("{} ({}): {}", offering.name, offering.class, offering.summary)],
            ),
            ("parts", "a part", parts.collect()),
            ("meters", "a meter", meters.collect()),
            ("latency", "a timing", latency.collect()),
            ("jobs", "a job's timing", jobs.collect()),
            ("events", "an event", events.collect()),
            ("sources", "a source", sources.collect()),
        ]
    };
    for ((field, what, was), (.., is)) in records(old).into_iter().zip(records(new)) {
        compare_lines(field, &was, &is, what, note);
    }
}

fn compare_lines(field: &str, was: &[String], is: &[String], what: &str, note: &mut impl Note) {
    // An event is known by its kind and date, and a job's timing by what was timed, so that an edit is no removal.
    let subject = |line: &String| {
        Some(line.trim_start_matches("unresolved ").split_once(": ")?.0.to_owned())
            .filter(|_| matches!(field, "events" | "jobs"))
    };
    let mut added = Vec::from_iter(is.iter().filter(|line| !was.contains(line)));
    for line in was.iter().filter(|line| !is.contains(line)) {
        match added.iter().position(|new| subject(new).is_some() && subject(new) == subject(line)) {
            Some(position) => {
                let new = added.remove(position);
                note(
                    field,
                    None,
                    Some(line.clone()),
                    Some(new.clone()),
                    format!("{what} now reads: {}", new.trim()),
                );
            }
            None => {
                note(field, None, Some(line.clone()), None, format!("{what} was removed: {}", line.trim()))
            }
        }
    }
    for line in added {
        note(field, None, None, Some(line.clone()), format!("{what} was added: {}", line.trim()));
    }
}
