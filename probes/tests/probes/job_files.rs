//! What a job file may say, and what a job then asks of a target. No test here runs one.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rust_decimal::dec;
use sanderling_catalog::document::parse;
use sanderling_catalog::units::Usd;
use sanderling_probes::*;
use tempfile::TempDir;

pub fn job(text: &str) -> Job {
    Job::from_node(&parse(text).unwrap(), Path::new("."), "test").unwrap()
}

fn read(folder: &TempDir, bytes: impl AsRef<[u8]>) -> Result<Job, String> {
    let path = folder.path().join("our tests.yaml");
    fs::write(&path, bytes).unwrap();
    Job::read(&path).map_err(|problem| problem.to_string())
}

fn info(driver: &str) -> DriverInfo {
    drivers().into_iter().find(|info| info.target == driver).unwrap()
}

/// Made-up values for all that the driver needs. Nothing is ever sent.
fn settings(driver: &str) -> Settings {
    let value = |name: &str| if name.ends_with("_URL") { "https://unset.invalid" } else { "made-up-value" };
    let required = info(driver).variables.iter().filter(|variable| variable.required);
    Settings::with_variables(required.map(|variable| (variable.name, value(variable.name))))
}

fn allow(job: Job, driver: &str, spending: Spending) -> Result<AllowedRun, String> {
    allow_with(job, driver, &settings(driver), spending)
}

fn allow_with(job: Job, driver: &str, settings: &Settings, spending: Spending) -> Result<AllowedRun, String> {
    let target = job.target(driver, &info(driver), settings).map_err(|error| error.message)?;
    let plan = Order { samples: 1, ..Order::new(driver) }.with_job(Arc::new(job)).plan();
    // A cent for each vCPU and minute.
    let listed = |most: &SandboxUse| Some(Usd(most.vcpu?.0 * most.lifetime.0 / dec!(6000)));
    spending.allow(target, info(driver), plan, Trigger::CommandLine, listed).map_err(|why| why.to_string())
}

#[test]
fn only_steps_are_required_and_a_step_may_be_a_bare_command() {
    let job =
        read(&TempDir::new().unwrap(), "steps:\n  - make, fast\n  - {name: unit tests, run: true}").unwrap();
    let steps: Vec<_> = job.steps.iter().map(|step| (&*step.name, &*step.run)).collect();
    assert_eq!(steps, [("step-1", "make, fast"), ("unit tests", "true")]);
    assert_eq!((&*job.name, job.timeout, job.network), ("our-tests", Duration::from_secs(600), None));
}

#[test]
fn an_exclamation_mark_that_is_no_tag_is_kept() {
    let text = "# Mind!\nsteps:\n- '! a'\n- test ! -e b\n- run: |\n    ! c";
    let job = read(&TempDir::new().unwrap(), text).unwrap();
    assert!(job.steps.iter().map(|step| &step.run).eq(["! a", "test ! -e b", "! c"]));
}

/// Stored runs pool by these, so they may change only with the jobs' steps.
#[test]
fn the_shipped_jobs_are_the_examples_and_keep_their_versions() {
    let versions = Job::shipped_names().map(|name| {
        let example = format!("{}/../examples/jobs/{name}.yaml", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(Job::shipped(name), Some(Job::read(Path::new(&example)).unwrap()));
        Job::shipped(name).unwrap().version
    });
    assert_eq!(versions, ["0c8a9b3079c5", "7932caf27e92"]);
}

#[test]
fn the_version_follows_what_runs_and_nothing_else() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("data");
    fs::write(&data, "1").unwrap();
    let version = |bytes: &[u8]| read(&folder, bytes).unwrap().version;
    let text =
        "files: [data]\nenv: {A: é, B: 2}\nsecrets: [X, Y]\nsteps:\n  - run: |\n      one\n      two\n";
    let first = version(text.as_bytes());
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let json =
        r#"{"steps": ["one\ntwo"], "secrets": ["Y", "X"], "env": {"B": 2, "A": "é"}, "files": "./data"}"#;
    let renamed = format!("# A comment\nname: other\ntimeout: 1h\nvcpu: 4\n{text}");
    for same in [&utf16, json.as_bytes(), renamed.as_bytes(), text.replace('\n', "\r\n").as_bytes()] {
        assert_eq!(version(same), first);
    }

    let mut versions = vec![first];
    for (from, to) in [("two", "three"), ("B: 2", "B: 3"), ("X,", "Z,"), ("- run", "- name: a\n    run")] {
        versions.push(version(text.replace(from, to).as_bytes()));
    }
    for more in ["image: node:22", "images: {e2b: node}", "network: true", "network: false"] {
        versions.push(version(format!("{more}\n{text}").as_bytes()));
    }
    fs::write(&data, "2").unwrap();
    versions.push(version(text.as_bytes()));
    fs::set_permissions(&data, PermissionsExt::from_mode(0o755)).unwrap();
    versions.push(version(text.as_bytes()));
    assert_eq!(versions.iter().collect::<std::collections::BTreeSet<_>>().len(), 11, "{versions:?}");
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let folder = TempDir::new().unwrap();
    let outside = tempfile::NamedTempFile::new().unwrap();
    symlink(outside.path(), folder.path().join("link")).unwrap();
    fs::create_dir(folder.path().join("circle")).unwrap();
    symlink(".", folder.path().join("circle/again")).unwrap();
    fs::write(folder.path().join("large"), vec![0; (1 << 20) + 1]).unwrap();
    for (line, expected) in [
        ("timeot: 5m", "did you mean `timeout`"),
        ("timeout: 0s", "timeout: it must be from 1s to 5h"),
        ("timeout: 6h", "timeout: it must be from 1s to 5h"),
        ("vcpu: 0", "vcpu: it must be more than 0"),
        ("name: a/b", "name: `a/b` cannot be a name"),
        ("name: a@1", "name: `a@1` cannot be a name"),
        ("image: node 22", "image: expected the name of an image"),
        ("env: {A-B: 1}", "env: expected only names of variables"),
        ("secrets: [TOKEN=hunter2]", "secrets: expected only names of variables"),
        ("secrets: {TOKEN: hunter2}", "secrets: expected one value"),
        ("files: [absent]", "files: cannot read `absent`"),
        ("files: [../up]", "is not a path inside"),
        ("files: [/absolute]", "is not a path inside"),
        ("files: [link]", "is a link that leads out"),
        ("files: [large]", "past 1 MiB of files"),
        ("files: [circle]", "circle/again"),
    ] {
        let message = read(&folder, format!("steps: [make]\n{line}")).unwrap_err();
        assert!(message.contains("tests.yaml, line 2: ") && message.contains(expected), "{line}: {message}");
        assert!(!message.contains("hunter2"), "{message}");
    }
    for (text, expected) in [
        ("name: a", "`steps` is missing"),
        ("steps: []", "from 1 to 100 steps"),
        ("steps:\n- a\n- {name: Step_1, run: b}", "line 3: steps: another step is already named `step-1`"),
        ("steps:\n- a\n- {name: b}", "line 3: steps: `run` is missing"),
        ("steps:\n- a\n- ' '", "line 3: steps: a step has nothing to run"),
        ("steps:\n- a\n- echo note: this", "line 3: steps: a command with `: ` in it"),
        (
            "steps:\n- a\n- ! grep x file",
            "line 3: YAML drops a `!` at the start of a value; put it in quotes",
        ),
        ("steps:\n- a\n- run: ! grep x file", "line 3: YAML drops a `!`"),
        ("steps:\n- a\n- ! [ -f x ]", "line 3: YAML drops a `!`"),
        ("steps:\n- a\n- !foo", "line 3: YAML drops a `!`"),
        ("steps:\n- a\n- {run: !foo bar}", "line 3: YAML drops a `!`"),
        ("steps: [a]\nenv: {A: !b c}", "line 2: YAML drops a `!`"),
    ] {
        let message = read(&folder, text).unwrap_err();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn a_request_can_name_a_job_and_cannot_bring_one() {
    let order = |json| serde_json::from_value::<Order>(json);
    assert!(order(serde_json::json!({"target": "e2b", "job": {"steps": ["id"]}})).is_err());
    let named = order(serde_json::json!({"target": "e2b", "job": "cpu"})).unwrap();
    assert_eq!(named.check().unwrap_err().field, "job");
    let order = named.with_job(Arc::new(Job::shipped("cpu").unwrap()));
    assert_eq!((order.check(), order.plan().suite), (Ok(()), Suite::Job));
    assert_eq!(Order { suite: Suite::Lifecycle, ..order }.check().unwrap_err().field, "suite");
    assert_eq!(Order { suite: Suite::Job, ..Order::new("e2b") }.check().unwrap_err().field, "suite");
}

#[test]
fn the_job_sets_the_image_and_the_size_and_otherwise_targets_get_one_size() {
    let placed = |text: &str, driver: &str, own: Size| {
        let mut settings = settings(driver);
        settings.options.size = own;
        let target = job(&format!("steps: [a]\n{text}")).target("ours", &info(driver), &settings).unwrap();
        let Placement { image, size, .. } = target.driver.placement();
        (image.unwrap(), size.vcpu.zip(size.memory_mib))
    };
    let (none, one) = (Size::default(), Size { vcpu: Some(1.0), memory_mib: Some(1024) });
    assert_eq!(placed("image: node:22", "fly-machines", none), ("node:22".into(), Some((2.0, 4096))));
    assert_eq!(placed("", "fly-machines", one).1, Some((1.0, 1024)));
    assert_eq!(placed("vcpu: 4", "fly-machines", one).1, Some((4.0, 8192)));
    assert_eq!(placed("image: a\nimages: {fly-machines: b}", "fly-machines", none).0, "b");
    assert_eq!(placed("image: a\nimages: {fly-machines: b, ours: c}", "fly-machines", none).0, "c");
    assert_eq!(placed("vcpu: 4\nmemory: 8GiB", "e2b", one), ("base".into(), Some((4.0, 8192))));
    assert_eq!(placed("vcpu: 4\nmemory: 8GiB", "daytona-v0", one).1, Some((4.0, 8192)));
    assert_eq!(placed("image: a\nvcpu: 4\nmemory: 8GiB", "cubesandbox", none), ("a".into(), None));
    assert_eq!(placed("image: a\nimages: {e2b: default}", "e2b", none).0, "base");
    assert_eq!(placed("vcpu: 4", "novita", none), ("base".into(), None));
}

#[test]
fn where_an_image_fixes_the_size_the_reservation_is_for_the_image_that_runs() {
    for driver in ["novita", "e2b", "daytona-v0"] {
        let most = |text: &str, vcpu| {
            let (job, mut settings) = (job(&format!("steps: [a]\ntimeout: 5m\n{text}")), settings(driver));
            settings.options.image = Some("big".into());
            settings.options.size = Size { vcpu, memory_mib: Some(8192) };
            allow_with(job, driver, &settings, Spending::default())
                .map(|run| run.worst_case().unwrap().to_string())
        };
        for text in ["", "vcpu: 1\nmemory: 1GiB", "image: big\nvcpu: 1\nmemory: 1GiB"] {
            assert_eq!(most(text, Some(8.0)).unwrap(), "$0.80", "{driver}: {text}");
            assert!(
                most(text, None).unwrap_err().contains("`memory` too, in the target"),
                "{driver}: {text}"
            );
        }
        assert_eq!(most("image: huge\nvcpu: 16\nmemory: 32GiB", Some(8.0)).unwrap(), "$1.60", "{driver}");
        for text in ["image: huge", "image: huge\nvcpu: 16", "image: huge\nmemory: 32GiB"] {
            assert!(
                most(text, Some(8.0)).unwrap_err().contains("`memory` too, in the job"),
                "{driver}: {text}"
            );
        }
    }
}

#[test]
fn each_line_of_a_secret_is_masked_by_itself() {
    let settings = Settings::with_variables([("LOGIN", "user=me\npw=s3cr\n4321\n}")]);
    job("steps: [a]\nsecrets: [LOGIN]").read_secrets(&settings).unwrap();
    let shown = settings.redactor.redact("> user=me\n> pw=s3cr\n> 4321\n> }");
    assert_eq!(shown, "> [redacted]\n> [redacted]\n> [redacted]\n> }");
}

#[test]
fn the_reservation_follows_the_timeout_and_the_size_even_from_a_stated_price() {
    let most = |text: &str, sandbox| {
        let spending =
            Spending { price: StatedPrice { sandbox, ..Default::default() }, ..Default::default() };
        allow(job(&format!("steps: [a]\n{text}")), "modal", spending)
            .unwrap()
            .worst_case()
            .unwrap()
            .to_string()
    };
    assert_eq!([most("timeout: 5m", None), most("timeout: 55m\nvcpu: 8", None)], ["$0.20", "$4.80"]);
    let stated = Some(Usd(dec!(0.10)));
    assert_eq!([most("timeout: 5m", stated), most("timeout: 55m\nvcpu: 8", stated)], ["$0.20", "$4.80"]);
    assert_eq!(most("timeout: 5m\nvcpu: 1", stated), "$0.20");
}

#[test]
fn a_target_that_cannot_run_the_job_says_what_to_do() {
    for (driver, line, expected) in [
        ("riza", "", "no shell"),
        ("anthropic-code-execution", "", "no shell"),
        ("cloudflare-dynamic-workers", "", "no shell"),
        ("gvisor", "image: node:22", "`images: {gvisor: default}`"),
        ("cloudflare-sandbox", "timeout: 56m", "at most 60 minutes"),
        ("blaxel", "network: false", "no way to block the network"),
        ("blaxel", "vcpu: 2\nmemory: 16GiB", "2 GiB with each vCPU"),
        ("e2b", "secrets: [NPM_TOKEN]", "set NPM_TOKEN, or NPM_TOKEN_FILE"),
    ] {
        let refusal = allow(job(&format!("steps: [a]\n{line}")), driver, Spending::default()).err().unwrap();
        assert!(refusal.contains(expected), "{driver}: {refusal}");
    }
}
