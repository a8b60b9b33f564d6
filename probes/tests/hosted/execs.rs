//! A command succeeds only on the provider's word that it ended, however that word arrives.

use sanderling_probes::{Blame, ErrorKind, Installation, Output, Phase};
use sanderling_standins::frame::grpc::frame;
use sanderling_standins::frame::{Fault, Op};
use sanderling_standins::hosted::{
    blaxel, codesandbox, daytona, daytona_v0, e2b, fly, modal, northflank, together, vercel,
};
use sanderling_standins::provider;

use crate::subject::{one_start, probe, sandbox_targets};
use crate::support::{blank, create, expect, one_lifecycle, start, start_gives};

fn connect_stream(events: &[&str], end: &str) -> Vec<u8> {
    let mut last = frame(end.as_bytes());
    last[0] = 2;
    events.iter().flat_map(|event| frame(event.as_bytes())).chain(last).collect()
}

fn output(exit_code: i32, stdout: &str, stderr: &str) -> Output {
    Output { exit_code, stdout: stdout.into(), stderr: stderr.into() }
}

#[tokio::test]
async fn output_and_status_arrive_intact() {
    for id in sandbox_targets() {
        let (_standin, target) = start(provider(id).unwrap()).await;
        let script =
            r#"printf '%s\n' "it's" '$HOME é'; head -c 9000 /dev/zero | tr '\0' x; echo oops >&2; exit 7"#;
        let ran = target.driver.exec(&mut create(&target).await, script).await.unwrap();
        let printed = format!("it's\n$HOME é\n{}", "x".repeat(9000));
        match id {
            "codesandbox" | "daytona-v0" => assert_eq!(ran, output(7, &format!("{printed}oops\n"), "")),
            _ => assert_eq!(ran, output(7, &printed, "oops\n"), "{id}"),
        }
    }
}

#[tokio::test]
async fn a_well_formed_reply_with_no_exit_status_is_no_success() {
    const DATA: &str = r#"{"event": {"data": {"stdout": "NDI="}}}"#;
    for provider in [
        answering!(e2b::E2B, "/Start", 200, connect_stream(&[DATA], "{}")),
        answering!(e2b::E2B, "/Start", 200, connect_stream(&[DATA, r#"{"event": {"end": {}}}"#], "{}")),
        answering!(daytona::DAYTONA, "/processes", 201, r#"{"id": "p", "reason": "lost"}"#),
        answering!(daytona::DAYTONA, "/processes", 201, r#"{"id": "p", "reason": "exited"}"#),
        answering!(daytona_v0::DAYTONA_V0, "/execute", 200, r#"{"result": "42"}"#),
        answering!(daytona_v0::DAYTONA_V0, "/execute", 200, r#"{"result": "42", "exitCode": -1}"#),
        answering!(blaxel::BLAXEL, "/process", 200, r#"{"status": "running", "exitCode": 0}"#),
        answering!(vercel::VERCEL_SANDBOX, "/cmd", 200, "{\"command\": {\"exitCode\": null}}\n"),
        answering!(vercel::VERCEL_SANDBOX, "/cmd", 200, r#"{"stream": "error", "data": {"code": "closed"}}"#),
        answering!(
            together::TOGETHER_CODE_SANDBOX,
            "/io",
            200,
            "data: {\"type\": \"stdout\", \"output\": \"42\"}\n\n"
        ),
        tampered!(modal::MODAL, async |request: axum::extract::Request, next: axum::middleware::Next| {
            match request.uri().path().ends_with("/TaskExecWait") {
                true => sanderling_standins::frame::grpc::reply([()]),
                false => next.run(request).await,
            }
        }),
    ] {
        start_gives(provider, Some(ErrorKind::CutStream)).await;
    }
}

#[tokio::test]
async fn an_error_at_the_end_of_an_e2b_stream_is_quoted() {
    const END: &str = r#"{"error": {"code": "internal", "message": "no space left"}}"#;
    let report = start_gives(
        answering!(e2b::E2B, "/Start", 200, connect_stream(&[], END)),
        Some(ErrorKind::Unavailable),
    )
    .await;
    assert!(report.samples[0].error.as_ref().unwrap().message.contains("no space left"));
}

#[tokio::test]
async fn a_fly_command_that_a_signal_ended_has_not_succeeded() {
    let (_standin, target) =
        start(answering!(fly::FLY_MACHINES, "/exec", 200, r#"{"exit_signal": 9}"#)).await;
    assert_eq!(target.driver.exec(&mut create(&target).await, "true").await, Ok(output(137, "", "")));
}

#[tokio::test]
async fn an_empty_502_from_daytonas_toolbox_fails_the_exec_and_teardown_follows() {
    let (standin, target) = start(daytona::DAYTONA).await;
    standin.inject(Op::Exec, Fault::Status(502), 1);
    let sample =
        expect(&standin, &target, &one_start(), Some(ErrorKind::Unavailable)).await.samples.remove(0);
    assert_eq!((sample.error.unwrap().phase, sample.blame), (Some(Phase::FirstExec), Some(Blame::Provider)));
}

#[tokio::test]
async fn a_command_may_end_after_the_first_reply_or_before_it() {
    for (provider, quirk, expected) in [
        (daytona::DAYTONA, daytona::SLOW_COMMANDS, output(3, "out\n", "err\n")),
        (codesandbox::CODESANDBOX, codesandbox::FAST_COMMANDS, output(3, "out\nerr\n", "")),
    ] {
        let (standin, target) = start(provider).await;
        standin.remember(quirk, true.into());
        let ran = target.driver.exec(&mut create(&target).await, "echo out; echo err >&2; exit 3").await;
        assert_eq!(ran, Ok(expected));
    }
}

#[tokio::test]
async fn a_sandbox_that_is_still_starting_is_asked_again() {
    for (provider, quirk) in
        [(modal::MODAL, modal::EXECS_TOO_EARLY), (northflank::NORTHFLANK, northflank::EXECS_TOO_EARLY)]
    {
        let (standin, target) = start(provider).await;
        standin.remember(quirk, 2.into());
        expect(&standin, &target, &one_start(), None).await;
        assert_eq!(standin.recall(quirk), Some(0.into()));
    }
}

#[tokio::test]
async fn state_lost_at_e2bs_second_pause_is_a_failure_and_not_a_fast_resume() {
    let (standin, target) = start(e2b::E2B).await;
    standin.remember(e2b::FORGETFUL, true.into());
    let sample = probe(&target, &one_lifecycle()).await.samples.remove(0);
    let failure = sample.error.unwrap();
    assert_eq!((failure.kind, failure.phase), (Some(ErrorKind::LostState), Some(Phase::SecondResume)));
    assert!(!sample.phases_ms.contains_key(&Phase::Resume) && standin.leftovers().is_empty());
}

#[tokio::test]
async fn a_start_sends_no_request_that_it_could_do_without() {
    for id in sandbox_targets() {
        let requests = match id {
            "modal" => 5,
            "together-code-sandbox" => 4,
            "fly-machines" | "codesandbox" => 3,
            // One create and one exec.
            _ => 2,
        };
        let (standin, target) = start(provider(id).unwrap()).await;
        target.driver.prepare().await.unwrap();
        standin.clear_log();
        let mut sandbox = blank(&target, &Installation::random());
        target.driver.create(&mut sandbox).await.unwrap();
        target.driver.exec(&mut sandbox, "true").await.unwrap();
        let sent = standin.log().into_iter().filter(|request| !matches!(&*request.method, "NOTE" | "WS"));
        assert_eq!(sent.count(), requests, "{id}");
    }
}

#[tokio::test]
async fn a_modal_answer_that_is_cut_short_is_no_answer_even_with_an_exit_status() {
    let (standin, target) = start(modal::MODAL).await;
    let mut sandbox = create(&target).await;
    standin.inject(Op::Exec, Fault::CutAtEnd, usize::MAX);
    assert_eq!(target.driver.exec(&mut sandbox, "echo 42; exit 3").await, Ok(output(3, "42\n", "")));
    assert_eq!(target.driver.exec(&mut sandbox, "printf 4").await.unwrap_err().kind, ErrorKind::CutStream);
}
