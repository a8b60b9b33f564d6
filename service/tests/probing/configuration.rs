use crate::rig::*;

#[tokio::test]
async fn each_mistake_is_refused_with_its_file_line_and_remedy() {
    let rig = Rig::new("").await;
    for (line, config, words) in [
        (1, "vantge: lab", "`vantage`"),
        (1, "retention: 30", "ambiguous"),
        (1, "retention: 1m", "at least 1d"),
        (2, "timeouts:\n  step: 0s", "timeouts.step"),
        (2, "targets:\n  e2bb: {}", "`e2b`"),
        (2, "targets:\n  local: {}", "by its name"),
        (3, "targets:\n  e2b:\n    api_key: hunter2", "unknown key `api_key`"),
        (3, "targets:\n  e2b:\n    driver: modal", "another driver"),
        (2, "targets:\n  mine: {driver: command}", "go together"),
        (3, "targets:\n  e2b:\n    budget: {daily: -5}", "negative"),
        (3, "targets:\n  e2b:\n    concurrency: 0", "at least 1"),
        (3, "targets:\n  e2b:\n    memory: 4096", "ambiguous"),
        (3, "targets:\n  e2b:\n    canary: file:///etc/passwd", "http://"),
        (3, "targets:\n  e2b:\n    price: {million_input_tokens: 1}", "give both"),
        (2, "schedules:\n  - {target: local}", "either `every"),
        (2, "schedules:\n  - {target: locl, every: 1h}", "`local`"),
        (3, "schedules:\n  - target: local\n    every: 0s", "at least 1s"),
        (2, "schedules:\n  - {target: local, cron: '0 0 * *'}", "five fields"),
        (2, "schedules:\n  - {target: local, cron: '0 0 30 2 *'}", "never comes"),
        (2, "schedules:\n  - {target: local, every: 1m, jitter: 1m}", "at most half"),
        (2, "schedules:\n  - {target: local, every: 1m, samples: 0}", "from 1 to"),
        (3, "schedules:\n  - {target: local, every: 1m}\n  - {target: local, every: 1h}", "a `name`"),
        (1, "jobs: [tests.yaml]", "jobs"),
        (2, "jobs:\n  tests: absent.yaml", "there is no file absent.yaml"),
        (4, "jobs:\n  tests:\n    steps: [make]\n    timout: 1m", "`timeout`"),
        (2, "jobs:\n  tests: {steps: [make], secrets: [ghp_hunter2hunter2hunter2]}", "names of variables"),
        (4, "schedules:\n  - target: local\n    every: 1h\n    job: cpuu", "`cpu`"),
        (2, "schedules:\n  - {target: local, every: 1h, suite: job}", "needs a job"),
        (2, "schedules:\n  - {target: local, every: 1h, job: cpu, suite: start}", "a suite of its own"),
        (2, "schedules:\n  - {target: riza, every: 1h, job: cpu}", "riza cannot run the job cpu"),
        (
            3,
            "jobs: {ci: {image: node, steps: [make]}}\nschedules:\n  - {target: local, every: 1h, job: ci}",
            "the image node",
        ),
    ] {
        rig.configure(config);
        let ran = rig
            .run("probe targets")
            .await
            .expect(2)
            .says(&format!("sanderling.yaml, line {line}:"))
            .says(words);
        assert!(!ran.stderr.contains("hunter2"));
    }
}

#[tokio::test]
async fn serve_refuses_a_schedule_that_could_spend_without_bound() {
    let rig = Rig::new("").await;
    for (target, words) in [
        ("e2b: {}", "targets.e2b.budget"),
        ("e2b: {offering: unlisted, budget: {daily: 5}}", "samples_per_day"),
        ("northflank: {budget: {daily: 5, samples_per_day: 5}}", "allow_no_lifetime"),
    ] {
        rig.configure(&format!(
            "targets: {{{target}}}\nschedules:\n- {{target: {}, every: 1s}}",
            &target[..target.find(':').unwrap()]
        ));
        let mut serve = rig.command("serve --listen 127.0.0.1:0");
        serve.envs([
            ("NORTHFLANK_TOKEN", "made-up"),
            ("NORTHFLANK_PROJECT_ID", "made-up"),
            ("NORTHFLANK_API_URL", rig.e2b.url()),
        ]);
        finish(serve.spawn().unwrap()).await.expect(2).says("line 3:").says(words);
    }
    assert!(rig.e2b.log().is_empty());
}

#[tokio::test]
async fn the_example_is_valid_even_as_windows_saves_it() {
    let example =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/config/sanderling.yaml"))
            .unwrap();
    let rig = Rig::new(&format!("\u{feff}{}", example.replace('\n', "\r\n"))).await;
    let listed = rig.json("probe targets", 0).await;
    let paid = listed["targets"].as_array().unwrap().iter().filter(|target| target["paid"] == true);
    let schedules: Vec<_> = paid.flat_map(|target| target["schedules"].as_array().unwrap()).collect();
    assert_eq!(schedules.len(), 4);
    assert!(schedules.iter().all(|schedule| schedule["lacks"].is_null()), "serve would refuse {schedules:?}");
}

#[tokio::test]
async fn a_secret_in_the_wrong_place_is_never_quoted() {
    let rig = Rig::new("").await;
    for secret in [
        "https://hooks.example/services/T0/s3cret",
        "http://127.0.0.1:9/s3cret/x",
        "e2b_0123456789s3cret0123456789",
    ] {
        for config in [
            "@",
            "E2B_API_KEY=@",
            "webhooks: @",
            "webhooks:\n  - @",
            "webhooks:\n  - {@}",
            "webhooks:\n  - {url:@}",
            "webhooks:\n  - {url_env: HOOK, format: @}",
            "webhooks:\n  - url: *@",
            "webhooks:\n  - url: !@ [",
            "webhooks:\n  - url: \"@\n",
            "@: 1\n@: 2",
            "retention: @",
            "targets: {e2b: @}",
            "targets: {@: {}}",
            "targets: {e2b: {driver: @}}",
            "targets: {e2b: {budget: {daily: @}}}",
            "schedules: [{target: @, every: 1h}]",
            "schedules: [{target: e2b, cron: @}]",
            "targets: {e2b: {options: {@: 1}}}",
            "targets: {mine: {driver: command, command: python3 driver.py --key @}}",
            "reports: [{out: a.html, every: 1h, query: @}]",
        ] {
            rig.configure(&config.replace('@', secret));
            let ran = rig.run("serve --listen 127.0.0.1:0").await.expect(2).says("sanderling.yaml");
            assert!(!ran.stderr.contains("s3cret"), "{}", ran.stderr);
        }
        rig.configure("");
        std::fs::write(rig.folder.path().join("dot.env"), format!("E2B_API_KEY={secret}")).unwrap();
        for line in [
            "recommend dot.env",
            "@",
            "serve @",
            "serve --listen @",
            "serve --config @",
            "serve --webhook=@",
            "recommend @",
            "recommend --overlay @",
            "stats --database @",
            "probe run @",
            "probe run e2b --samples=@",
        ] {
            let ran = rig.run(&line.replace('@', secret)).await.expect(2);
            assert!(!ran.stderr.contains("s3cret"), "{}", ran.stderr);
        }
        for name in ["TOKEN_FILE", "CONFIG", "CATALOG", "LISTEN", "LOG_FORMAT", "TEMPLATES", "DATABASE_URL"] {
            let serve = rig
                .command("serve")
                .env("SANDERLING_LISTEN", "127.0.0.1:0")
                .env(format!("SANDERLING_{name}"), secret)
                .spawn();
            let ran = finish(serve.unwrap()).await;
            assert!(ran.status != Some(0) && !ran.stderr.contains("s3cret"), "{name}: {}", ran.stderr);
        }
    }
}
