use sanderling_probes::{ErrorKind, Installation, Phase, Sandbox, Settings, Spec, Tag, Tokens};
use sanderling_standins::interpreters::model;

use crate::subject::{Subject, info, interpreter_targets, one_start, probe, wrong_verdict};

const OPENAI: &str = "openai-code-interpreter";
const ANTHROPIC: &str = "anthropic-code-execution";
const TOGETHER: &str = "together-code-interpreter";

/// Needs no Python or Node.js.
fn instant(target: &'static str) -> Subject {
    let mut subject = Subject::new(target);
    subject.standin.instant = true;
    subject
}

fn tokens_of(calls: u64) -> Tokens {
    Tokens { input: calls * model::INPUT_TOKENS, output: calls * model::OUTPUT_TOKENS }
}

#[tokio::test]
#[ignore = "needs python3"]
async fn openai_behaves_and_only_its_execs_cost_tokens() {
    let sample = Subject::new(OPENAI).behaves().await;
    assert_eq!((sample.model.as_deref(), sample.tokens), (Some(model::OBEDIENT), tokens_of(2)));
}

#[tokio::test]
async fn anthropic_behaves_and_its_file_steps_cost_tokens_too() {
    let sample = Subject::new(ANTHROPIC).behaves().await;
    assert_eq!((sample.model.as_deref(), sample.tokens), (Some(model::OBEDIENT), tokens_of(4)));
}

#[tokio::test]
#[ignore = "needs python3"]
async fn together_behaves_in_one_session() {
    let sample = Subject::new(TOGETHER).behaves().await;
    assert!(sample.phases_ms.contains_key(&Phase::Read) && sample.model.is_none());
}

#[tokio::test]
#[ignore = "needs python3"]
async fn riza_behaves_and_claims_no_warm_exec() {
    assert!(Subject::new("riza").behaves().await.unsupported.contains(&Phase::WarmExec));
}

#[tokio::test]
#[ignore = "needs python3 and node"]
async fn every_interpreter_passes_the_behaviour_suite() {
    for target in interpreter_targets() {
        Subject::new(target).behaves().await;
    }
}

#[tokio::test]
async fn every_interpreter_survives_faults() {
    for target in interpreter_targets() {
        instant(target).survives_faults().await;
    }
}

#[tokio::test]
async fn only_a_broken_sandbox_counts_against_the_provider_and_tokens_count_either_way() {
    for target in [OPENAI, ANTHROPIC] {
        for (name, kind, calls) in [
            (model::REWRITES, ErrorKind::Model, 1),
            (model::PRETENDS, ErrorKind::Model, 1),
            (model::OVERLOADED, ErrorKind::Model, 0),
            ("retired-model", ErrorKind::Setup, 0),
            (model::BROKEN_SANDBOX, ErrorKind::Unavailable, 1),
        ] {
            let mut subject = instant(target);
            subject.options.model = Some(name.into());
            let (_standin, built) = subject.start().await;
            let report = probe(&built, &one_start()).await;
            assert_eq!(wrong_verdict(&report, &[kind]), None, "{target} with {name}");
            assert_eq!(
                (report.samples[0].tokens, report.unconfirmed),
                (tokens_of(calls), 0),
                "{target} with {name}"
            );
        }
    }
}

#[test]
fn a_model_is_never_assumed() {
    for (target, key, variable) in
        [(OPENAI, "OPENAI_API_KEY", "OPENAI_MODEL"), (ANTHROPIC, "ANTHROPIC_API_KEY", "ANTHROPIC_MODEL")]
    {
        let error = (info(target).build)(&Settings::with_variables([(key, "made-up")])).err().unwrap();
        assert!(error.kind == ErrorKind::Setup && error.message.contains(variable), "{error}");
    }
}

#[test]
fn an_option_that_cannot_be_honoured_is_refused() {
    for target in interpreter_targets().chain(["cloudflare-sandbox"]) {
        let mut settings = Settings::default();
        settings.options.extra.insert("tol".into(), "typo".into());
        assert_eq!(
            (info(target).build)(&settings).err().unwrap().message,
            "this target takes no `tol` option"
        );
        settings.options.region = Some("eu".into());
        assert_eq!(
            (info(target).build)(&settings).err().unwrap().message,
            "this target takes no `region` option"
        );
    }
}

#[tokio::test]
async fn openai_asks_for_the_smallest_tier_that_fits_and_records_it() {
    let mut subject = instant(OPENAI);
    subject.options.size.memory_mib = Some(2048);
    let (standin, target) = subject.start().await;
    let report = probe(&target, &one_start()).await;
    assert_eq!(report.samples[0].placement.size.memory_mib, Some(4096));
    assert_eq!(standin.history().last().unwrap().request["memory_limit"], "4g");
}

#[tokio::test]
async fn together_reports_an_error_that_arrives_with_status_200() {
    let (standin, target) = instant(TOGETHER).start().await;
    let spec = Spec::new(Tag::new(&Installation::random(), chrono::Utc::now()), one_start().lifetime());
    let mut sandbox = Sandbox::new(spec, target.driver.placement());
    sandbox.id.set("ses_expired").unwrap();
    let error = target.driver.exec(&mut sandbox, "pass").await.unwrap_err();
    assert!(error.kind == ErrorKind::Unavailable && error.message.contains("not found"), "{error}");
    assert!(standin.leftovers().is_empty());
}
