//! What a word that is no parameter may still mean: a parameter by another name, or a value with its key left out.
//!
//! The values are those that the keys already take, so a new feature, standard or place is a shorthand at once.

use sanderling_catalog::{Deployment, Isolation, Place, PlaceReading, fold, list, same_spelling};

use super::{
    Compliance, Feature, Gpu,
    gpu::MODELS,
    same_word,
    terms::{ARCHITECTURES, CLOUDS, LANGUAGES, SYSTEMS},
};

/// A parameter, and the other names that people give it. A name under two parameters is ambiguous.
const OTHER_NAMES: &[(&str, &[&str])] = &[
    ("vcpu", &["cpu", "cpus", "vcpus", "cores"]),
    ("memory", &["ram", "mem"]),
    ("gpu", &["gpu-type", "gpu-model"]),
    ("gpu-count", &["gpus", "num-gpus"]),
    ("sessions", &["runs", "sessions-per-month", "monthly-sessions", "sandboxes"]),
    ("concurrency", &["concurrent", "parallel", "peak", "max-concurrency", "sandboxes"]),
    ("duration", &["session-length", "session-duration", "length", "time"]),
    ("longest", &["max-duration", "timeout"]),
    ("idle", &["idle-time", "idle-timeout", "timeout"]),
    ("disk", &["disk-size", "storage"]),
    ("volume", &["storage"]),
    ("budget", &["max-cost", "max-price", "monthly-budget"]),
    ("region", &["location", "country", "city"]),
    ("start", &["cold-start", "startup", "start-under", "start-time", "latency"]),
    ("exec", &["latency"]),
    ("features", &["feature"]),
    ("language", &["lang"]),
    ("incumbent", &["current"]),
    ("include", &["only"]),
    ("as-of", &["date"]),
];
/// A parameter, a value, and words for the two together that the value's own spellings do not cover.
const PHRASES: &[(&str, &str, &[&str])] = &[
    ("weights", "cost=1", &["cheapest", "cheap"]),
    ("weights", "start=1", &["fastest"]),
    ("deployment", "self-hosted", &["on-prem", "on-premise", "on-premises"]),
    ("gpu", "any", &["gpu"]),
    ("gpu", "none", &["no-gpu"]),
    ("keeps", "memory", &["pause", "persistent", "stateful"]),
    ("keeps", "disk", &["pause", "persistent", "stateful"]),
    ("class", "interpreter", &["interpreter", "code-interpreter"]),
    ("class", "isolate", &["isolate"]),
];

/// One thing that a word may mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub parameter: &'static str,
    /// `None` if the word only names the parameter, so that a value must follow.
    pub value: Option<String>,
}

/// Everything that a word may mean. It is acted on only if that is one thing.
pub fn meanings(word: &str) -> Vec<Meaning> {
    let is_among = |words: &[&str]| words.iter().any(|known| same_spelling(known, word));
    let is_one_of = |words: &[&str]| words.iter().any(|known| same_word(known, word));
    // Most countries' codes are also words, such as `in`, `no` and `id`.
    let may_be_place = fold(word).len() > 2 || is_among(&["eu", "us", "uk"]);
    let is_value_of = [
        ("compliance", word.parse::<Compliance>().is_ok()),
        ("deployment", word.parse::<Deployment>().is_ok()),
        ("features", word.parse::<Feature>().is_ok()),
        ("isolation", word.parse::<Isolation>().is_ok()),
        ("region", may_be_place && PlaceReading::of(word).is_some()),
        ("gpu", is_gpu(word)),
        ("os", is_one_of(SYSTEMS)),
        ("arch", is_one_of(ARCHITECTURES)),
        ("language", is_one_of(LANGUAGES)),
        ("sdk", is_one_of(LANGUAGES)),
        ("cloud", is_one_of(CLOUDS)),
        ("platform", is_one_of(CLOUDS)),
    ];
    let values =
        is_value_of.into_iter().filter(|&(_, holds)| holds).map(|(parameter, _)| (parameter, Some(word)));
    let names =
        OTHER_NAMES.iter().filter(|(_, names)| is_among(names)).map(|&(parameter, _)| (parameter, None));
    let phrases = PHRASES.iter().filter(|(.., words)| is_among(words));
    let phrases = phrases.map(|&(parameter, value, _)| (parameter, Some(value)));
    let all = names.chain(values).chain(phrases);
    all.map(|(parameter, value)| Meaning { parameter, value: value.map(str::to_owned) }).collect()
}

fn is_gpu(word: &str) -> bool {
    let gpu = Gpu::new(super::gpu::split_count(word).map_or(word, |(_, name)| name));
    MODELS.iter().any(|(model, _)| gpu.is_model(model))
}

/// The shorthands that a slip is corrected to.
pub fn usual_shorthands() -> impl Iterator<Item = String> {
    let values = (Compliance::all().map(Compliance::name).chain(Feature::all().map(Feature::name)))
        .chain(Deployment::ALL.iter().map(|deployment| deployment.name()))
        .chain(Isolation::ALL.iter().map(|isolation| isolation.name()))
        .chain(Place::names().filter(|name| !name.contains(' ')));
    values.map(|value| value.replace('_', "-").to_lowercase())
}

/// Advice on what to write, as a file would have it. [`super::reword_settings`] puts it in other readers' terms.
pub fn how_to_write(meanings: &[Meaning]) -> String {
    let forms = meanings.iter().map(|Meaning { parameter, value }| {
        format!("`{}: {}`", parameter.replace('-', "_"), value.as_deref().unwrap_or("…"))
    });
    format!("write {}", list(&Vec::from_iter(forms), "or"))
}
