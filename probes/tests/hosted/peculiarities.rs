//! Rules that only one vendor has.

use sanderling_probes::{ErrorKind, Installation, Listing, Mode, Phase, Plan, Snapshot, Suite, Target};
use sanderling_standins::frame::{Fault, Op, StandIn};
use sanderling_standins::hosted::{blaxel, daytona, fly, northflank};

use crate::subject::{Subject, one_start, probe};
use crate::support::{LIFETIME, blank, create, expect, one_lifecycle, start};

#[tokio::test]
async fn an_ordinary_blaxel_workspace_lacks_copies_and_passes_the_rest() {
    let (standin, target) = start(blaxel::BLAXEL).await;
    standin.remember(blaxel::ORDINARY_WORKSPACE, true.into());
    let report = expect(&standin, &target, &one_lifecycle(), None).await;
    assert_eq!(report.samples[0].unsupported, [Phase::Fork, Phase::Snapshot, Phase::Restore]);
    assert_eq!(Listing::whole(&*target.driver, &Installation::random()).await, Ok(vec![]));
}

#[tokio::test]
async fn unreadable_blaxel_features_stop_only_copies_and_are_not_taken_for_a_lack() {
    let (standin, target) = start(answering!(blaxel::BLAXEL, "/features", 500, "{}")).await;
    expect(&standin, &target, &one_start(), None).await;
    let report = expect(&standin, &target, &one_lifecycle(), Some(ErrorKind::Setup)).await;
    assert_eq!(report.samples[0].error.as_ref().unwrap().phase, Some(Phase::Fork));
}

#[tokio::test]
async fn blaxels_forks_and_restored_copies_have_a_lifetime() {
    let (standin, target) = start(blaxel::BLAXEL).await;
    let [mut fork, mut copy, other] = [(); 3].map(|()| blank(&target, &Installation::random()));
    let (mut parent, mut snapshot) = (create(&target).await, Snapshot::new(other.spec.tag, LIFETIME));
    target.driver.fork(&mut parent, &mut fork).await.unwrap();
    target.driver.snapshot(&mut parent, &mut snapshot).await.unwrap();
    target.driver.restore(&snapshot, &mut copy).await.unwrap();
    let ends =
        standin.sandboxes().into_iter().map(|sandbox| sandbox.expires_at.map(|at| at - sandbox.created_at));
    assert_eq!(ends.collect::<Vec<_>>(), [Some(chrono::TimeDelta::minutes(7)); 3]);
}

#[tokio::test]
async fn a_failed_northflank_exec_means_not_ready_only_before_the_first_answer() {
    use ErrorKind::*;
    for (fault, later) in [
        (Fault::Status(500), Unavailable),
        (Fault::Status(504), Timeout),
        (Fault::Status(409), Conflict),
        (Fault::Truncated, CutStream),
        (Fault::CutStream, CutStream),
    ] {
        let (standin, target) = start(northflank::NORTHFLANK).await;
        let mut sandbox = create(&target).await;
        for kind in [NotReady, later] {
            standin.inject(Op::Exec, fault, 1);
            assert_eq!(target.driver.exec(&mut sandbox, "true").await.unwrap_err().kind, kind, "{fault:?}");
            target.driver.exec(&mut sandbox, "true").await.unwrap();
        }
    }
}

async fn northflank_with(image: Option<&str>) -> (StandIn, Target) {
    let mut subject = Subject::new("northflank");
    subject.options.image = image.map(Into::into);
    subject.start().await
}

#[tokio::test]
async fn a_failed_northflank_deployment_is_ours_unless_the_image_is_known_to_work() {
    for (image, has_run, kind) in [
        (Some("alpnie"), false, ErrorKind::Setup),
        (Some("debian"), true, ErrorKind::Unavailable),
        (None, false, ErrorKind::Unavailable),
    ] {
        let (standin, target) = northflank_with(image).await;
        if has_run {
            expect(&standin, &target, &one_start(), None).await;
        }
        standin.remember(northflank::DEPLOYMENTS_FAIL, true.into());
        let report = expect(&standin, &target, &one_start(), Some(kind)).await;
        assert!(report.samples[0].error.as_ref().unwrap().message.starts_with("the deployment failed"));
    }
}

#[tokio::test]
async fn a_northflank_container_that_is_being_killed_is_not_yet_paused() {
    let (standin, target) = northflank_with(None).await;
    target.driver.pause(&mut create(&target).await).await.unwrap();
    assert_eq!(standin.log().iter().filter(|request| request.path.ends_with("/containers")).count(), 2);
}

#[tokio::test]
async fn daytonas_region_is_selected_by_header_unless_it_names_the_default() {
    for (asked, selected) in [("eu", Some("eu")), ("Local", None)] {
        let mut subject = Subject::new("daytona");
        subject.options.region = Some(asked.into());
        let (standin, target) = subject.start().await;
        assert_eq!(create(&target).await.placement.region.as_deref(), selected);
        assert_eq!(standin.log()[0].headers.get("x-daytona-region").map(String::as_str), selected);
    }
}

#[tokio::test]
async fn a_daytona_endpoint_without_search_is_listed_all_the_same() {
    for provider in [
        answering!(daytona::DAYTONA, "/search", 501, r#"{"code": "SEARCH_NOT_CONFIGURED"}"#),
        answering!(daytona::DAYTONA, "/search", 501, r#"{"code": "MANAGEMENT_PLANE_ELSEWHERE"}"#),
    ] {
        let (_standin, target) = start(provider).await;
        let sandbox = create(&target).await;
        let listed = Listing::whole(&*target.driver, sandbox.spec.tag.installation()).await;
        assert_eq!(listed, Ok(vec![sandbox.resource()]));
    }
}

#[test]
fn both_of_vercels_own_addresses_count() {
    for (url, via) in [
        ("https://api.vercel.com", None),
        ("https://vercel.com/api", None),
        ("http://127.0.0.1", Some("127.0.0.1")),
    ] {
        let account =
            ["VERCEL_TOKEN", "VERCEL_TEAM_ID", "VERCEL_PROJECT_ID"].map(|name| (name, "made-up-value"));
        let variables = account.into_iter().chain([("VERCEL_API_URL", url)]);
        let target = Subject::new("vercel-sandbox")
            .target_with(variables.map(|(name, value)| (name.into(), value.into())));
        assert_eq!(target.via.as_deref(), via);
    }
}

#[tokio::test]
async fn creates_beyond_flys_rate_are_foretold_and_excused() {
    let (standin, target) = start(fly::FLY_MACHINES).await;
    let foretold = |mode, samples, stagger_ms| {
        let mut plan = Plan::new(Suite::Start, mode, samples);
        plan.stagger = std::time::Duration::from_millis(stagger_ms);
        plan.why_too_fast(&target)
    };
    assert!(foretold(Mode::Burst, 5, 0).unwrap().contains("about 2 of these 5"));
    assert!(foretold(Mode::Staggered, 11, 200).unwrap().contains("about 6 of these 11"));
    assert_eq!(foretold(Mode::Burst, 3, 0), None);
    assert_eq!(foretold(Mode::Staggered, 100, 1000), None);
    assert_eq!(foretold(Mode::Sequential, 100, 0), None);

    standin.remember(fly::CREATES_ALLOWED, 3.into());
    let report = probe(&target, &Plan::new(Suite::Start, Mode::Burst, 5)).await;
    let failures = report.samples.iter().filter_map(|sample| sample.error.as_ref()?.kind);
    assert_eq!(failures.collect::<Vec<_>>(), [ErrorKind::RateLimited; 2]);
}
