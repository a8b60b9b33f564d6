//! Retiring and deleting, saving twice, and who can read a record.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;

use crate::{
    fixtures::{FLAGS, QUERY, edit, home, idle_home, in_store, save, sqlite, starts, with_flags},
    records::FIRST_RELEASE,
};

#[test]
fn a_record_about_one_vendor_is_private_and_holds_no_other_vendors_rate() {
    let home = idle_home();
    let rates = "offerings:\n  e2b: {meters: {cpu: {price: $0.0123457 per vCPU-hour}}}\n  \
                 modal: {meters: {cpu: {price: $0.0765431 per vCPU-hour}}}";
    home.write("rates.yaml", rates);
    fs::set_permissions(home.write("exported.json", ""), fs::Permissions::from_mode(0o644)).unwrap();
    let said = home.ok(&[
        "decision",
        "save",
        "--include",
        "modal",
        "--overlay",
        "rates.yaml",
        "--out",
        "saved.json",
    ]);
    let listed = home.json(&["decision", "list", "--overlay", "rates.yaml"])["decisions"][0].take();
    assert_eq!((&listed["private_terms"], &listed["changes"]), (&json!(["modal"]), &json!([])));
    let exported =
        home.run(&["decision", "export", listed["id"].as_str().unwrap(), "--out", "exported.json"]);
    for words in [said, exported.err, home.ok(&["decision", "show", "saved.json"])] {
        assert!(words.contains("your private terms for Modal"), "{words}");
    }
    for name in ["saved.json", "exported.json"] {
        let file = fs::read_to_string(home.path(name)).unwrap();
        assert!(file.contains("0.0765431") && !file.contains("0.0123457"));
        assert_eq!(home.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(home.json(&["decision", "verify", name])["status"], "verified");
    }
}

#[test]
fn a_record_of_the_first_release_says_whose_terms_it_holds() {
    let home = idle_home();
    home.write("old.json", FIRST_RELEASE);
    assert_eq!(home.json(&["decision", "show", "old.json"])["private_terms"], json!(["bolt"]));
}

#[test]
fn the_command_line_retires_and_deletes_and_lists_broken_ones_first() {
    let home = home();
    let [broken, retired, holds, deleted] = [("acme", "1"), ("acme", "2"), ("bolt", "3"), ("bolt", "4")]
        .map(|(choice, note)| save(&home, &["--choose", choice, "--note", note]));
    edit(&home, "catalog/acme.yaml", "microvm", "container");
    let decision = |args: &[&str]| home.json(&with_flags(&[&["decision"], args].concat()));
    let first = decision(&["retire", &retired]);
    assert_eq!(decision(&["retire", &retired]), first);
    assert_eq!(decision(&["show", &retired])["retired_at"], first["retired_at"]);
    assert_eq!(decision(&["verify", &retired])["status"], "verified");
    assert_eq!(decision(&["delete", &deleted])["id"], deleted);
    for command in ["show", "retire", "delete"] {
        assert_eq!(home.run(&with_flags(&["decision", command, &deleted])).code, Some(2));
    }
    let list = home.ok(&with_flags(&["decision", "list"]));
    let places =
        [&broken, "broken", &holds, "holds", &retired, "retired"].map(|word| list.find(word).unwrap());
    assert!(places.is_sorted(), "{list}");
}

#[test]
fn the_api_saves_a_repeated_request_once_and_retires_and_deletes() {
    let home = home();
    let server = home.serve(&FLAGS);
    let saved = server.post("/v1/decisions?note=One", QUERY).json();
    assert_eq!(server.post("/v1/decisions?note=One", QUERY).json(), saved);
    let other = server.post("/v1/decisions?note=Two", QUERY).json();
    let path = format!("/v1/decisions/{}", saved["id"].as_str().unwrap());
    let retired_at = server.post(&format!("{path}/retire"), "").json()["retired_at"].take();
    assert!(retired_at.is_string());
    for shown in [server.get(&path).json(), server.get(&format!("{path}/recheck")).json()] {
        assert_eq!(shown["retired_at"], retired_at);
    }
    assert_eq!(server.request("DELETE", &path, &[("Origin", "https://other.example")], b"").status, 403);
    assert_eq!([(); 2].map(|()| server.request("DELETE", &path, &[], b"").status), [200, 404]);
    let left = server.get("/v1/decisions").json()["decisions"].take();
    assert_eq!((left.as_array().unwrap().len(), &left[0]["id"]), (1, &other["id"]));
}

#[test]
fn retiring_and_deleting_need_the_whole_id() {
    let home = home();
    let id = save(&home, &[]);
    let server = home.serve(&FLAGS);
    for start in [&id[..1], &id[..11]] {
        for command in ["retire", "delete"] {
            let refused = home.run(&with_flags(&["decision", command, start]));
            assert!(refused.code == Some(2) && refused.err.contains("not a whole id"), "{}", refused.err);
        }
        assert_eq!(server.request("DELETE", &format!("/v1/decisions/{start}"), &[], b"").status, 400);
        assert_eq!(server.post(&format!("/v1/decisions/{start}/retire"), "").status, 400);
    }
    let kept = home.json(&with_flags(&["decision", "show", &id[..1]]));
    assert_eq!((&kept["id"], &kept["retired_at"]), (&json!(id), &json!(null)));
    assert_eq!(home.json(&with_flags(&["decision", "delete", kept["digest"].as_str().unwrap()]))["id"], id);
}

#[test]
fn the_command_line_saves_the_same_decision_once_and_exports_the_one_that_is_kept() {
    let home = home();
    in_store(&sqlite(&home), async |store| store.add_samples(&starts("run", 30, 500.0)).await.unwrap());
    let id = save(&home, &["--note", "One", "--out", "first.json"]);
    assert_eq!(save(&home, &["--note", "One", "--out", "second.json"]), id);
    assert!(fs::read(home.path("first.json")).unwrap() == fs::read(home.path("second.json")).unwrap());
    let said = home.ok(&with_flags(&["decision", "save", "query.yaml", "--note", "One"]));
    assert!(said.contains("Already saved today"), "{said}");
    assert_ne!(save(&home, &["--note", "Two"]), id);
    assert_eq!(home.json(&with_flags(&["decision", "list"]))["decisions"].as_array().unwrap().len(), 2);
}
