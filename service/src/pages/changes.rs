//! What changed from one served catalog to the next, and the market's own events.

use std::{cmp::Reverse, ops::Range, sync::Arc};

use axum::{Extension, extract::State};
use chrono::NaiveDate;
use sanderling_catalog::{Catalog, Files, Offering, diff};
use sanderling_reports::shared::{sentence, term};
use sanderling_store::{revisions::StoredRevision, servings::Serving};
use serde_json::{Value, json};

use super::{
    Page, Rendered,
    words::{self},
};
use crate::{
    app::{App, compute},
    failure::{Failure, Result},
    globals::today,
    http::{access::Caller, request::Parameters},
    output::minute,
};

/// How many catalogs are listed on each side of the one shown. Following the last leads to more.
const NEIGHBOURS: usize = 10;
const MOST_EVENTS: usize = 50;

type Compare = fn(&Catalog, &Catalog, NaiveDate) -> Vec<diff::Change>;

pub async fn page(
    State(app): State<Arc<App>>,
    Extension(caller): Extension<Caller>,
    mut parameters: Parameters,
) -> Rendered {
    let (snapshot, servings) = (app.latest(), app.store.servings().await?);
    let mut unordered = app.store.revisions_before_servings().await?;
    let is_upgraded = !unordered.is_empty();
    unordered.retain(|old| servings.iter().all(|serving| serving.digest != old.digest));
    let last_of = |start: &str| servings.iter().rposition(|serving| serving.digest.starts_with(start));
    let in_use = last_of(&snapshot.catalog.revision.digest);
    let shown = match (parameters.take::<i64>("number")?, parameters.take::<String>("revision")?) {
        (Some(number), _) => servings.iter().position(|serving| serving.number == number).map(Shown::Served),
        (None, Some(start)) => last_of(&start).map(Shown::Served).or_else(|| {
            unordered.iter().position(|old| old.digest.starts_with(&start)).map(Shown::Unordered)
        }),
        (None, None) => in_use.map(Shown::Served),
    };
    let shown = shown.ok_or_else(|| Failure::NotFound("no such catalog has been served here".to_owned()))?;
    let compared = match shown {
        Shown::Served(0) => Vec::new(),
        Shown::Served(place) => vec![&servings[place - 1].digest, &servings[place].digest],
        Shown::Unordered(place) => vec![&unordered[place].digest, &snapshot.catalog.revision.digest],
    };
    let mut files = Vec::new();
    for digest in compared {
        files.push(app.store.revision_files(digest).await?.unwrap_or_default());
    }
    // The cause can quote any line of an overlay, which open reads do not otherwise show.
    let failed_reload = app.failed_reload().map(|failed| {
        json!({"at": minute(failed.at), "cause": (caller != Caller::Stranger).then_some(failed.cause)})
    });
    let history = History { servings, unordered, is_upgraded, in_use, shown, files };
    compute(move || Ok(show(&snapshot.catalog, &history, failed_reload.as_ref()))).await?
}

/// The catalog that the page is about, by its place in one of the lists of [`History`].
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Served(usize),
    Unordered(usize),
}

struct History {
    servings: Vec<Serving>,
    /// What release 0.1.0 stored, unless it has been served since.
    unordered: Vec<StoredRevision>,
    /// Release 0.1.0 used this store, so what was served before the first serving is unknown.
    is_upgraded: bool,
    /// The place of the catalog that this replica serves.
    in_use: Option<usize>,
    shown: Shown,
    /// Of the two catalogs that are compared, unless the first serving is shown.
    files: Vec<Files>,
}

fn show(serving: &Catalog, history: &History, failed_reload: Option<&Value>) -> Rendered {
    let &History { ref servings, ref unordered, is_upgraded, in_use, shown, ref files } = history;
    let describe = |index: usize| {
        let Serving { number, version, digest, since, .. } = &servings[index];
        json!({
            "number": number, "version": version, "digest": digest.get(..12), "since": minute(*since),
            "is_serving": Some(index) == in_use, "is_shown": shown == Shown::Served(index),
        })
    };
    let describe_unordered = |index: usize| {
        let StoredRevision { version, digest, first_served_at, .. } = &unordered[index];
        json!({
            "version": version, "digest": digest.get(..12), "first_used": minute(*first_served_at),
            "is_shown": shown == Shown::Unordered(index),
        })
    };
    let comparison = files.first_chunk().map(|[before, after]| {
        let (from, to, compare): (_, _, Compare) = match shown {
            Shown::Served(place) => (describe(place - 1), describe(place), diff::changes),
            Shown::Unordered(place) => {
                let in_use = json!({"version": serving.revision.version, "digest": serving.revision.short_digest()});
                (describe_unordered(place), in_use, diff::differences)
            }
        };
        let changed = changed(before, after, compare);
        json!({
            "before": from, "after": to, "is_unordered": matches!(shown, Shown::Unordered(_)),
            "overlays": after.overlays.iter().map(|file| file.name.rsplit('/').next().unwrap_or_default()).collect::<Vec<_>>().join(", "),
            "unreadable": changed.as_ref().err().map(Failure::to_string), "offerings": changed.ok(),
        })
    });
    let (near, near_unordered) = match shown {
        Shown::Served(place) => (around(place, servings.len()), around(unordered.len(), unordered.len())),
        Shown::Unordered(place) => (around(servings.len(), servings.len()), around(place, unordered.len())),
    };
    let events = events(serving);
    Page::new("changes", "Catalog changes").with(json!({
        "comparison": comparison, "older": near.start, "newer": servings.len() - near.end, "failed_reload": failed_reload,
        "revisions": near.rev().map(describe).collect::<Vec<_>>(), "is_upgraded": is_upgraded,
        "unordered_above": unordered.len() - near_unordered.end, "unordered_below": near_unordered.start,
        "unordered": near_unordered.rev().map(describe_unordered).collect::<Vec<_>>(),
        "events": events[..events.len().min(MOST_EVENTS)], "has_more_events": events.len() > MOST_EVENTS,
    }))
}

/// The part of a list that is shown.
fn around(place: usize, length: usize) -> Range<usize> {
    place.saturating_sub(NEIGHBOURS)..length.min(place + NEIGHBOURS + 1)
}

/// Newest first.
fn events(catalog: &Catalog) -> Vec<Value> {
    let offerings = catalog.offerings.iter();
    let mut events: Vec<_> = offerings
        .flat_map(|offering| {
            offering.events.iter().filter(|event| !event.is_minor).map(move |event| (offering, event))
        })
        .collect();
    events.sort_by_key(|(_, event)| Reverse(event.date.day));
    let events = events.into_iter().map(|(offering, event)| {
        json!({
            "date": event.date, "kind": term(event.kind.name()), "id": offering.id, "name": offering.name,
            "text": event.text, "sources": [words::source(&event.source)],
        })
    });
    events.collect()
}

/// The changes, grouped by offering. One that the catalogs would not have without their overlays is the user's own.
fn changed(before: &Files, after: &Files, compare: Compare) -> Result<Vec<Value>> {
    let published = |files: &Files| Catalog::load(&Files { overlays: Vec::new(), ..files.clone() });
    let has_overlays = !(before.overlays.is_empty() && after.overlays.is_empty());
    let of_vendors = match has_overlays {
        true => Some(compare(&published(before)?, &published(after)?, today())),
        false => None,
    };
    let (before, after) = (Catalog::load(before)?, Catalog::load(after)?);
    let group = |changes: &[diff::Change]| {
        let id = &changes[0].offering;
        let offering = after.offering(id).or_else(|_| before.offering(id)).ok()?;
        let mut lines: Vec<Value> = Vec::new();
        for change in changes {
            let is_own = of_vendors.as_ref().is_some_and(|of_vendors| !of_vendors.contains(change));
            let line = json!({"text": in_plain_words(change, offering), "is_own": is_own});
            if !(lines.contains(&line) || is_own && change.field == "sources") {
                lines.push(line);
            }
        }
        (!lines.is_empty()).then(|| json!({"name": offering.name, "changes": lines}))
    };
    let changes = compare(&before, &after, today());
    Ok(changes.chunk_by(|a, b| a.offering == b.offering).filter_map(group).collect())
}

/// A change without the ids that only the catalog's files use.
fn in_plain_words(change: &diff::Change, offering: &Offering) -> String {
    match &*change.field {
        "sources" => return "Its sources were updated".to_owned(),
        "meters" => return "What it bills for changed".to_owned(),
        _ => {}
    }
    // The label and scope come before the values, which may hold anyone's words.
    let scope =
        change.text.split_once(" (on ").and_then(|(label, rest)| Some((label, rest.split_once(") ")?)));
    let text = match scope.filter(|_| change.before.is_some() && change.after.is_some()) {
        Some((label, (ids, movement))) => {
            let names: Vec<String> = ids.split(", ").map(|id| words::part_name(offering, id)).collect();
            format!("{label} ({}) {movement}", names.join(", "))
        }
        None => change.text.clone(),
    };
    let word = |word| match str::strip_prefix(word, '@').and_then(|id| offering.sources.get(id)) {
        Some(source) => format!("[{}]", source.who()),
        None => word.to_owned(),
    };
    sentence(&text.split(' ').map(word).collect::<Vec<_>>().join(" "))
}
