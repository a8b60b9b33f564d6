//! What each vendor's own codes and wording mean, and who is to blame.

use std::time::Duration;

use axum::extract::Request;
use axum::middleware::Next;
use axum::response::IntoResponse;
use sanderling_probes::{ErrorKind, Installation, Listing};
use sanderling_standins::frame::{Fault, KEY, Op, Plane, Refusal, typed_reply};
use sanderling_standins::hosted::{blaxel, daytona::DAYTONA, e2b::E2B, fly::FLY_MACHINES, modal, northflank};
use sanderling_standins::hosted::{
    cubesandbox::CUBESANDBOX, daytona_v0::DAYTONA_V0, together, vercel::VERCEL_SANDBOX,
};

use crate::subject::{Subject, one_start};
use crate::support::{blank, create, expect, start, start_gives};

#[tokio::test]
async fn a_refused_create_is_told_apart() {
    use ErrorKind::*;
    const FAILED_TO_START: &str =
        r#"{"id": "a", "state": "error", "cpu": 2, "memory": 4, "gpu": 0, "toolboxProxyUrl": ""}"#;
    for (provider, kind) in [
        (answering!(E2B, "/v2/sandboxes", 404, r#"{"message": "template not found"}"#), Setup),
        (
            answering!(E2B, "/v2/sandboxes", 503, r#"{"error_code": "sandbox_capacity_unavailable"}"#),
            NoCapacity,
        ),
        (answering!(E2B, "/v2/sandboxes", 201, r#"{"sandboxID": ""}"#), BadReply),
        (answering!(DAYTONA, "/sandboxes", 400, r#"{"code": "DEFAULT_IMAGE_NOT_CONFIGURED"}"#), Setup),
        (answering!(DAYTONA, "/sandboxes", 429, r#"{"code": "OVERLOADED"}"#), NoCapacity),
        (answering!(DAYTONA, "/sandboxes", 409, r#"{"code": "IMAGE_BUILD_FAILED"}"#), Setup),
        (answering!(DAYTONA, "/sandboxes", 409, r#"{"code": "IMAGE_CLASS_MISMATCH"}"#), Setup),
        (answering!(DAYTONA, "/sandboxes", 409, r#"{"code": "IMAGE_TOO_LARGE"}"#), Setup),
        (answering!(DAYTONA, "/sandboxes", 501, r#"{"code": "WORKLOAD_PLANE_ELSEWHERE"}"#), Setup),
        (answering!(DAYTONA, "/sandboxes", 403, r#"{"code": "PROJECT_BUDGET_EXCEEDED"}"#), Quota),
        (
            answering!(blaxel::BLAXEL, "/sandboxes", 402, r#"{"error": {"code": "USAGE_LIMIT_EXCEEDED"}}"#),
            Quota,
        ),
        (answering!(DAYTONA_V0, "/sandbox", 400, r#"{"message": "No available runners"}"#), NoCapacity),
        (answering!(DAYTONA_V0, "/sandbox", 404, r#"{"message": "Region not found"}"#), Setup),
        (
            answering!(
                DAYTONA_V0,
                "/sandbox",
                400,
                r#"{"message": "Snapshot a is not available in region eu"}"#
            ),
            Setup,
        ),
        (answering!(DAYTONA_V0, "/sandbox", 200, FAILED_TO_START), Unavailable),
        (answering!(CUBESANDBOX, "/sandboxes", 500, r#"{"message": "no more resource"}"#), NoCapacity),
        (answering!(FLY_MACHINES, "/machines", 422, r#"{"status": "insufficient_capacity"}"#), NoCapacity),
        (answering!(FLY_MACHINES, "/wait", 200, r#"{"state": "failed"}"#), Unavailable),
        (
            answering!(
                VERCEL_SANDBOX,
                "/v3/sandboxes",
                500,
                r#"{"error": {"message": "quota service down"}}"#
            ),
            Unavailable,
        ),
    ] {
        let (_standin, target) = start(provider).await;
        let error = target.driver.create(&mut blank(&target, &Installation::random())).await.unwrap_err();
        assert_eq!(error.kind, kind, "{}: {error}", provider.id);
    }
}

#[tokio::test]
async fn a_sandbox_that_is_not_ready_is_told_from_one_that_is_gone() {
    use ErrorKind::*;
    for (provider, kind) in [
        (
            answering!(E2B, "/Start", 502, r#"{"message": "The sandbox is running but port is not open"}"#),
            NotReady,
        ),
        (answering!(E2B, "/Start", 502, r#"{"message": "The sandbox was not found"}"#), NotFound),
        (answering!(DAYTONA, "/processes", 409, r#"{"code": "SANDBOX_NOT_RUNNING"}"#), NotReady),
        (
            answering!(blaxel::BLAXEL, "/process", 404, r#"{"error": {"code": "WORKLOAD_UNAVAILABLE"}}"#),
            NotReady,
        ),
        (
            answering!(blaxel::BLAXEL, "/process", 404, r#"{"error": {"code": "WORKLOAD_NOT_FOUND"}}"#),
            NotFound,
        ),
        (answering!(DAYTONA_V0, "/execute", 400, r#"{"message": "Is the Sandbox started?"}"#), NotReady),
        (answering!(FLY_MACHINES, "/exec", 412, r#"{"error": "machine not running"}"#), NotReady),
    ] {
        let (_standin, target) = start(provider).await;
        let error = target.driver.exec(&mut create(&target).await, "true").await.unwrap_err();
        assert_eq!(error.kind, kind, "{}: {error}", provider.id);
    }
}

#[tokio::test]
async fn the_wait_is_read_from_wherever_the_vendor_puts_it() {
    const IN_BODY: &str = r#"{"code": "RATE_LIMITED", "retry_after_seconds": 7}"#;
    for (provider, inject, wait_ms) in [
        (E2B, true, 1000),
        (modal::MODAL, true, 1500),
        (answering!(DAYTONA, "/sandboxes", 429, IN_BODY), false, 7000),
    ] {
        let (standin, target) = start(provider).await;
        standin.inject(Op::Create, Fault::Refuse(Refusal::RateLimit), inject.into());
        target.driver.prepare().await.unwrap();
        let error = target.driver.create(&mut blank(&target, &Installation::random())).await.unwrap_err();
        assert_eq!(
            (error.kind, error.retry_after),
            (ErrorKind::RateLimited, Some(Duration::from_millis(wait_ms)))
        );
    }
}

#[tokio::test]
async fn only_daytona_names_a_wait_after_its_limit() {
    async fn limited(_: Request, _: Next) -> impl IntoResponse {
        let waits = [("retry-after-ms", "250"), ("retry-after-sandbox-create", "7")];
        (waits, typed_reply(429, "application/json", "{}"))
    }
    for (provider, seconds) in [
        (tampered!(DAYTONA, limited), Some(7)),
        (tampered!(DAYTONA_V0, limited), Some(7)),
        (tampered!(E2B, limited), None),
    ] {
        let (_standin, target) = start(provider).await;
        let error = target.driver.create(&mut blank(&target, &Installation::random())).await.unwrap_err();
        let expected = (ErrorKind::RateLimited, seconds.map(Duration::from_secs));
        assert_eq!((error.kind, error.retry_after), expected, "{}", provider.id);
    }
}

#[tokio::test]
async fn an_e2b_fork_that_failed_inside_a_201_is_an_error() {
    const FAILED: &str = r#"[{"error": {"code": 429, "message": "maximum number of concurrent sandboxes"}}]"#;
    let (_standin, target) = start(answering!(E2B, "/fork", 201, FAILED)).await;
    let (mut parent, mut child) = (create(&target).await, blank(&target, &Installation::random()));
    assert_eq!(target.driver.fork(&mut parent, &mut child).await.unwrap_err().kind, ErrorKind::Quota);
}

#[tokio::test]
async fn a_together_sandbox_that_failed_inside_a_200_is_an_error() {
    for (reason, kind) in
        [("out_of_capacity", ErrorKind::NoCapacity), ("internal_error", ErrorKind::Unavailable)]
    {
        let (standin, target) = start(together::TOGETHER_CODE_SANDBOX).await;
        standin.remember(together::FAILURE_TO_START, reason.into());
        expect(&standin, &target, &one_start(), Some(kind)).await;
    }
}

#[tokio::test]
async fn a_modal_image_that_cannot_be_built_stops_creates_but_not_sweeps() {
    let (standin, target) = start(modal::MODAL).await;
    standin.remember(modal::BROKEN_IMAGE, true.into());
    let report = expect(&standin, &target, &one_start(), Some(ErrorKind::Setup)).await;
    assert!(report.samples[0].error.as_ref().unwrap().message.contains("manifest unknown"));
    assert_eq!(
        (target.driver.prepare().await, Listing::whole(&*target.driver, &Installation::random()).await),
        (Ok(()), Ok(vec![]))
    );
}

#[tokio::test]
async fn a_missing_northflank_project_is_a_fault_of_the_set_up() {
    start_gives(answering!(northflank::NORTHFLANK, "/projects/standin", 404, "{}"), Some(ErrorKind::Setup))
        .await;
}

#[tokio::test]
async fn blaxels_key_does_not_go_to_a_host_that_is_not_its_own() {
    let (standin, target) = start(blaxel::BLAXEL).await;
    // The stand-in's own port under another name, so that a request there would be seen.
    standin.remember(blaxel::SANDBOX_URL, standin.sandbox_url().replace("127.0.0.1", "localhost").into());
    expect(&standin, &target, &one_start(), Some(ErrorKind::BadReply)).await;
    assert!(standin.log().iter().all(|request| request.plane == Plane::Control));
}

#[tokio::test]
async fn a_fly_token_may_come_with_its_scheme_and_is_redacted_without_it() {
    let (standin, _) = start(FLY_MACHINES).await;
    let variables =
        standin.env().into_iter().map(|(name, value)| (name, value.replace(KEY, &format!("FlyV1 {KEY}"))));
    let target = Subject::new("fly-machines").target_with(variables);
    create(&target).await;
    assert_eq!(standin.log()[0].headers["authorization"], format!("FlyV1 {KEY}"));

    standin.inject(Op::List, Fault::EchoHeaders, 1);
    let echoed = Listing::whole(&*target.driver, &Installation::random()).await.unwrap_err().message;
    assert!(echoed.contains("[redacted]") && !echoed.contains(KEY), "{echoed}");
}
