//! Changes follows the catalogs as they were served.

use sanderling_catalog::{Catalog, Files};
use sqlx::{AssertSqlSafe, Connection, Executor, SqliteConnection};

use crate::{
    between,
    fixtures::{FLAGS, edit, home, sqlite, with_flags},
    page, reload, says,
    support::{Home, Server, repository},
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

#[test]
fn a_what_if_before_the_first_serving_is_no_change() {
    let home = home();
    home.write("what-if.yaml", "offerings: {bolt: {meters: {time: {price: $0.50 per hour}}}}");
    home.ok(&with_flags(&["recommend", "query.yaml", "--overlay", "what-if.yaml"]));
    let server = home.serve(&FLAGS);
    let html = page(&server, "/changes", 200);
    says(&html, &["This is the first catalog served here"]);
    assert!(!html.contains(" rose ") && !html.contains("0.1.0</h3>"), "{html}");
    assert_eq!(catalogs_listed(&server), 1);
}

/// Writes the store as release 0.1.0 left it, with these catalogs by first use.
fn stored_by_the_first_release(home: &Home, catalogs: &[Files]) {
    let mut script = String::from("CREATE TABLE sanderling_migrations (number BIGINT PRIMARY KEY);");
    let folder = std::fs::read_dir(repository().join("migrations")).unwrap();
    let mut migrations = Vec::from_iter(folder.map(|file| file.unwrap().path()));
    migrations.sort();
    for path in migrations {
        let number: u32 = path.file_name().unwrap().to_str().unwrap()[..4].parse().unwrap();
        if number <= 41 {
            script += &std::fs::read_to_string(path).unwrap();
            script += &format!("INSERT INTO sanderling_migrations VALUES ({number});");
        }
    }
    home.write("store.db", "");
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut connection = SqliteConnection::connect(&sqlite(home)).await.unwrap();
        connection.execute(AssertSqlSafe(script)).await.unwrap();
        for (files, at) in catalogs.iter().zip(1_i64..) {
            let revision = Catalog::load(files).unwrap().revision;
            let insert = sqlx::query("INSERT INTO catalog_revisions VALUES ($1, $2, $3, $4)");
            let insert = insert.bind(revision.digest).bind(revision.version).bind(at);
            insert.bind(serde_json::to_string(files).unwrap()).execute(&mut connection).await.unwrap();
        }
        connection.close().await.unwrap();
    });
}

#[test]
fn catalogs_of_the_first_release_are_reachable_and_in_no_order() {
    let home = home();
    let catalogs = [("$1.00", "$2.00"), ("$2.00", "$1.00")].map(|(from, to)| {
        let files = Files::from_folder(&home.path("catalog")).unwrap();
        edit(&home, "catalog/acme.yaml", from, to);
        files
    });
    stored_by_the_first_release(&home, &catalogs);
    let server = home.serve(&FLAGS);
    let first = page(&server, "/changes", 200);
    says(&first, &["first catalog served since the upgrade", "The older order is unknown"]);
    assert_eq!((catalogs_listed(&server), first.matches("?revision=").count()), (1, 1));
    let undone = page(&server, &format!("/changes?revision={}", between(&first, "?revision=", "\"")), 200);
    says(&undone, &["only a comparison", "is $1.00 per hour, against $2.00 per hour"]);
    assert!(!first.contains(" fell ") && !undone.contains(" fell "));

    edit(&home, "catalog/acme.yaml", "$1.00", "$3.00");
    reload(&server);
    says(&page(&server, "/changes", 200), &["rose 200% from $1.00", "in what order, is unknown"]);
}
