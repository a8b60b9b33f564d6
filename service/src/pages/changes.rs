//! What changed from one served catalog to the next, and the market's own events.

use std::{cmp::Reverse, sync::Arc};

use axum::extract::State;
use sanderling_catalog::{Catalog, Files, Offering, diff};
use sanderling_reports::shared::{sentence, term};
use sanderling_store::revisions::StoredRevision;
use serde_json::{Value, json};

use super::{
    Page, Rendered,
    words::{self, minute},
};
use crate::{
    app::{App, compute},
    failure::{Failure, Result},
    globals::today,
    http::request::Parameters,
};

/// How many catalogs are listed on each side of the one shown. Following the last leads to more.
const NEIGHBOURS: usize = 10;
const MOST_EVENTS: usize = 50;

pub async fn page(State(app): State<Arc<App>>, mut parameters: Parameters) -> Rendered {
    let (snapshot, revisions) = (app.latest(), app.store.revisions().await?);
    let wanted = parameters.take("revision")?.unwrap_or_else(|| snapshot.catalog.revision.digest.to_string());
    let place = revisions.iter().position(|revision| revision.digest.starts_with(&wanted));
    let place =
        place.ok_or_else(|| Failure::NotFound(format!("no catalog `{wanted}` has been used here")))?;
    let mut files = Vec::new();
    for revision in place.checked_sub(1).map_or(&[][..], |earlier| &revisions[earlier..=place]) {
        files.push(app.store.revision_files(&revision.digest).await?.unwrap_or_default());
    }
    compute(move || Ok(show(&snapshot.catalog, &revisions, place, &files))).await?
}

/// `files` are those of the revision before `place` and of that at it, unless it is the first.
fn show(serving: &Catalog, revisions: &[StoredRevision], place: usize, files: &[Files]) -> Rendered {
    let describe = |index: usize| {
        let revision = &revisions[index];
        json!({
            "version": revision.version, "digest": revision.digest.get(..12), "since": minute(revision.first_served_at),
            "is_serving": *revision.digest == *serving.revision.digest, "is_shown": index == place,
        })
    };
    let comparison = files.first_chunk().map(|[before, after]| {
        let changed = changed(before, after);
        json!({
            "before": describe(place - 1), "after": describe(place),
            "overlays": after.overlays.iter().map(|file| file.name.rsplit('/').next().unwrap_or_default()).collect::<Vec<_>>().join(", "),
            "unreadable": changed.as_ref().err().map(Failure::to_string), "offerings": changed.ok(),
        })
    });
    let near = place.saturating_sub(NEIGHBOURS)..revisions.len().min(place + NEIGHBOURS + 1);
    let events = events(serving);
    Page::new("changes", "Catalog changes").with(json!({
        "comparison": comparison, "older": near.start, "newer": revisions.len() - near.end,
        "revisions": near.rev().map(describe).collect::<Vec<_>>(),
        "events": events[..events.len().min(MOST_EVENTS)], "has_more_events": events.len() > MOST_EVENTS,
    }))
}

/// Newest first.
fn events(catalog: &Catalog) -> Vec<Value> {
    let offerings = catalog.offerings.iter();
    let mut events: Vec<_> =
        offerings.flat_map(|offering| offering.events.iter().map(move |event| (offering, event))).collect();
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
fn changed(before: &Files, after: &Files) -> Result<Vec<Value>> {
    let published = |files: &Files| Catalog::load(&Files { overlays: Vec::new(), ..files.clone() });
    let has_overlays = !(before.overlays.is_empty() && after.overlays.is_empty());
    let of_vendors = match has_overlays {
        true => Some(diff::changes(&published(before)?, &published(after)?, today())),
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
    let changes = diff::changes(&before, &after, today());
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
