//! What counts as proof that a resource is gone, when lists omit things or break off.

use std::time::Duration;

use chrono::{TimeDelta, Utc};
use sanderling_probes::{
    Connection, Entry, ErrorKind, Ledger, Outcome, Plan, ResourceKind, SweepOptions, Tag,
};

use crate::scripted::*;
use crate::sweeping::planted;

/// A provider whose list shows nothing, with the default wait for what is unlisted.
fn blind(has_lifetimes: bool) -> Rig {
    let rig = Rig { unlisted: None, ..Rig::with(|capabilities| capabilities.lifetime = has_lifetimes) };
    rig.provider.world().blind_listings = usize::MAX;
    rig
}

fn wary(mut plan: Plan) -> Plan {
    plan.patience.unlisted = None;
    plan
}

/// The entry of a start whose process died this many minutes ago.
pub fn abandoned(minutes: i64) -> impl Fn(&mut Entry) {
    move |entry| {
        (entry.held_until, entry.opened_at) = (None, Utc::now() - TimeDelta::minutes(minutes));
        (entry.lifetime, entry.may_have_kin) = (Some(Duration::from_secs(300)), false);
    }
}

#[tokio::test]
async fn an_id_is_in_the_ledger_while_its_driver_still_waits() {
    for call in ["create", "resume", "fork", "snapshot", "restore"] {
        let rig = Rig::new();
        rig.provider.world().resume_makes_a_successor = true;
        rig.provider.world().waits_after = Some(call);
        let running = rig.spawn(lifecycle());
        until(|| rig.provider.count("wait") == 1).await;
        let number = |id: &String| id["id-".len()..].parse::<u32>().unwrap();
        let newest = rig.provider.world().live.keys().map(|live| live.id.clone()).max_by_key(number);
        until(|| rig.ledger.memory.entries().iter().any(|(entry, _)| entry.id == newest)).await;
        rig.provider.gate.add_permits(2);
        assert!(running.await.unwrap().samples[0].ok, "{call}");
    }
}

#[tokio::test]
async fn an_id_is_checked_directly_whatever_the_list_does() {
    for cue in [Cue::Pretend, Cue::Refuse(error(ErrorKind::Unavailable))] {
        let rig = Rig::new();
        rig.provider.always("list", cue);
        planted(&rig, |entry| {
            abandoned(0)(entry);
            entry.id = Some("id-1".into());
        })
        .await;
        rig.sweep(SweepOptions::default()).await;
        rig.assert_clean();
    }
}

#[tokio::test]
async fn a_silent_list_closes_no_entry_that_lacks_an_id() {
    for call in ["create", "fork", "snapshot", "restore"] {
        let rig = blind(true);
        rig.provider.cue(call, [Cue::Lose(error(ErrorKind::Unavailable))]);
        assert_eq!(rig.run(wary(lifecycle())).await.unconfirmed, 1, "{call}");
        assert_eq!((rig.sweep(SweepOptions::default()).await.unconfirmed(), rig.open_entries()), (1, 1));
        rig.provider.world().blind_listings = 0;
        rig.sweep(SweepOptions::default()).await;
        rig.assert_clean();
    }
}

#[tokio::test]
async fn what_the_provider_said_it_had_no_room_for_needs_no_waiting() {
    let rig = blind(true);
    rig.provider.cue("create", [Cue::Refuse(error(ErrorKind::NoCapacity))]);
    assert_eq!(rig.run(wary(starts(1))).await.unconfirmed, 0);
}

#[tokio::test]
async fn where_ids_are_tags_an_unanswered_create_is_looked_up_directly() {
    let rig = blind(false);
    rig.provider.world().ids_are_tags = true;
    rig.provider.cue("create", [Cue::Lose(error(ErrorKind::Timeout))]);
    rig.run(wary(starts(1))).await;
    rig.assert_clean();
}

#[tokio::test]
async fn time_settles_an_unlisted_entry_only_at_a_provider_with_lifetimes() {
    for (has_lifetimes, is_certain, minutes, outcome, gone) in [
        (true, true, 5, None, false),
        (true, true, 7, Some("expires"), true),
        (true, false, 59, None, false),
        (true, false, 61, Some("unlisted"), false),
        (false, false, 99_999, None, false),
    ] {
        let rig = blind(has_lifetimes);
        planted(&rig, |entry| {
            abandoned(minutes)(entry);
            entry.lifetime = entry.lifetime.filter(|_| is_certain);
        })
        .await;
        let leftover = rig.sweep(SweepOptions::default()).await.leftovers.remove(0);
        assert_eq!((leftover.outcome.map(Outcome::as_str), leftover.gone), (outcome, gone), "{minutes}");
        assert_eq!(rig.open_entries(), usize::from(outcome.is_none()));
    }
}

#[tokio::test]
async fn only_a_sandbox_that_is_created_and_never_paused_is_sure_to_end() {
    for (has_lifetimes, plan, sure) in [(true, starts(1), 1), (false, starts(1), 0), (true, lifecycle(), 0)] {
        let rig = Rig::with(|capabilities| capabilities.lifetime = has_lifetimes);
        rig.run(plan).await;
        assert_eq!(
            rig.ledger.memory.entries().iter().filter(|(entry, _)| entry.lifetime.is_some()).count(),
            sure
        );
    }
}

#[tokio::test]
async fn a_list_that_breaks_off_deletes_what_it_showed_and_proves_nothing() {
    let unavailable = Cue::Refuse(error(ErrorKind::Unavailable));
    for (call, cue) in
        [("next page", unavailable.clone()), ("next page", Cue::Stall), ("list snapshots", unavailable)]
    {
        let rig = Rig::new();
        rig.provider.always(call, cue);
        rig.provider.plant(Tag::new(&rig.ledger.installation(), Utc::now() - TimeDelta::minutes(1)));
        planted(&rig, abandoned(1)).await;
        let unseen =
            planted(&rig, |entry| (entry.held_until, entry.kind) = (None, ResourceKind::Snapshot)).await;
        rig.provider.world().live.remove(&unseen);

        let swept = rig.sweep(SweepOptions::default()).await;
        assert!(rig.provider.world().live.is_empty() && swept.error.is_some(), "{call}: {swept:?}");
        let open = rig.ledger.unclosed("acme").await.unwrap();
        assert_eq!(open.iter().map(|entry| &entry.tag).collect::<Vec<_>>(), [&unseen.tag], "{call}");
    }
}

#[tokio::test]
async fn with_no_delete_accepted_not_found_needs_a_whole_list_that_lacks_it() {
    let rig = Rig::new();
    rig.provider.always("delete", Cue::Refuse(error(ErrorKind::NotFound)));
    rig.provider.always("exists", Cue::Refuse(error(ErrorKind::NotFound)));
    assert_eq!(rig.run(hasty(starts(1))).await.unconfirmed, 1);
    rig.provider.plant(Tag::new(&rig.ledger.installation(), Utc::now() - TimeDelta::minutes(1)));
    assert_eq!(rig.sweep(SweepOptions::default()).await.unconfirmed(), 2);

    rig.provider.world().live.clear();
    rig.provider.always("list", Cue::Refuse(error(ErrorKind::Unavailable)));
    assert_eq!(rig.sweep(SweepOptions::default()).await.unconfirmed(), 1);
    rig.provider.always("list", Cue::Pass);
    rig.sweep(SweepOptions::default()).await;
    rig.assert_clean();
}

#[tokio::test]
async fn a_list_may_lag_an_accepted_delete() {
    let rig = Rig::new();
    let resource = planted(&rig, |entry| (entry.held_until, entry.id) = (None, Some("id-1".into()))).await;
    rig.provider.world().stale.push(resource);
    let swept = rig.sweep(SweepOptions::default()).await;
    assert_eq!((swept.leftovers.len(), swept.unconfirmed()), (1, 0));
    rig.assert_clean();
}

#[tokio::test]
async fn where_ids_are_tags_absence_counts_only_once_the_create_cannot_land() {
    for (connection, unconfirmed) in [(Connection::default(), 1), (Connection::Local, 0)] {
        let rig = blind(false);
        rig.provider.world().ids_are_tags = true;
        rig.provider.world().connection = connection;
        rig.provider.cue("create", [Cue::Refuse(error(ErrorKind::Timeout))]);
        // Cloudflare accepts the delete of what it does not have.
        rig.provider.always("delete", Cue::Pretend);
        assert_eq!(rig.run(wary(starts(1))).await.unconfirmed, unconfirmed);
    }
    for (minutes, outcome) in [(0, None), (2, Some(Outcome::Gone))] {
        let rig = blind(false);
        rig.provider.world().ids_are_tags = true;
        planted(&rig, abandoned(minutes)).await;
        rig.provider.world().live.clear();
        assert_eq!(rig.sweep(SweepOptions::default()).await.leftovers[0].outcome, outcome);
    }
}

#[tokio::test]
async fn an_id_that_a_list_gave_is_kept_for_when_the_list_is_silent() {
    for seen_by in ["run", "sweep", "sweep of its parent"] {
        let rig = Rig::new();
        let refusal = Cue::Refuse(error(ErrorKind::Unavailable));
        if seen_by == "run" {
            rig.provider.always("delete", refusal);
            rig.provider.cue("create", [Cue::Lose(error(ErrorKind::Timeout))]);
            rig.run(hasty(starts(1))).await;
        } else {
            let parent = (seen_by != "sweep").then(|| "parent".to_owned());
            rig.provider.cue("delete", parent.iter().map(|_| Cue::Pretend));
            rig.provider.always("delete", refusal);
            planted(&rig, |entry| (entry.held_until, entry.id) = (None, parent)).await;
            rig.sweep(SweepOptions::default()).await;
        }
        assert_eq!(rig.ledger.unclosed("acme").await.unwrap()[0].id.as_deref(), Some("id-1"), "{seen_by}");
        rig.provider.world().blind_listings = usize::MAX;
        rig.provider.always("delete", Cue::Pass);
        rig.sweep(SweepOptions::default()).await;
        rig.assert_clean();
    }
}

#[tokio::test]
async fn time_never_settles_an_unnamed_snapshot_where_none_is_listed() {
    let rig = blind(true);
    rig.provider.always("list snapshots", Cue::Refuse(error(ErrorKind::Unsupported)));
    planted(&rig, |entry| {
        abandoned(9999)(entry);
        (entry.kind, entry.lifetime) = (ResourceKind::Snapshot, None);
    })
    .await;
    let swept = rig.sweep(SweepOptions::default()).await;
    assert_eq!((swept.unconfirmed(), rig.open_entries()), (1, 1));
    assert!(swept.leftovers[0].error.as_ref().unwrap().contains("--forget"));
}
