//! A command and its route give the same answer, or the same refusal.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{
    acme,
    routes::serve,
    support::{DAY, Home, Server},
};

/// A key, the chance that it is given, and its values, of which some are mistakes.
type Choice = (&'static str, f64, &'static [&'static str]);

const IDS: &[&str] = &["cheap", "dear", "Fair", "cheap,dear", "fair, dear", "cheap,cheap", "fair", "cheep"];
const FILES: &[&str] = &[
    "title: Plain",
    "include: [cheap, fair]",
    "exclude: [dear]",
    "include: [dear]\nexclude: [cheap]",
    "workload: {sessions: 40, memory: 2GiB}\nrequire: {budget: 10}",
];
const QUERY: &[Choice] = &[
    ("include", 0.3, IDS),
    ("exclude", 0.4, IDS),
    ("incumbent", 0.1, &["dear", "nobody"]),
    ("sessions", 0.4, &["1", "50k", "2M"]),
    ("duration", 0.4, &["20s", "1h30m", "10m", "10"]),
    ("budget", 0.2, &["5", "$3,000"]),
    ("start", 0.1, &["1s", "p50=2s,p99=5s"]),
    ("vantage", 0.05, &["nowhere"]),
];
const OFFERING: &[Choice] = &[("offering", 0.7, IDS)];
const SWEEP: &[Choice] = &[
    ("sweep", 1.0, &["sessions", "idle"]),
    ("points", 0.8, &["2", "3", "1"]),
    ("from", 0.3, &["200", "1m"]),
];
const TRACE: &str = "start,duration\n2026-10-31 23:00,2h\n2026-10-01 10:30,5m\n";

type Settings = Vec<(&'static str, &'static str)>;

struct Both {
    // Before the home, so that it stops before its folder goes.
    server: Server,
    home: Home,
}

impl Both {
    fn new() -> Self {
        let home = Home::new();
        for (id, dollars) in [("cheap", "0.05"), ("fair", "0.10"), ("dear", "0.40")] {
            home.write(&format!("catalog/{id}.yaml"), acme(dollars));
        }
        Self { server: serve(&home, &["--catalog", "catalog"]), home }
    }

    /// The answer, or the words of the refusal, once the command and the route are seen to agree on it.
    fn ask(&self, command: &str, input: &str, settings: &Settings) -> Result<Value, String> {
        let (file, media_type) = match input {
            TRACE => ("--trace=input", "text/csv"),
            _ if command == "compare" => ("--query=input", "application/yaml"),
            _ => ("input", "application/yaml"),
        };
        let route = match command {
            "recommend" => "recommendations?",
            "estimate" => "estimates?",
            "report" => "reports?format=json&",
            _ => "comparisons?format=json&",
        };
        let encoded = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(settings).finish();
        let url = format!("/v1/{route}as_of={DAY}&{encoded}");
        let reply = self.server.request("POST", &url, &[("Content-Type", media_type)], input.as_bytes());

        self.home.write("input", input);
        let mut args = vec![command, file, "--catalog=catalog", "--format=json", "--as-of", DAY];
        let flag = |&(key, value): &(&str, &str)| match (command, key) {
            ("compare", "offering") => value.to_owned(),
            _ => format!("--{key}={value}"),
        };
        let flags: Vec<String> = settings.iter().map(flag).collect();
        args.extend(flags.iter().map(String::as_str));
        let ran = self.home.run(&args);

        let case = format!("{args:?} with {input:?}");
        if ran.code == Some(0) {
            assert_eq!(serde_json::from_str::<Value>(&ran.out).unwrap(), reply.json(), "{case}");
            return Ok(reply.json());
        }
        assert_eq!((ran.code, reply.status), (Some(2), 400), "{case}: {}", ran.err);
        let message = reply.json()["errors"][0]["message"].as_str().unwrap().to_owned();
        assert!(ran.err.contains(&message), "{case}: `{}` is not `{message}`", ran.err);
        Err(message)
    }
}

fn draw(random: &mut StdRng, choices: &[Choice]) -> Settings {
    let mut settings = Settings::new();
    for &(key, chance, values) in choices {
        if random.random_bool(chance) {
            settings.push((key, values.choose(random).unwrap()));
        }
    }
    settings
}

#[test]
fn generated_queries_get_the_same_answer_or_refusal() {
    let (both, mut random, mut outcomes) = (Both::new(), StdRng::seed_from_u64(13), BTreeSet::new());
    let kinds: [(&str, &[Choice], &[Choice]); 5] = [
        ("recommend", &[], &[]),
        ("estimate", OFFERING, &[]),
        ("estimate", OFFERING, SWEEP),
        ("report", &[], &[]),
        ("compare", OFFERING, &[]),
    ];
    for (kind, (command, offering, sweep)) in kinds.into_iter().enumerate() {
        for _ in 0..12 {
            let settings = [QUERY, offering, sweep].map(|choices| draw(&mut random, choices)).concat();
            let is_traced = sweep.is_empty() && random.random_bool(0.2);
            let input = if is_traced { TRACE } else { FILES.choose(&mut random).unwrap() };
            outcomes.insert((kind, both.ask(command, input, &settings).is_ok()));
        }
    }
    assert_eq!(outcomes.len(), 2 * kinds.len(), "each kind must be both answered and refused: {outcomes:?}");
}

#[test]
fn offering_prices_exactly_the_offerings_that_it_names() {
    let both = Both::new();
    for (file, mut settings) in [
        ("exclude: [dear]", vec![]),
        ("include: [cheap]", vec![]),
        ("title: Plain", vec![("include", "cheap"), ("exclude", "dear")]),
    ] {
        settings.push(("offering", "dear"));
        let estimates = both.ask("estimate", file, &settings).unwrap();
        let priced: Value =
            estimates["bills"].as_array().unwrap().iter().map(|bill| bill["offering"].clone()).collect();
        assert_eq!(priced, json!(["dear"]), "{file} {settings:?}");
    }
}

#[test]
fn the_lists_are_the_same() {
    let Both { server, home } = &Both::new();
    for (url, command) in [
        ("/v1/presets", &["presets"][..]),
        ("/v1/offerings?as_of=2026-12-02", &["catalog", "list", "--as-of=2026-12-02"]),
        ("/v1/offerings/fair?as_of=2026-12-02", &["catalog", "show", "fair", "--as-of=2026-12-02"]),
    ] {
        assert_eq!(server.get(url).json(), home.json(&[command, &["--catalog=catalog"]].concat()), "{url}");
    }
}
