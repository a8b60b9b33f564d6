//! The flat names of a query's keys, which serve as flags, URL parameters and form fields.

use std::sync::LazyLock;

use sanderling_catalog::{
    closest,
    document::{Content, Node, Problem, same_key},
    same_spelling,
};

use super::{
    Burst, Host, Limits, Meaning, Policy, Query, Requirements, Risk, Workload, gpu::split_count,
    how_to_write, meanings, section::Field, usual_shorthands,
};

/// A key, and the words that say it is not wanted. Elsewhere such words are requirements, as in `retention`.
const UNSET_BY: [(&[&str], &[&str]); 3] = [
    (&["workload.gpu"], &["none", "no", "false", "0"]),
    (&["workload.idle", "workload.kept", "workload.egress", "workload.job"], &["none"]),
    (
        &["require.region", "prefer.region", "require.budget", "prefer.budget", "require.isolation"],
        &["any", "none", "no limit", "unlimited"],
    ),
];

/// One flat name.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// With hyphens, as in `cpu-busy`.
    pub name: String,
    /// Where it goes in a query, as in `workload.cpu_busy`.
    pub path: String,
    pub help: &'static str,
    pub heading: &'static str,
    /// Takes no value: naming it means yes.
    pub is_switch: bool,
    /// May be given more than once.
    pub is_list: bool,
    /// A longer way to say something that another parameter's help covers.
    pub is_variant: bool,
}

/// Every parameter, in the order that help lists them.
pub fn parameters() -> &'static [Parameter] {
    static ALL: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
        let mut all = Vec::new();
        let sections: [(&[Field], &str, &str, &str); 6] = [
            (Workload::FIELDS, "Workload", "workload.", ""),
            (Requirements::FIELDS, "Requirements", "require.", ""),
            (Requirements::FIELDS, "Preferences", "prefer.", "prefer-"),
            (Query::FIELDS, "Question", "", ""),
            (Policy::FIELDS, "Evidence", "evidence.", ""),
            (Risk::FIELDS, "Evidence", "risk.", ""),
        ];
        for (fields, heading, path, name) in sections {
            add(&mut all, fields, heading, path, name, path == "prefer.");
        }
        for (name, path, help, is_switch, is_list) in [
            ("byoc", "require.deployment", "Short for --deployment byoc", true, false),
            ("resume-under", "require.resume.p50", "Longest median time to resume from memory", false, false),
            ("prefer", "prefer", "Prefer instead of require, as in region=eu or features=fork", false, true),
        ] {
            let (name, path) = (name.to_owned(), path.to_owned());
            all.push(Parameter {
                name,
                path,
                help,
                heading: "Requirements",
                is_switch,
                is_list,
                is_variant: false,
            });
        }
        all
    });
    &ALL
}

/// The parameter with this name or path.
pub fn parameter(name: &str) -> Option<&'static Parameter> {
    parameters().iter().find(|known| same_key(&known.name, name) || same_key(&known.path, name))
}

fn add(
    all: &mut Vec<Parameter>,
    fields: &[Field],
    heading: &'static str,
    path: &str,
    name: &str,
    is_variant: bool,
) {
    for &(field, type_name, help) in fields {
        let (path, name) = (format!("{path}{field}"), format!("{name}{}", field.replace('_', "-")));
        let (inner, has_shorthand): (&[Field], bool) = match type_name {
            "Workload" | "Requirements" | "Policy" | "Risk" => continue,
            "Host" => (Host::FIELDS, false),
            "Burst" => (Burst::FIELDS, true),
            "Limits" => (Limits::FIELDS, true),
            _ => (&[], true),
        };
        if has_shorthand {
            let is_list =
                type_name.starts_with("Vec") || type_name.starts_with("IndexMap") || type_name == "Limits";
            let (name, path, help) = (name.clone(), path.clone(), help.trim());
            all.push(Parameter {
                name,
                path,
                help,
                heading,
                is_switch: type_name == "bool",
                is_list,
                is_variant,
            });
        }
        add(all, inner, heading, &format!("{path}."), &format!("{name}-"), is_variant || has_shorthand);
    }
}

/// Builds a query's tree from names and values. A name is a parameter or a dotted path; a blank value is left out.
pub fn tree_from_parameters<'a>(
    pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Node, Problem> {
    let mut settings: Vec<(String, String)> = Vec::new();
    for (name, value) in pairs {
        for (path, value, is_list) in settings_of(name, value.trim())? {
            match settings.iter_mut().find(|(other, _)| *other == path) {
                Some((_, earlier)) if is_list => *earlier = format!("{earlier},{value}"),
                Some((_, earlier)) if *earlier != value => {
                    return Err(
                        Problem::new(format!("given twice, as `{earlier}` and `{value}`")).under(&path)
                    );
                }
                Some(_) => {}
                None => settings.push((path, value)),
            }
        }
    }
    let mut tree = Node::default();
    for (path, value) in settings {
        let mut one = Node::nested(&path, Node::text(value));
        expand_maps(&mut one)?;
        tree.merge(one);
    }
    Ok(tree)
}

/// A shorthand as the parameter and value that it stands for: `hipaa` or `ram=8GB`. Switched off, it has no value.
pub fn spelled_out(name: &str, value: &str) -> Option<(&'static str, String)> {
    if parameter(name).is_some() {
        return None;
    }
    let [meaning] = <[Meaning; 1]>::try_from(meanings(name)).ok()?;
    let value = match meaning.value {
        None => value.to_owned(),
        Some(meant) if value.is_empty() || Node::text(value).to::<bool>().ok()? => meant,
        Some(_) => String::new(),
    };
    Some((meaning.parameter, value))
}

fn unknown_parameter(name: &str) -> Problem {
    let usual = parameters().iter().filter(|known| !known.is_variant).map(|known| known.name.clone());
    let known: Vec<String> = usual.chain(usual_shorthands()).collect();
    let hint = match meanings(name).as_slice() {
        [] => closest(name, &known),
        meanings => Some(how_to_write(meanings)),
    };
    let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
    Problem::new(format!("unknown parameter `{name}`{hint}")).under(name)
}

/// The paths that one parameter sets, each with its value and whether it adds to a list.
fn settings_of(name: &str, value: &str) -> Result<Vec<(String, String, bool)>, Problem> {
    let Some(parameter) = parameter(name) else {
        if let Some(criterion) = name.strip_prefix("weights.").filter(|criterion| !criterion.contains('.')) {
            return Ok(Vec::from_iter(
                (!value.is_empty()).then(|| (format!("weights.{criterion}"), value.to_owned(), false)),
            ));
        }
        let (name, value) = spelled_out(name, value).ok_or_else(|| unknown_parameter(name))?;
        return settings_of(name, &value);
    };
    let value = if value.is_empty() && parameter.is_switch { "true" } else { value };
    let value = match parameter.name.as_str() {
        _ if value.is_empty() => return Ok(Vec::new()),
        "byoc" if Node::text(value).to::<bool>().map_err(|problem| problem.under("byoc"))? => "byoc",
        "byoc" => return Ok(Vec::new()),
        "prefer" => {
            let (key, value) = value.split_once('=').unwrap_or((value, "true"));
            let (key, value) = spelled_out(key, value).unwrap_or((key, value.to_owned()));
            return settings_of(&format!("prefer-{}", key.replace('.', "-")), &value);
        }
        _ => value,
    };
    Ok(vec![(parameter.path.clone(), value.to_owned(), parameter.is_list)])
}

/// Rewrites the short ways to say something as the keys that they stand for.
pub(super) fn expand_shorthands(tree: &mut Node) -> Result<(), Problem> {
    for (paths, words) in UNSET_BY {
        for path in paths {
            let Some(Node { line, content: Content::Text(text) }) = tree.get(path) else { continue };
            if words.iter().any(|word| same_spelling(word, text)) {
                // Blank text, unlike no value, also undoes what a file or a preset said.
                tree.merge(Node::nested(path, Node { line: *line, ..Node::text("") }));
            }
        }
    }
    expand_gpu_count(tree)?;
    expand_maps(tree)
}

/// Rewrites `gpu: 8xH100` as a model and a count.
fn expand_gpu_count(tree: &mut Node) -> Result<(), Problem> {
    let Some(Node { line, content: Content::Text(text) }) = tree.get("workload.gpu").cloned() else {
        return Ok(());
    };
    let Some((count, name)) = split_count(&text) else { return Ok(()) };
    if let Some(other) = tree.field::<u64>("workload.gpu_count")?.filter(|other| count.parse() != Ok(*other))
    {
        let message = format!("`{text}` asks for {count}, but the number of GPUs is also given as {other}");
        return Err(Problem::new(message).at(line).under("workload.gpu"));
    }
    for (path, value) in [("workload.gpu", name), ("workload.gpu_count", count)] {
        tree.merge(Node::nested(path, Node { line, ..Node::text(value) }));
    }
    Ok(())
}

/// Splits at each comma that is not inside a number, as that of `cost=1,000` is.
fn items(text: &str) -> Vec<&str> {
    let is_between_items = |&at: &usize| !text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let ends = text.match_indices(',').map(|(at, _)| at).filter(is_between_items).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end])).collect()
}

/// Rewrites `start: 1s`, `start: p95=2s`, `burst: 1000/30s` and `weights: cost=3` as the maps that they stand for.
fn expand_maps(tree: &mut Node) -> Result<(), Problem> {
    static WITH_SHORTHAND: LazyLock<Vec<String>> = LazyLock::new(|| {
        let timed = Requirements::FIELDS.iter().filter(|field| field.1 == "Limits");
        let limits =
            timed.flat_map(|field| ["require", "prefer"].map(|section| format!("{section}.{}", field.0)));
        limits.chain(["workload.burst", "weights"].map(str::to_owned)).collect()
    });
    for path in &*WITH_SHORTHAND {
        let Some(Node { line, content: Content::Text(text) }) = tree.get(path) else { continue };
        let pairs: Vec<(&str, &str)> = match (path.as_str(), text.split_once('/')) {
            ("workload.burst", Some((size, within))) => vec![("size", size), ("within", within)],
            ("workload.burst", None) => vec![("size", text)],
            ("weights", _) => items(text)
                .into_iter()
                .map(|pair| pair.split_once(['=', ':']).unwrap_or((pair, "1")))
                .collect(),
            _ if text.starts_with(['p', 'P']) => {
                items(text).into_iter().filter_map(|pair| pair.trim().split_once(['=', ':', ' '])).collect()
            }
            _ => vec![("p50", text)],
        };
        if pairs.is_empty() {
            return Err(Problem::new(format!("`{text}` gives no time; write it as 1s or p95=2s"))
                .at(*line)
                .under(path));
        }
        let entries = pairs.into_iter().map(|(key, value)| sanderling_catalog::document::Entry {
            key: key.trim().to_owned(),
            line: *line,
            value: Node { line: *line, ..Node::text(value.trim()) },
        });
        let expanded = Node { line: *line, content: Content::Map(entries.collect()) };
        tree.merge(Node::nested(path, expanded));
    }
    Ok(())
}

/// Tells someone who put a real key or value in the wrong place where it belongs.
pub(super) fn hint_at_section(problem: Problem) -> Problem {
    let message = if problem.message.starts_with("unknown key") {
        hint_for_key(&problem.field)
    } else {
        hint_for_value(&problem)
    };
    Problem { message: message.unwrap_or(problem.message), ..problem }
}

fn hint_for_key(field: &str) -> Option<String> {
    let key = field.rsplit('.').next()?;
    let meant = meanings(key);
    let home = match meant.first() {
        // `byoc` is a parameter, and a file has only the key that it is short for.
        Some(first) if parameter(key).is_none_or(|known| known.name == "byoc") => parameter(first.parameter)?,
        _ => {
            let home = parameter(key).filter(|home| !same_key(&home.path, field))?;
            return Some(format!("unknown key `{key}`; it belongs at `{}`", home.path));
        }
    };
    let section = home.path.rsplit_once('.').map(|(section, _)| format!(" under `{section}`"));
    Some(format!("unknown key `{key}`; {}{}", how_to_write(&meant), section.unwrap_or_default()))
}

/// For a word that is refused under one key and is a value of another, as `docker` is under `compliance`.
fn hint_for_value(problem: &Problem) -> Option<String> {
    let (refusal, _) = problem.message.split_once("; ")?;
    let (word, _) = refusal.strip_prefix('`')?.split_once("` is not a known ")?;
    let mut meant = meanings(word);
    meant.retain(|meaning| meaning.value.is_some());
    (!meant.is_empty()).then(|| Problem::new(format!("{refusal}; {}", how_to_write(&meant))).message)
}

/// Rewrites each `key: value` that a message advises, for a reader who types flags or fills in a form.
pub fn reword_settings(message: &str, reword: impl Fn(&Parameter, &str) -> String) -> String {
    // What was typed is quoted before the advice, and stays as it is.
    let Some((fault, advice)) = message.rsplit_once("; write ") else { return message.to_owned() };
    let pieces = advice.split('`').enumerate().map(|(index, piece)| {
        let setting = piece.split_once(": ").and_then(|(key, value)| Some(reword(parameter(key)?, value)));
        if index % 2 == 0 { piece.to_owned() } else { setting.unwrap_or_else(|| format!("`{piece}`")) }
    });
    format!("{fault}; write {}", pieces.collect::<String>())
}
