use sanderling_probes::Ledger;
use sanderling_store::{Error, Store};
use sqlx::{Connection, Executor};

use crate::{Database, on_both_engines};

on_both_engines!(replicas_that_start_together_share_one_installation, a_newer_store_is_refused_untouched);

async fn replicas_that_start_together_share_one_installation(database: Database) {
    let open = || database.open();
    let (a, b, c, d) = tokio::join!(open(), open(), open(), open());
    assert!([b, c, d, open().await].iter().all(|store| store.installation() == a.installation()));
}

async fn a_newer_store_is_refused_untouched(database: Database) {
    database.open().await.close().await;
    let mut connection = database.connect().await;
    connection.execute("UPDATE sanderling_migrations SET number = 9999 WHERE number = 2").await.unwrap();
    connection.close().await.unwrap();
    let file = || std::fs::read(database.folder.path().join("store.db")).ok();
    let before = file();
    assert!(matches!(Store::open(&database.url).await, Err(Error::Newer(9999))));
    assert!(file() == before);
    let reapplied = sqlx::query("SELECT 1 FROM sanderling_migrations WHERE number = 2");
    assert!(reapplied.fetch_all(&mut database.connect().await).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_path_means_what_it_says() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder/50%25 é#?.db");
    Store::open(&format!("sqlite://{}", path.display())).await.unwrap().close().await;
    assert!(path.metadata().unwrap().len() > 0);
}

#[tokio::test]
async fn a_bad_url_gets_its_cause_and_never_shows_the_password() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    std::fs::write(&notes, "not a database, and not to be overwritten").unwrap();
    let silent = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let hangs_up = format!("postgres://me:hunter2@{}/db", silent.local_addr().unwrap());
    tokio::spawn(async move { while silent.accept().await.is_ok() {} });
    for (url, cause) in [
        ("mysql://me:hunter2@host/db", "no supported engine"),
        ("postgres://me:hunter2/@host/db", "malformed"),
        ("postgres://me:p@hunter2/x@host/db", "malformed"),
        ("postgres://me:p@hunter2#x@host/db", "malformed"),
        ("sqlite://", "no path"),
        ("sqlite::memory:", "outlive"),
        (&hangs_up, "cannot open the store at 127.0.0.1"),
        (&format!("sqlite://{}", notes.display()), "not a database"),
        (&format!("sqlite://{}", folder.path().display()), "cannot open"),
    ] {
        let message = Store::open(url).await.err().unwrap().to_string();
        assert!(message.contains(cause) && !message.contains("hunter2"), "{url}: {message}");
    }
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "not a database, and not to be overwritten");
}
