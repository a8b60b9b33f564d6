//! The ways in which others have lost sandboxes at these providers, or deleted the wrong ones.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::middleware::Next;
use chrono::Utc;
use sanderling_probes::{
    Control, ErrorKind, Installation, Ledger, Listing, MemoryLedger, Sandbox, Spec, SweepOptions,
};
use sanderling_probes::{Entry, Fingerprint, Limits, Tag, run, sweep};
use sanderling_standins::frame::{Fault, Op, Refusal, Status, typed_reply};
use sanderling_standins::hosted::{daytona::DAYTONA, e2b::E2B, fly::FLY_MACHINES, modal::MODAL};
use sanderling_standins::hosted::{northflank, together::TOGETHER_CODE_SANDBOX, vercel::VERCEL_SANDBOX};
use sanderling_standins::provider;

use crate::subject::{one_start, probe, sandbox_targets};
use crate::support::{LIFETIME, blank, create, expect, one_lifecycle, start, start_gives};

#[tokio::test]
async fn the_create_request_carries_the_lifetime_in_the_vendors_unit() {
    for id in sandbox_targets() {
        let (standin, target) = start(provider(id).unwrap()).await;
        create(&target).await;
        let made = &standin.sandboxes()[0];
        let lifetime = made.expires_at.map(|end| (end - made.created_at).to_std().unwrap());
        let has_one = !matches!(id, "northflank" | "codesandbox" | "cubesandbox");
        assert_eq!(
            (lifetime, target.driver.capabilities().lifetime),
            (has_one.then_some(LIFETIME), has_one),
            "{id}"
        );
    }
}

#[tokio::test]
async fn a_run_stopped_during_a_modal_create_deletes_what_the_create_made() {
    let (standin, target) = start(MODAL).await;
    standin.delay(Op::Create, Duration::from_millis(300));
    let (control, plan) = (Control::default(), one_start());
    let stop = control.stop.clone();
    let interrupt = async {
        while !standin.log().iter().any(|request| request.op == Op::Create) {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        stop.cancel();
    };
    let (report, ()) =
        tokio::join!(run(&target, &plan, Arc::new(MemoryLedger::default()), control), interrupt);
    assert_eq!((standin.history().len(), standin.leftovers().len(), report.unconfirmed), (1, 0, 0));
}

#[tokio::test]
async fn a_fly_launch_that_times_out_after_committing_is_found_and_not_sent_again() {
    let fly = tampered!(FLY_MACHINES, async |request: Request, next: Next| {
        let is_launch = request.method() == "POST" && request.uri().path().ends_with("/machines");
        let response = next.run(request).await;
        if is_launch { typed_reply(408, "text/plain", "") } else { response }
    });
    let (standin, target) = start(fly).await;
    expect(&standin, &target, &one_start(), Some(ErrorKind::Timeout)).await;
    assert_eq!(standin.history().len(), 1);
}

#[tokio::test]
async fn a_fly_machine_that_is_not_visible_yet_is_waited_for() {
    let (standin, target) = start(FLY_MACHINES).await;
    standin.inject(Op::Inspect, Fault::Status(404), 2);
    standin.inject(Op::Exec, Fault::Status(404), 1);
    expect(&standin, &target, &one_start(), None).await;
}

#[tokio::test]
async fn a_fly_machine_on_an_unreachable_host_is_listed_by_its_name() {
    const LIST: &str =
        r#"[{"id": "m1", "name": "sl-c0ffee00-00000001-0123456789", "state": "started", "config": null}]"#;
    let (_standin, target) = start(answering!(FLY_MACHINES, "/machines", 200, LIST)).await;
    let listed = Listing::whole(&*target.driver, &Installation::parse("c0ffee00").unwrap()).await.unwrap();
    assert_eq!(listed.iter().map(|machine| machine.id.as_str()).collect::<Vec<_>>(), ["m1"]);
}

#[tokio::test]
async fn vercel_is_told_not_to_persist_and_looking_does_not_wake_a_sandbox() {
    let (standin, target) = start(VERCEL_SANDBOX).await;
    let mut sandbox = create(&target).await;
    assert_eq!(standin.sandboxes()[0].request["persistent"], false);
    target.driver.pause(&mut sandbox).await.unwrap();
    assert!(target.driver.exists(&sandbox.resource()).await.unwrap());
    assert_eq!((standin.sandboxes()[0].status, standin.snapshots().len()), (Status::Paused, 0));

    let stopped = target.driver.exec(&mut sandbox, "true").await.unwrap_err();
    assert_eq!((stopped.kind, standin.sandboxes()[0].status), (ErrorKind::Unavailable, Status::Paused));
}

#[tokio::test]
async fn a_snapshot_whose_reply_is_lost_is_still_deleted() {
    // Modal lists no snapshot, so a lost one ends with its lifetime. Together's is made by a terminate: see below.
    for id in sandbox_targets().filter(|id| !matches!(*id, "modal" | "together-code-sandbox")) {
        let (standin, target) = start(provider(id).unwrap()).await;
        if !target.driver.capabilities().snapshot {
            continue;
        }
        standin.inject(Op::Snapshot, Fault::CommitThenFail, 1);
        expect(&standin, &target, &one_lifecycle(), Some(ErrorKind::Timeout)).await;
    }
}

#[tokio::test]
async fn a_fork_whose_reply_is_lost_is_still_deleted() {
    for id in sandbox_targets() {
        let (standin, target) = start(provider(id).unwrap()).await;
        if !target.driver.capabilities().fork {
            continue;
        }
        standin.inject(Op::Fork, Fault::CommitThenFail, 1);
        expect(&standin, &target, &one_lifecycle(), Some(ErrorKind::Timeout)).await;
        assert_eq!(standin.history().len(), 2, "{id}");
    }
}

#[tokio::test]
async fn a_together_pause_whose_reply_is_lost_leaves_no_snapshot() {
    let (standin, target) = start(TOGETHER_CODE_SANDBOX).await;
    // A pause is a terminate there.
    standin.inject(Op::Destroy, Fault::CommitThenFail, 1);
    expect(&standin, &target, &one_lifecycle(), Some(ErrorKind::Timeout)).await;
}

#[tokio::test]
async fn a_refused_daytona_delete_stays_in_the_ledger_until_a_sweep_confirms_it() {
    for fault in [Fault::Refuse(Refusal::WrongKey), Fault::Refuse(Refusal::RateLimit), Fault::Hang] {
        let (standin, target) = start(DAYTONA).await;
        standin.inject(Op::Destroy, fault, usize::MAX);
        let (ledger, mut plan) = (Arc::new(MemoryLedger::default()), one_start());
        plan.patience.teardown = Duration::from_millis(300);
        let report = run(&target, &plan, ledger.clone(), Control::default()).await;
        assert_eq!(
            (report.samples[0].ok, report.unconfirmed, standin.leftovers().len()),
            (true, 1, 1),
            "{fault:?}"
        );

        standin.heal();
        sweep(&target, &*ledger, SweepOptions::default()).await.unwrap();
        assert_eq!(
            (standin.leftovers().len(), ledger.unclosed("daytona").await.unwrap().len()),
            (0, 0),
            "{fault:?}"
        );
    }
}

#[tokio::test]
async fn a_daytona_delete_outlasts_a_state_change_and_accepts_a_sandbox_that_removed_itself() {
    for status in [400, 409] {
        let (standin, target) = start(DAYTONA).await;
        standin.inject(Op::Destroy, Fault::Status(status), 2);
        expect(&standin, &target, &one_start(), None).await;
    }
    let removes_itself = tampered!(DAYTONA, async |request: Request, next: Next| {
        let is_delete = request.method() == "DELETE";
        let response = next.run(request).await;
        if is_delete { typed_reply(404, "application/json", r#"{"code": "NOT_FOUND"}"#) } else { response }
    });
    start_gives(removes_itself, None).await;
}

#[tokio::test]
async fn a_sweep_reads_every_page_and_takes_only_our_own_whose_lease_is_over() {
    for id in sandbox_targets() {
        let (standin, target) = start(provider(id).unwrap()).await;
        let ledger = MemoryLedger::default();
        let (ours, theirs) = (ledger.installation(), Installation::random());
        let (hour, now) = (Duration::from_secs(3600), Utc::now());
        target.driver.prepare().await.unwrap();
        let mut to_keep = vec![standin.add_foreign([("note".into(), ours.tag_prefix())].into()).id];
        let owners = [(&ours, now - hour); 5].into_iter().chain([(&theirs, now - hour), (&ours, now + hour)]);
        for (owner, lease_end) in owners {
            let spec = Spec::new(Tag::new(owner, lease_end), LIFETIME);
            let mut sandbox = Sandbox::new(spec, target.driver.placement());
            target.driver.create(&mut sandbox).await.unwrap();
            to_keep.extend((*owner != ours || lease_end > now).then(|| sandbox.id.to_string()));
        }
        sweep(&target, &ledger, SweepOptions::default()).await.unwrap();
        assert_eq!(standin.sandboxes().into_iter().map(|kept| kept.id).collect::<Vec<_>>(), to_keep, "{id}");
    }
}

#[tokio::test]
async fn a_list_is_filtered_again_when_the_provider_ignores_the_filter() {
    const LIST: &str = r#"[{"sandboxID": "theirs", "metadata": {"sanderling-tag": "sl-0badcafe-00000001-0123456789"}},
        {"sandboxID": "untagged", "metadata": null}]"#;
    let (_standin, target) = start(answering!(E2B, "/v2/sandboxes", 200, LIST)).await;
    assert_eq!(Listing::whole(&*target.driver, &Installation::parse("c0ffee00").unwrap()).await, Ok(vec![]));
}

#[tokio::test]
async fn a_list_whose_pages_go_round_is_an_error() {
    const PAGE: &str = r#"{"sandboxes": [], "pagination": {"next": "again"}}"#;
    let (_standin, target) = start(answering!(VERCEL_SANDBOX, "/v2/sandboxes", 200, PAGE)).await;
    assert_eq!(
        Listing::whole(&*target.driver, &Installation::random()).await.unwrap_err().kind,
        ErrorKind::BadReply
    );
}

#[tokio::test]
async fn every_driver_lists_other_installations_and_keeps_the_pages_before_a_failure() {
    for id in sandbox_targets() {
        let (standin, target) = start(provider(id).unwrap()).await;
        for _ in 0..5 {
            create(&target).await;
        }
        let options = SweepOptions { mention_others: true, ..SweepOptions::default() };
        let swept = sweep(&target, &MemoryLedger::default(), options).await.unwrap();
        assert_eq!((swept.others.len(), swept.error, standin.sandboxes().len()), (5, None, 5), "{id}");

        // Its list has one page.
        if id == "cubesandbox" {
            continue;
        }
        // A delay lets the fault be set between the first page and the second.
        standin.clear_log();
        standin.delay(Op::List, Duration::from_millis(200));
        let mut found = Vec::new();
        let (listed, ()) = tokio::join!(target.driver.list(None, &mut found), async {
            while standin.log().iter().filter(|request| request.op == Op::List).count() < 2 {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
            standin.inject(Op::List, Fault::Refuse(Refusal::WrongKey), usize::MAX);
        });
        assert!(listed.is_err() && (1..5).contains(&found.len()), "{id}: {listed:?} {found:?}");
    }
}

#[tokio::test]
async fn ever_new_cursors_end_the_listing_and_what_it_showed_is_deleted() {
    let endless = tampered!(E2B, async |request: Request, next: Next| {
        let is_list = request.method() == "GET" && request.uri().path() == "/v2/sandboxes";
        let mut response = match request.uri().query().is_some_and(|query| query.contains("nextToken")) {
            true => typed_reply(200, "application/json", "[]"),
            false => next.run(request).await,
        };
        if is_list {
            response.headers_mut().insert("x-next-token", rand::random::<u64>().into());
        }
        response
    });
    let ((standin, target), ledger) = (start(endless).await, MemoryLedger::default());
    let spec = Spec::new(Tag::new(&ledger.installation(), Utc::now() - LIFETIME), LIFETIME);
    target.driver.create(&mut Sandbox::new(spec, target.driver.placement())).await.unwrap();
    let swept = sweep(&target, &ledger, SweepOptions::default()).await.unwrap();
    assert_eq!(swept.error.as_deref(), Some("bad-reply: the list has not ended after 200 pages"));
    assert!(standin.leftovers().is_empty());
}

#[tokio::test]
async fn a_server_like_e2bs_without_snapshots_is_torn_down_and_swept() {
    for server in [
        answering!(E2B, "/snapshots", 404, "{}"),
        answering!(E2B, "/snapshots", 404, "404 page not found"),
        answering!(E2B, "/snapshots", 501, "{}"),
    ] {
        let ((standin, target), ledger) = (start(server).await, Arc::new(MemoryLedger::default()));
        let mut plan = one_lifecycle();
        plan.patience.unlisted = None;
        assert_eq!(run(&target, &plan, ledger.clone(), Control::default()).await.unconfirmed, 0);

        let spec = Spec::new(Tag::new(&ledger.installation(), Utc::now() - LIFETIME), LIFETIME);
        let mut stray = Sandbox::new(spec, target.driver.placement());
        target.driver.create(&mut stray).await.unwrap();
        let swept = sweep(&target, &*ledger, SweepOptions::default()).await.unwrap();
        assert_eq!((swept.error, swept.lacks_snapshot_list, standin.leftovers()), (None, true, vec![]));

        let snapshot = sanderling_probes::Resource::snapshot("saved", stray.spec.tag);
        assert_eq!(target.driver.exists(&snapshot).await.unwrap_err().kind, ErrorKind::Unsupported);
    }
}

#[tokio::test]
async fn daytona_is_listed_plainly_where_it_has_no_search() {
    let (_standin, target) = start(answering!(DAYTONA, "/search", 501, "{}")).await;
    let (sandbox, _another_installations) = (create(&target).await, create(&target).await);
    assert_eq!(
        Listing::whole(&*target.driver, sandbox.spec.tag.installation()).await,
        Ok(vec![sandbox.resource()])
    );
}

#[tokio::test]
async fn northflank_keeps_enough_requests_to_delete_what_it_made() {
    let (standin, target) = start(northflank::NORTHFLANK).await;
    standin.remember(northflank::REQUESTS_LEFT, 25.into());
    let (first, _second) = (create(&target).await, create(&target).await);
    let refused = target.driver.create(&mut blank(&target, &Installation::random())).await.unwrap_err();
    assert_eq!(
        (refused.kind, refused.outcome_unknown, standin.history().len()),
        (ErrorKind::RateLimited, false, 2)
    );
    assert!(refused.retry_after.is_some());

    target.driver.delete(&first.resource()).await.unwrap();
    assert!(!target.driver.exists(&first.resource()).await.unwrap());
    assert!(probe(&target, &one_start()).await.samples[0].ok);
}

#[tokio::test]
async fn a_404_that_is_not_the_apis_is_no_answer_even_after_a_delete() {
    // Modal's "not found" is a gRPC status.
    for id in sandbox_targets().filter(|id| *id != "modal") {
        // Our Worker never answers 404, so one means that none is deployed at its URL.
        let kind = if id == "cloudflare-sandbox" { ErrorKind::Setup } else { ErrorKind::BadReply };
        let (standin, target) = start(provider(id).unwrap()).await;
        let resource = create(&target).await.resource();
        target.driver.delete(&resource).await.unwrap();
        standin.inject(Op::Inspect, Fault::Status(404), usize::MAX);
        assert_eq!(target.driver.exists(&resource).await.map_err(|error| error.kind), Err(kind), "{id}");
    }
}

#[tokio::test]
async fn a_create_answered_499_is_searched_for() {
    let gives_up = tampered!(DAYTONA, async |request: Request, next: Next| {
        let is_create = request.method() == "POST" && request.uri().path().ends_with("/sandboxes");
        let response = next.run(request).await;
        if is_create { typed_reply(499, "application/json", "{}") } else { response }
    });
    start_gives(gives_up, Some(ErrorKind::Timeout)).await;
}

#[tokio::test]
async fn a_lifetime_has_passed_only_if_the_providers_clock_agrees() {
    let ten_minutes_behind = tampered!(E2B, async |request: Request, next: Next| {
        let mut response = next.run(request).await;
        let date = (Utc::now() - Duration::from_secs(600)).format("%a, %d %b %Y %T GMT").to_string();
        response.headers_mut().insert("date", date.parse().unwrap());
        response
    });
    for (server, unconfirmed) in [(ten_minutes_behind, 1), (E2B, 0)] {
        let ((_standin, target), ledger) = (start(server).await, MemoryLedger::default());
        let mut entry = Entry::new(Tag::new(&ledger.installation(), Utc::now()), "e2b", "run");
        (entry.opened_at, entry.lifetime) = (Utc::now() - Duration::from_secs(600), Some(LIFETIME));
        (entry.held_until, entry.key) = (None, Some(Fingerprint("another account's".into())));
        ledger.open(&[entry], &Limits::default()).await.unwrap();
        assert_eq!(
            sweep(&target, &ledger, SweepOptions::default()).await.unwrap().unconfirmed(),
            unconfirmed
        );
    }
}
