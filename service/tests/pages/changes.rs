//! Changes follows the catalogs as they were served.

use crate::{
    between,
    fixtures::{FLAGS, edit, home, with_flags},
    page, reload, says,
    support::Server,
};

fn catalogs_listed(server: &Server) -> usize {
    page(server, "/changes", 200).matches("href=\"/changes?number=").count()
}

#[test]
fn an_undone_rise_is_a_cut_and_nothing_else_adds_a_change() {
    let home = home();
    let [server, replica] = [(); 2].map(|()| home.serve(&FLAGS));
    for (from, to) in [("$1.00", "$2.00"), ("$2.00", "$1.00")] {
        edit(&home, "catalog/acme.yaml", from, to);
        [&server, &replica, &server].into_iter().for_each(reload);
    }
    home.write("what-if.yaml", "offerings: {bolt: {facts: {soc2: yes}}}");
    home.ok(&with_flags(&["recommend", "query.yaml", "--overlay", "what-if.yaml"]));
    drop((server, replica));
    let server = home.serve(&FLAGS);
    says(&page(&server, "/changes", 200), &["fell 50% from $2.00"]);
    says(&page(&server, "/changes?number=2", 200), &["rose 100% from $1.00"]);
    assert_eq!(catalogs_listed(&server), 3);
    assert_eq!(page(&server, "/changes", 200).matches(">in use<").count(), 1);

    drop(server);
    edit(&home, "catalog/acme.yaml", "$1.00", "$2.00");
    let server = home.serve(&FLAGS);
    says(&page(&server, "/changes", 200), &["rose 100% from $1.00"]);
    assert_eq!(catalogs_listed(&server), 4);
}

#[test]
fn a_failed_reload_is_said_until_one_succeeds_and_its_cause_only_to_the_owner() {
    const TOKEN: &str = "a-made-up-token-that-is-long-enough";
    let home = home();
    home.write("ours.yaml", "offerings: {bolt: {meters: {time: {price: $0.50 per hour}}}}");
    let mut command = home.command(&with_flags(&[
        "serve",
        "--listen",
        "127.0.0.1:0",
        "--overlay",
        "ours.yaml",
        "--open-reads",
    ]));
    command.env("SANDERLING_TOKEN", TOKEN);
    let server = home.serve_with(command);
    edit(&home, "ours.yaml", "per hour", "per <u>secret");
    reload(&server);
    let changes = |headers: &[(&str, &str)]| server.request("GET", "/changes", headers, b"").text();
    let owners = changes(&[("Authorization", &format!("Bearer {TOKEN}"))]);
    says(between(&owners, "The reload at", "</p>"), &["ours.yaml", "&lt;u&gt;secret"]);
    assert!(changes(&[]).contains("The reload at") && !changes(&[]).contains("secret"));
    edit(&home, "ours.yaml", "per <u>secret", "per hour");
    reload(&server);
    assert!(!changes(&[]).contains("The reload at"));
}
