use chrono::{DateTime, Utc};
use sanderling_probes::*;
use sqlx::Executor;

use crate::{Database, at, on_both_engines};

on_both_engines!(
    it_keeps_notes_as_the_ledger_in_memory_does,
    replicas_cannot_overspend_between_them,
    spend_survives_a_restart_and_turns_over_with_the_utc_day_and_month,
    a_locked_store_opens_no_entry,
    a_target_is_in_use_while_an_entry_is_open_or_lately_closed,
);

fn entry(ledger: &dyn Ledger, opened_at: DateTime<Utc>) -> Entry {
    let mut entry = Entry::new(Tag::new(&ledger.installation(), opened_at), "acme", "run");
    (entry.opened_at, entry.held_until, entry.charge) = (opened_at, Some(opened_at), Micros::dollars(1));
    entry
}

async fn it_keeps_notes_as_the_ledger_in_memory_does(database: Database) {
    let (store, memory) = (database.open().await, MemoryLedger::default());
    let (now, later) = (at("2026-03-04T05:06:07Z"), at("2026-03-04T06:00:00Z"));
    let mut entries = [(); 3].map(|()| entry(&store, now));
    entries.iter_mut().for_each(|entry| entry.slots = 2);
    entries[0].site = serde_json::from_str(r#"{"FLY_APP": "mine"}"#).unwrap();
    (entries[0].kind, entries[0].host, entries[0].expires_at) =
        (ResourceKind::Snapshot, Some("here".into()), Some(later));
    (entries[0].key, entries[0].lifetime) =
        (Some(Fingerprint("old".into())), Some(std::time::Duration::from_secs(300)));
    entries[0].may_have_kin = false;
    let new_key = Some(Fingerprint("new".into()));
    let [held, given_up, closed] = entries.clone().map(|entry| entry.tag);
    let notes = [
        Note::Identified { tag: held.clone(), id: "id".into() },
        Note::Adopted { tag: given_up.clone(), site: Site::default(), key: new_key.clone() },
        Note::Charged { tag: held.clone(), charge: Micros(5) },
        Note::Unconfirmed { tag: given_up.clone(), attempts: 2, retry_at: later, error: "refused".into() },
        Note::Closed { tag: closed.clone(), at: now, outcome: Outcome::Gone },
        Note::Unconfirmed { tag: closed.clone(), attempts: 1, retry_at: later, error: "late".into() },
        Note::Held { run: "run".into(), until: later },
    ];
    for ledger in [&store as &dyn Ledger, &memory] {
        ledger.open(&entries, &Limits::default()).await.unwrap();
        ledger.write(&notes).await.unwrap();
        ledger.write(&notes).await.unwrap();
        let mut open = ledger.unclosed("acme").await.unwrap();
        open.sort_by_key(|entry| entry.attempts);
        let [mut first, mut second, _] = entries.clone();
        (first.id, first.charge, first.held_until) = (Some("id".into()), Micros(5), Some(later));
        (second.held_until, second.slots, second.attempts) = (None, 1, 2);
        (second.retry_at, second.last_error) = (Some(later), Some("refused".into()));
        (second.site, second.key) = (Some(Site::default()), new_key.clone());
        assert_eq!(open, [first, second]);
        assert_eq!(
            (ledger.is_closed(&closed).await, ledger.unclosed("other").await),
            (Ok(Some(true)), Ok(vec![]))
        );
        let refused =
            ledger.open(&[entry(ledger, now)], &Limits { concurrency: Some(3), ..Limits::default() }).await;
        assert_eq!(refused, Err(Refusal::Concurrency { limit: 3, used: 3, needed: 1 }.into()));
    }
    assert_eq!(store.targets_used_since(later).await.unwrap(), ["acme"]);
}

async fn replicas_cannot_overspend_between_them(database: Database) {
    let replicas = [database.open().await, database.open().await];
    let (limits, now) = (Limits { daily: Some(Micros::dollars(7)), ..Limits::default() }, Utc::now());
    let mut tries = tokio::task::JoinSet::new();
    for n in 0..24 {
        let store = replicas[n % 2].clone();
        tries.spawn(async move { store.open(&[entry(&store, now)], &limits).await });
    }
    let results = tries.join_all().await;
    assert_eq!(results.iter().filter(|result| result.is_ok()).count(), 7);
    assert!(results.iter().all(|result| !matches!(result, Err(LedgerError::Unavailable(_)))), "{results:?}");
}

async fn spend_survives_a_restart_and_turns_over_with_the_utc_day_and_month(database: Database) {
    let limits =
        Limits { daily: Some(Micros::dollars(1)), monthly: Some(Micros::dollars(2)), ..Limits::default() };
    for (time, refused_by) in [
        ("2026-03-28T23:59:59Z", None),
        ("2026-03-28T23:59:59.999Z", Some(Period::Day)),
        ("2026-03-29T00:00:00Z", None),
        ("2026-03-20T12:00:00Z", Some(Period::Day)),
        ("2026-03-31T23:59:59Z", Some(Period::Month)),
        ("2026-04-01T00:00:00Z", None),
    ] {
        let store = database.open().await;
        let period = match store.open(&[entry(&store, at(time))], &limits).await {
            Err(LedgerError::Refused(Refusal::Budget { period, .. })) => Some(period),
            other => other.map(|()| None).unwrap(),
        };
        assert_eq!(period, refused_by, "{time}");
        store.close().await;
    }
    let usage = database.open().await.usage("acme", at("2026-04-01T12:00:00Z")).await.unwrap();
    assert_eq!(
        usage,
        Usage { today: Micros::dollars(1), this_month: Micros::dollars(1), samples_today: 1, open: 3 }
    );
}

async fn a_target_is_in_use_while_an_entry_is_open_or_lately_closed(database: Database) {
    let store = database.open().await;
    let [early, late] = [at("2026-01-01T00:00:00Z"), at("2026-03-01T00:00:00Z")];
    assert!(store.targets_used_since(early).await.unwrap().is_empty());
    for (target, closed) in
        [("open", None), ("old", Some(early)), ("late", Some(early)), ("late", Some(late))]
    {
        let mut entry = entry(&store, early);
        entry.target = target.into();
        let note = closed.map(|at| Note::Closed { tag: entry.tag.clone(), at, outcome: Outcome::Gone });
        store.open(&[entry], &Limits::default()).await.unwrap();
        store.write(note.as_slice()).await.unwrap();
    }
    assert_eq!(store.targets_used_since(late).await.unwrap(), ["late", "open"]);
    assert_eq!(store.targets_used_since(early).await.unwrap(), ["late", "old", "open"]);
}

async fn a_locked_store_opens_no_entry(database: Database) {
    let store = database.open().await;
    let mut other = database.connect().await;
    let lock =
        if database.url.starts_with("sqlite") { "BEGIN IMMEDIATE" } else { "BEGIN; LOCK TABLE ledger" };
    other.execute(lock).await.unwrap();
    let entries = [entry(&store, Utc::now())];
    assert!(matches!(store.open(&entries, &Limits::default()).await, Err(LedgerError::Unavailable(_))));
    other.execute("ROLLBACK").await.unwrap();
    assert_eq!(store.open(&entries, &Limits::default()).await, Ok(()));
}

#[tokio::test]
async fn a_deleted_file_opens_no_entry() {
    let database = Database::sqlite();
    let store = database.open().await;
    std::fs::remove_file(database.folder.path().join("store.db")).unwrap();
    let refused = store.open(&[entry(&store, Utc::now())], &Limits::default()).await.unwrap_err();
    assert!(refused.to_string().contains("removed or replaced") && store.check().await.is_err());
}
