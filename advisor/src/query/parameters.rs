//! The flat names of a query's keys, which serve as flags, URL parameters and form fields.

use std::sync::LazyLock;

use sanderling_catalog::{
    document::{Content, Node, Problem, same_key},
    suggestion,
};

use super::{Burst, Host, Limits, Policy, Query, Requirements, Risk, Workload, section::Field};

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
        expand_shorthands(&mut one)?;
        tree.merge(one);
    }
    Ok(tree)
}

/// The paths that one parameter sets, each with its value and whether it adds to a list.
fn settings_of(name: &str, value: &str) -> Result<Vec<(String, String, bool)>, Problem> {
    let found = parameters().iter().find(|known| same_key(&known.name, name) || same_key(&known.path, name));
    let Some(parameter) = found else {
        if let Some(criterion) = name.strip_prefix("weights.").filter(|criterion| !criterion.contains('.')) {
            return Ok(Vec::from_iter(
                (!value.is_empty()).then(|| (format!("weights.{criterion}"), value.to_owned(), false)),
            ));
        }
        let known: Vec<&str> =
            parameters().iter().filter(|known| !known.is_variant).map(|known| known.name.as_str()).collect();
        return Err(
            Problem::new(format!("unknown parameter `{name}`; {}", suggestion(name, &known))).under(name)
        );
    };
    let value = if value.is_empty() && parameter.is_switch { "true" } else { value };
    let value = match parameter.name.as_str() {
        _ if value.is_empty() => return Ok(Vec::new()),
        "byoc" if Node::text(value).to::<bool>().map_err(|problem| problem.under("byoc"))? => "byoc",
        "byoc" => return Ok(Vec::new()),
        "prefer" => {
            let (key, value) = value.split_once('=').unwrap_or((value, "true"));
            return settings_of(&format!("prefer-{}", key.replace('.', "-")), value);
        }
        _ => value,
    };
    Ok(vec![(parameter.path.clone(), value.to_owned(), parameter.is_list)])
}

/// Rewrites `start: 1s`, `start: p95=2s`, `burst: 1000/30s` and `weights: cost=3` as the maps that they stand for.
pub(super) fn expand_shorthands(tree: &mut Node) -> Result<(), Problem> {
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
            ("weights", _) => {
                text.split(',').map(|pair| pair.split_once(['=', ':']).unwrap_or((pair, "1"))).collect()
            }
            _ if text.starts_with(['p', 'P']) => {
                text.split(',').filter_map(|pair| pair.trim().split_once(['=', ':', ' '])).collect()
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

/// Tells someone who put a real key in the wrong section where it belongs.
pub(super) fn hint_at_section(problem: Problem) -> Problem {
    let key = problem.field.rsplit('.').next().unwrap_or_default();
    let home = parameters().iter().find(|parameter| same_key(&parameter.name, key));
    match home
        .filter(|home| problem.message.starts_with("unknown key") && !same_key(&home.path, &problem.field))
    {
        Some(home) => {
            Problem { message: format!("unknown key `{key}`; it belongs at `{}`", home.path), ..problem }
        }
        None => problem,
    }
}
