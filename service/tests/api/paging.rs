use serde_json::{Value, json};

use crate::{
    serve,
    support::{Home, Server},
};

const LISTS: [(&str, &str); 5] = [
    ("/v1/offerings", "offerings"),
    ("/v1/presets", "presets"),
    ("/v1/catalog", "revisions"),
    ("/v1/decisions", "decisions"),
    ("/v1/measurements", "measurements"),
];

/// At least three items in each of `LISTS`.
fn filled(home: &Home) -> Server {
    let results = ["a", "b", "c"].map(|name| json!({"provider": name, "iterations": [{"ttiMs": 100}]}));
    home.write(
        "r.json",
        json!({"version": "1.1", "timestamp": "2026-04-20T01:00:00Z", "results": results}).to_string(),
    );
    home.ok(&["import", "computesdk", "r.json"]);
    for name in ["one", "two", "three"] {
        home.write("overlay.yaml", format!("# {name}\nofferings: {{e2b: {{facts: {{soc2: yes}}}}}}"));
        home.ok(&["decision", "save", "--include", "e2b", "--overlay", "overlay.yaml", "--note", name]);
    }
    serve(home, &[])
}

#[test]
fn every_list_is_walked_the_same_way() {
    let home = Home::new();
    let server = filled(&home);
    for (path, key) in LISTS {
        let whole = server.get(path).json();
        assert!(
            whole[key].as_array().unwrap().len() >= 3 && whole.get("next") == Some(&Value::Null),
            "{path}"
        );
        let (mut walked, mut after) = (Vec::new(), Some(String::new()));
        while let Some(last) = after {
            let page = server.get(&format!("{path}?limit=2&after={last}")).json();
            let items = page[key].as_array().unwrap();
            assert!((1..=2).contains(&items.len()), "{path}: {page}");
            walked.extend(items.iter().cloned());
            after = page["next"].as_str().map(str::to_owned);
        }
        assert_eq!(json!(walked), whole[key], "{path}");
    }
    assert_eq!(server.get("/v1/offerings").json(), home.json(&["catalog", "list"]));
    assert_eq!(server.get("/v1/presets").json(), home.json(&["presets"]));
}

#[test]
fn a_page_that_cannot_be_given_is_refused() {
    let home = Home::new();
    let server = serve(&home, &[]);
    for path in LISTS.map(|(path, _)| path).into_iter().chain(["/v1/probe-runs"]) {
        for asked in ["limit=0", "limit=1001", "limit=-1", "limit=many", "after=nothing", "page=2"] {
            let refused = server.get(&format!("{path}?{asked}"));
            assert_eq!(refused.status, 400, "{path}?{asked}");
            assert_eq!(refused.json()["errors"][0]["field"], asked.split('=').next().unwrap(), "{path}");
        }
    }
}
