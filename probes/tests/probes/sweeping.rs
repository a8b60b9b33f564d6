use chrono::{TimeDelta, Utc};
use sanderling_probes::{Entry, ErrorKind, Installation, Ledger, Limits, Owner, Resource, SweepOptions, Tag};

use crate::scripted::*;

/// A sandbox with an open entry that has no id yet.
pub async fn planted(rig: &Rig, change: impl FnOnce(&mut Entry)) -> Resource {
    let tag = Tag::new(&rig.ledger.installation(), Utc::now() + TimeDelta::minutes(5));
    let mut entry = Entry::new(tag.clone(), "acme", "run");
    change(&mut entry);
    rig.ledger.open(&[entry], &Limits::default()).await.unwrap();
    rig.provider.plant(tag)
}

#[tokio::test]
async fn a_sweep_deletes_only_what_is_ours_and_abandoned() {
    let rig = Rig::new();
    rig.provider.always("filter", Cue::Pretend);
    let (past, future) = (Utc::now() - TimeDelta::minutes(1), Utc::now() + TimeDelta::minutes(5));
    let elsewhere = || Owner("another-host/1/1".into());
    let spared = [
        rig.provider.plant(Tag::new(&Installation::random(), past)),
        rig.provider.plant(Tag::new(&rig.ledger.installation(), future)),
        planted(&rig, |_| {}).await,
        planted(&rig, |entry| entry.owner = elsewhere()).await,
        planted(&rig, |entry| entry.target = "same-account".into()).await,
    ];
    planted(&rig, |entry| (entry.target, entry.held_until) = ("renamed".into(), None)).await;
    rig.provider.plant(Tag::new(&rig.ledger.installation(), past));
    planted(&rig, |entry| entry.held_until = None).await;
    planted(&rig, |entry| (entry.owner, entry.held_until) = (elsewhere(), Some(past))).await;

    let dry = rig.sweep(SweepOptions { dry_run: true, ..SweepOptions::default() }).await;
    assert_eq!((dry.unconfirmed(), rig.provider.count("delete"), rig.open_entries()), (4, 0, 6));
    let swept = rig.sweep(SweepOptions::default()).await;
    assert_eq!((swept.leftovers.len(), swept.unconfirmed(), rig.open_entries()), (4, 0, 3));
    assert_eq!(swept.in_use.len(), 4);
    let world = rig.provider.world();
    assert!(
        world.live.len() == spared.len() && spared.iter().all(|resource| world.live.contains_key(resource))
    );
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_dead_process_on_this_host_is_not_waited_for() {
    let rig = Rig::new();
    // This process's id with another start time is an earlier process that had the same id.
    planted(&rig, |entry| entry.owner.0.push('0')).await;
    rig.sweep(SweepOptions::default()).await;
    rig.assert_clean();
}

#[tokio::test]
async fn what_cannot_be_checked_stays_open() {
    for call in ["prepare", "list"] {
        let rig = Rig::new();
        planted(&rig, |entry| entry.held_until = None).await;
        rig.provider.always(call, Cue::Refuse(error(ErrorKind::Unavailable)));
        let swept = rig.sweep(SweepOptions::default()).await;
        assert_eq!((swept.unconfirmed(), swept.error.is_some(), rig.open_entries()), (1, true, 1));
    }
    let rig = Rig::new();
    planted(&rig, |entry| (entry.held_until, entry.host) = (None, Some("another-host".into()))).await;
    assert_eq!((rig.sweep(SweepOptions::default()).await.unconfirmed(), rig.open_entries()), (1, 1));
}

#[tokio::test]
async fn other_installations_are_mentioned_and_left_alone() {
    let rig = Rig::new();
    let theirs = rig.provider.plant(Tag::new(&Installation::random(), Utc::now() - TimeDelta::days(1)));
    planted(&rig, |_| {}).await;
    let swept = rig.sweep(SweepOptions { mention_others: true, ..SweepOptions::default() }).await;
    assert_eq!(swept.others, [theirs.into()]);
    assert_eq!((swept.leftovers.len(), rig.provider.count("delete")), (0, 0));
}

#[tokio::test]
async fn times_written_by_a_fast_clock_do_not_keep_the_sweeper_away() {
    let rig = Rig::new();
    let ahead = Some(Utc::now() + TimeDelta::days(3));
    planted(&rig, |entry| (entry.owner, entry.held_until) = (Owner("rebooted/1/1".into()), ahead)).await;
    planted(&rig, |entry| (entry.held_until, entry.retry_at) = (None, ahead)).await;
    rig.sweep(SweepOptions { only_due: true, ..SweepOptions::default() }).await;
    rig.assert_clean();
}

#[test]
fn a_tag_reads_back_and_nothing_else_reads_as_one() {
    let tag = Tag::new(&Installation::random(), Utc::now());
    assert_eq!((Tag::parse(tag.as_str()), tag.as_str().len()), (Some(tag.clone()), 31));
    for other in [
        String::new(),
        format!("{tag}-copy"),
        format!("my{tag}"),
        tag.as_str().to_uppercase(),
        "sl-é-é-é".into(),
    ] {
        assert_eq!(Tag::parse(&other), None, "{other}");
    }
}
