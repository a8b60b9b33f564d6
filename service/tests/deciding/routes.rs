use serde_json::{Value, json};

use crate::{
    fixtures::{FLAGS, QUERY, home, idle_home},
    records::{FIRST_RELEASE, resealed},
};

#[test]
fn a_decision_is_saved_on_one_service_and_checked_on_another() {
    let (home, elsewhere) = (home(), idle_home());
    let server = home.serve(&FLAGS);
    let refused = server.post("/v1/decisions?choose=crate", QUERY);
    assert_eq!((refused.status, refused.json()["errors"][0]["field"].as_str()), (400, Some("choose")));
    assert_eq!(server.get("/v1/decisions/abc").status, 404);

    let saved = server.post("/v1/decisions?choose=bolt&note=Second,+but+known&sessions=10", QUERY);
    let path = format!("/v1/decisions/{}", saved.json()["id"].as_str().unwrap());
    assert!(saved.status == 201 && saved.head.contains(&format!("location: {path}")), "{saved:?}");
    let shown = server.get(&path).json();
    assert_eq!(shown["note"], "Second, but known");
    assert_eq!(shown["answer"]["ranked"][1]["bill"]["total"], "20.00");
    assert_eq!(server.get("/v1/decisions").json()["decisions"][0]["status"], "holds");
    assert_eq!(server.get(&format!("{path}/verify")).json()["status"], "verified");
    assert_eq!(server.get(&format!("{path}/recheck")).json()["holds"], true);

    let (file, other) = (server.get(&format!("{path}/export")).text(), elsewhere.serve(&[]));
    assert_eq!(other.post("/v1/decisions/verify", &file).json()["status"], "verified");
    assert_eq!(
        other.post("/v1/decisions/verify", file.replace("Second", "First")).json()["status"],
        "edited"
    );
    assert_eq!(other.post("/v1/decisions/recheck", &file).json()["status"], "broken");
}

/// An old record with other files for its catalog.
fn with_offerings(files: Vec<Value>) -> String {
    let mut record: Value = serde_json::from_str(FIRST_RELEASE).unwrap();
    record["catalog"]["offerings"] = files.into();
    record["catalog"]["overlays"] = json!([]);
    resealed(record)
}

#[test]
fn an_uploaded_record_cannot_ask_for_unbounded_work() {
    let home = idle_home();
    let server = home.serve(&[]);
    let refused = |route: &str, record: &str, why: &str| {
        let reply = server.post(&format!("/v1/decisions/{route}"), record);
        assert!(reply.status == 400 && reply.text().contains(why), "{}", reply.text());
    };
    let file = |index: usize, text: &str| json!({"name": format!("o{index}.yaml"), "text": text});
    let many = with_offerings((0..1001).map(|index| file(index, "{name: O, class: sandbox}")).collect());
    refused("verify", &many, "at most 1,000 files");
    refused("recheck", &many, "at most 1,000 files");

    let parts =
        |kind: &str| (0..60).map(|index| format!("{kind}{index}: {{}}")).collect::<Vec<_>>().join(", ");
    let wide =
        format!("{{name: O, class: sandbox, runtimes: {{{}}}, plans: {{{}}}}}", parts("r"), parts("p"));
    let wide = with_offerings((0..60).map(|index| file(index, &wide)).collect());
    refused("verify", &wide, "at most 200,000 configurations");

    let id = server.post("/v1/decisions?include=e2b", "").json()["id"].as_str().unwrap().to_owned();
    let whole_catalog = server.get(&format!("/v1/decisions/{id}/export")).body;
    assert_eq!(server.post("/v1/decisions/verify", whole_catalog).json()["status"], "verified");
}

#[test]
fn the_names_in_an_uploaded_record_are_never_opened() {
    let home = idle_home();
    let server = home.serve(&[]);
    let mut record: Value = serde_json::from_str(FIRST_RELEASE).unwrap();
    let before = server.post("/v1/decisions/verify", FIRST_RELEASE).json();
    for file in record["catalog"]["offerings"].as_array_mut().unwrap() {
        let name = format!("private/{}", file["name"].as_str().unwrap());
        file["name"] = home.write(&name, "not: [a catalog").display().to_string().into();
    }
    let after = server.post("/v1/decisions/verify", resealed(record)).json();
    assert_eq!((&after["status"], &after["differences"]), (&before["status"], &before["differences"]));
}
