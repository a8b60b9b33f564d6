use std::path::Path;
use std::sync::Arc;

use sanderling_probes::{Connection, ErrorKind, Phase, Report, Settings, Target, behaviour, drivers};
use sanderling_probes::{Control, MemoryLedger, run};

use crate::subject::{Subject, one_start, probe, wrong_verdict};

const KEY: &str = "made-up-acme-key";

fn target(command: &[&str], folder: &Path) -> Target {
    let mut subject = Subject::new("command");
    subject.options.command = command.iter().map(|word| word.to_string()).collect();
    subject.options.region = Some("here".into());
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/command-driver");
    let variables = [
        ("PATH", "/usr/local/bin:/usr/bin:/bin"),
        ("PYTHONPATH", example),
        ("ACME_API_KEY", KEY),
        ("FOLDER", folder.to_str().unwrap()),
    ];
    subject.target_with(variables.map(|(name, value)| (name.to_owned(), value.to_owned())))
}

/// Probes a shell program whose one sandbox is a file. `cases` go in front of those that behave.
async fn probe_script(cases: &str) -> (Report, bool) {
    let script = format!(
        r#"cd "$FOLDER"
        say() {{ printf '{{"id":%s,%s}}\n' "$id" "$1"; }}
        member() {{ printf %s "$line" | sed "s/.*\"$1\":\"\([^\"]*\)\".*/\1/"; }}
        while read -r line; do
            id=${{line#*:}}; id=${{id%%,*}}
            case $(member op) in
                {cases}
                hello) say '"result":{{}}';;
                create) member tag > box; say '"result":{{"sandbox":"box"}}';;
                exec) say '"result":{{"exit_code":0,"stdout":"'"$(sh -c "$(member code)")"'"}}';;
                delete) rm -f box; say '"result":null';;
                exists) say '"result":{{"exists":'$([ -e box ] && echo true || echo false)'}}';;
                list) say '"result":{{"resources":[{{"kind":"sandbox","id":"foreign","tag":null}}'$(
                    [ -e box ] && echo ',{{"kind":"sandbox","id":"box","tag":"'$(cat box)'"}}')']}}';;
            esac
        done"#
    );
    let folder = tempfile::tempdir().unwrap();
    let mut plan = one_start();
    plan.patience.teardown = std::time::Duration::from_secs(10);
    let report = probe(&target(&["sh", "-c", &script], folder.path()), &plan).await;
    (report, folder.path().join("box").exists())
}

#[tokio::test]
#[ignore = "needs python3"]
async fn a_program_with_every_step_passes_the_behaviour_suite() {
    let folder = tempfile::tempdir().unwrap();
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wire/folders_driver.py");
    let target = target(&["python3", "-B", program, folder.path().to_str().unwrap()], folder.path());
    let sample = behaviour::check(&target).await.unwrap();
    assert_eq!(sample.unsupported, []);
    assert!(sample.phases_ms.contains_key(&Phase::Baseline));
    assert_eq!(sample.placement.region.as_deref(), Some("here"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn the_least_program_is_credited_with_nothing_it_did_not_declare() {
    let (report, left) = probe_script("").await;
    assert_eq!((wrong_verdict(&report, &[]), left), (None, false));
    let placement = &report.samples[0].placement;
    assert_eq!((&placement.region, placement.connection), (&None, Connection::New));
}

#[tokio::test]
async fn notices_a_byte_order_mark_and_windows_line_ends_are_harmless() {
    let noisy = r#"hello) echo 'A new version is out'; echo '{"id":1,"level":"info"}'; echo '[1]'
        printf '\357\273\277{"id":1,"result":{}}\r\n';;"#;
    assert_eq!(wrong_verdict(&probe_script(noisy).await.0, &[]), None);
}

#[tokio::test]
async fn each_way_to_fail_is_named_redacted_and_torn_down() {
    use ErrorKind::*;
    let cases = [
        (
            r#"create) say '"error":{"kind":"quota","message":"full: '$ACME_API_KEY'"}';;"#,
            Quota,
            "full: [redacted]",
        ),
        (r#"create) member tag > box; say '"error":{"kind":"timeout","message":"late"}';;"#, Timeout, "late"),
        (r#"create) member tag > box; say '"error":"odd"';;"#, Internal, "odd"),
        (r#"create) member tag > box; say '"result":{"name":"box"}';;"#, Setup, "missing field `sandbox`"),
        (
            r#"create) member tag > box; echo "died with $ACME_API_KEY" >&2; exit 7;;"#,
            Internal,
            "7): died with [red",
        ),
        (r#"exec) kill -9 $$;;"#, Internal, "SIGKILL"),
        (r#"exec) say '"result":{"stdout":"no status"}';;"#, Setup, "missing field `exit_code`"),
        (r#"exec) say '"result":{"exit_code":0,"stdout":"canned"}';;"#, WrongAnswer, "canned"),
        (r#"exec) exec cat /dev/zero;;"#, Internal, "more than 4 MiB"),
        (r#"hello) say '"result":{"lifetme":true}';;"#, Setup, "unknown field `lifetme`"),
    ];
    let runs = cases.map(async |(case, kind, words)| {
        let (report, left) = probe_script(case).await;
        assert_eq!((wrong_verdict(&report, &[kind]), left, report.unconfirmed), (None, false, 0), "{case}");
        let message = &report.samples[0].error.as_ref().unwrap().message;
        assert!(message.contains(words) && !message.contains(KEY), "{case}: {message}");
    });
    futures_util::future::join_all(runs).await;
}

#[tokio::test]
async fn a_missing_program_or_command_is_a_fault_of_the_setup() {
    let report = probe(&target(&["no-such-program"], Path::new("/")), &one_start()).await;
    assert_eq!(wrong_verdict(&report, &[ErrorKind::Setup]), None);
    let info = drivers().into_iter().find(|info| info.target == "command").unwrap();
    assert!((info.build)(&Settings::default()).err().unwrap().message.contains("`command`"));
}

#[tokio::test]
async fn the_program_has_a_process_group_of_its_own_so_that_ctrl_c_spares_it() {
    let leads_a_group = r#"hello) kill -s 0 -- -$$ && say '"result":{}' || exit 1;;"#;
    assert_eq!(wrong_verdict(&probe_script(leads_a_group).await.0, &[]), None);
}

#[tokio::test]
async fn a_list_that_the_program_calls_incomplete_is_used_and_proves_nothing() {
    let cases = r#"create) member tag > box; say '"error":{"kind":"timeout"}';;
        list) say '"result":{"incomplete":"page 2 failed","resources":['$(
            [ -e box ] && echo '{"kind":"sandbox","id":"box","tag":"'$(cat box)'"}')']}';;"#;
    let (report, left) = probe_script(cases).await;
    assert_eq!((report.unconfirmed, left), (0, false));

    let (report, left) = probe_script(&cases.replace("-e box", "-e none")).await;
    assert_eq!((report.leftovers[0].error.as_deref(), left), (Some("unavailable: page 2 failed"), true));
}

#[tokio::test]
async fn the_account_that_a_program_names_is_recorded_in_place_of_its_key() {
    let (folder, ledger) = (tempfile::tempdir().unwrap(), Arc::new(MemoryLedger::default()));
    let script = r#"read -r _; echo '{"id":1,"result":{"account":"'$1'"}}'
        read -r _; echo '{"id":2,"error":{"kind":"quota"}}'; cat"#;
    let mut recorded = Vec::new();
    for [program, account] in [["old", "acme/1"], ["new", "acme/1"], ["old", "acme/2"]] {
        let (target, plan) = (target(&["sh", "-c", script, program, account], folder.path()), one_start());
        run(&target, &plan, ledger.clone(), Control::default()).await;
        recorded.extend(ledger.entries().into_iter().find(|(entry, _)| entry.run == plan.id).unwrap().0.key);
    }
    assert!(recorded[0] == recorded[1] && recorded[0] != recorded[2], "{recorded:?}");
}
