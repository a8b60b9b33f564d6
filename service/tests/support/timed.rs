//! A catalog with a published job. `slow` has the lowest hourly price, and nobody has timed `untimed`.

use crate::support::Home;

pub const FLAGS: [&str; 2] = ["--catalog", "catalog"];

pub fn home() -> Home {
    let home = Home::new();
    home.write("sanderling.yaml", "schedules: []");
    home.write("catalog/catalog.yaml", "version: \"2026.1\"");
    for (id, dollars, seconds) in [
        ("fast", "0.36", Some(50)),
        ("middle", "0.36", Some(100)),
        ("slow", "0.30", Some(150)),
        ("untimed-with-a-long-name", "0.33", None),
    ] {
        let jobs = seconds.map(|seconds| {
            let time =
                format!("{{p50: {seconds}s, low: {}s, high: {}s, runs: 12}}", seconds - 2, seconds + 3);
            format!(
                "jobs:\n  - {{job: app, version: abc123, vcpu: 4, memory: 8GiB, source: bench, time: {time}, \
                 steps: {{unit-tests: {time}}}}}\n"
            )
        });
        let file = format!(
            "name: '{id} <u>'\nclass: sandbox
facts: {{status: live @docs, managed: yes @docs, max_vcpu: 8 @docs, max_memory: 16GiB @docs, max_session: 24h @docs,
  increment: 1s @docs, concurrency: unlimited @docs, create_rate: unlimited @docs}}
meters:\n  time: {{name: Compute, counts: time, price: ${dollars} per hour @docs}}
{}sources:
  docs: {{kind: vendor-docs, url: 'https://acme.example', date: 2026-12-01}}
  bench: {{kind: independent, publisher: Bench, url: 'https://bench.example', date: 2026-12-01}}\n",
            jobs.unwrap_or_default()
        );
        home.write(&format!("catalog/{id}.yaml"), file);
    }
    home
}
