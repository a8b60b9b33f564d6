use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::{
    serve,
    support::{Home, repository},
};

fn document() -> Value {
    serve(&Home::new(), &[]).get("/openapi.json").json()
}

/// JSON with whatever fits on one line kept on one, so that a diff is short.
fn laid_out(value: &Value, indent: &str) -> String {
    let (compact, inner) = (value.to_string(), format!("{indent}  "));
    let (lines, [open, close]): (Vec<String>, _) = match value {
        Value::Object(fields) if compact.len() > 100 => {
            let line = |(key, value)| {
                format!("{inner}{}: {}", Value::from(String::as_str(key)), laid_out(value, &inner))
            };
            (fields.iter().map(line).collect(), ['{', '}'])
        }
        Value::Array(items) if compact.len() > 100 => {
            (items.iter().map(|item| format!("{inner}{}", laid_out(item, &inner))).collect(), ['[', ']'])
        }
        _ => return compact,
    };
    format!("{open}\n{}\n{indent}{close}", lines.join(",\n"))
}

#[test]
fn the_manuals_copy_is_what_is_served() {
    let (path, served) = (repository().join("docs/openapi.json"), laid_out(&document(), "") + "\n");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, &served).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == served,
        "the API has changed: run `UPDATE_SNAPSHOTS=1 cargo test --test api`, and read the diff of docs/openapi.json"
    );
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The table takes no route without a description, so every route is described if nothing else adds one.
#[test]
fn only_the_route_table_adds_routes() {
    let adds_routes = |path: &PathBuf| {
        let code = std::fs::read_to_string(path).unwrap();
        [".route(", ".route_service(", ".nest(", ".nest_service("].iter().any(|call| code.contains(call))
    };
    let folder = repository().join("service/src");
    let adders: Vec<PathBuf> = sources(&folder).into_iter().filter(adds_routes).collect();
    assert_eq!(adders, [folder.join("http/routes.rs")]);
}

#[test]
fn each_path_serves_exactly_the_methods_that_are_described() {
    let home = Home::new();
    let server = serve(&home, &[]);
    let document = server.get("/openapi.json").json();
    let paths = document["paths"].as_object().unwrap();
    assert!(
        ["/", "/healthz", "/openapi.json", "/v1/recommendations"]
            .iter()
            .all(|path| paths.contains_key(*path))
    );
    for (path, methods) in paths {
        let refused = server.request("PUT", &path.replace("{id}", "any"), &server.authorization(), b"");
        let allowed = refused.head.lines().find_map(|line| line.strip_prefix("allow: "));
        let allowed = allowed.unwrap_or_else(|| panic!("{path} is not served")).split(',').map(str::trim);
        let served: BTreeSet<&str> = allowed.filter(|method| *method != "head").collect();
        assert_eq!(served, methods.as_object().unwrap().keys().map(String::as_str).collect(), "{path}");
    }
}

#[test]
fn a_client_can_name_every_operation_and_type() {
    let document = document();
    let mut ids = BTreeSet::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for operation in methods.as_object().unwrap().values() {
            assert!(operation["summary"].is_string() && operation["tags"][0] != "", "{path}");
            assert!(ids.insert(operation["operationId"].as_str().unwrap()), "{path} repeats an id");
            let mut statuses = operation["responses"].as_object().unwrap().keys();
            assert!(statuses.any(|status| status.starts_with(['2', '3'])), "{path} never succeeds");
        }
    }
    // Two types of one name are told apart by a number, which would move as routes are added.
    for name in document["components"]["schemas"].as_object().unwrap().keys() {
        assert!(!name.trim_end_matches("Input").ends_with(char::is_numeric), "rename {name}");
    }
}

/// A client that parsed its time and wrote it again would change its digest.
#[test]
fn a_generated_client_can_send_a_record_back_unchanged() {
    let document = document();
    let schemas = &document["components"]["schemas"];
    let saved_at = &schemas["DecisionRecord"]["properties"]["saved_at"];
    assert!(saved_at["type"] == "string" && saved_at.get("format").is_none());
    assert!(schemas.get("DecisionRecordInput").is_none());
}

#[test]
fn every_flag_of_a_query_is_a_described_parameter() {
    let document = document();
    let shared = &document["components"]["parameters"];
    assert_eq!(shared.as_object().unwrap().len(), sanderling_advisor::query::parameters().len());
    for (name, pointer, expected) in [
        ("cpu_busy", "/$ref", "#/components/schemas/Share"),
        ("budget", "/$ref", "#/components/schemas/MonthlyMoneyInput"),
        ("sessions", "/type", "integer"),
        ("byoc", "/type", "boolean"),
        ("burst", "/type", "string"),
        ("features", "/items/$ref", "#/components/schemas/Feature"),
    ] {
        assert_eq!(shared[name]["schema"].pointer(pointer), Some(&expected.into()), "{name}");
    }
}
