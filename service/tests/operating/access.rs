//! A token gives a loopback listener the rules of any other address, so none other is bound.

use sqlx::{Connection, Executor, SqliteConnection};

use crate::{
    rig::*,
    support::{Home, Reply, Server, eventually},
};

const BROWSER: (&str, &str) = ("Accept", "text/html,*/*");
const ANOTHER_SITE: (&str, &str) = ("Origin", "https://other.example");

/// The statuses of a read, a computation, a save and a probe.
fn may(server: &Server, headers: &[(&str, &str)]) -> [u16; 4] {
    [
        server.request("GET", "/metrics", headers, b""),
        server.request("POST", "/v1/estimates?offering=e2b", headers, b""),
        server.request("POST", "/v1/decisions?include=e2b", headers, b""),
        // A caller who may spend learns that there is no such target.
        server.request("POST", "/v1/probe-runs", headers, b"target: nobody"),
    ]
    .map(|reply| reply.status)
}

fn sign_in(server: &Server, next: &str, headers: &[(&str, &str)]) -> Reply {
    server.request("POST", "/sign-in", headers, format!("token={TOKEN}&next={next}").as_bytes())
}

pub fn session(server: &Server) -> String {
    sign_in(server, "/", &[]).header("set-cookie").unwrap().split(';').next().unwrap().to_owned()
}

#[test]
fn each_caller_may_do_what_the_manual_says() {
    let rig = Rig::new(BUDGETED);
    let (nothing, reads, saves) = ([401; 4], [200, 200, 401, 401], [200, 200, 201, 401]);
    for (flags, stranger, under_another_name) in [
        (&[][..], nothing, 401),
        (&["--open-reads"], reads, 403),
        (&["--require-token"], nothing, 401),
        (&["--require-token", "--open-reads"], reads, 200),
    ] {
        let server = rig.serve(flags);
        let (cookie, another_name) = (session(&server), ("Host", "sanderling.example"));
        assert_eq!(may(&server, &[]), stranger, "{flags:?}");
        assert_eq!(may(&server, &[("X-Forwarded-For", "192.0.2.1")]), stranger, "{flags:?}");
        assert_eq!(may(&server, &[another_name])[0], under_another_name, "{flags:?}");
        assert_eq!(sign_in(&server, "/", &[another_name]).status, 303, "{flags:?}");
        assert_eq!(may(&server, &[("Cookie", &cookie), another_name]), saves, "{flags:?}");
        assert_eq!(may(&server, &[BEARER]), [200, 200, 201, 400], "{flags:?}");
        for open in ["/healthz", "/readyz", "/openapi.json"] {
            assert_eq!(server.request("GET", open, &[], b"").status, 200);
        }
    }
}

#[test]
fn without_a_token_only_this_machines_own_requests_are_served() {
    let home = Home::new();
    home.write("sanderling.yaml", "schedules: []");
    let server = home.serve(&[]);
    let same_origin = ("Sec-Fetch-Site", "same-origin");
    for local in [
        &[][..],
        &[same_origin, ("Referer", "http://localhost:9000/answer")],
        &[("Sec-Fetch-Site", "cross-site"), ("Referer", "https://chat.example/")],
    ] {
        assert_eq!(may(&server, local), [200, 200, 201, 401], "{local:?}");
    }
    for proxied in [
        &[("X-Forwarded-Port", "443")][..],
        &[("Via", "1.1 gateway")],
        &[("Connection", "close")],
        &[same_origin, ("Origin", "https://sanderling.example")],
        &[same_origin, ("Referer", "https://sanderling.example/answer")],
    ] {
        assert_eq!(may(&server, proxied), [401; 4], "{proxied:?}");
    }
    assert_eq!(may(&server, &[("Host", "sanderling.example")]), [403; 4]);
    assert_eq!(may(&server, &[ANOTHER_SITE]), [403; 4]);
    assert_eq!(may(&home.serve(&["--open-reads"]), &[]), [200, 200, 401, 401]);
}

#[test]
fn open_reads_cover_every_computation_and_not_the_form_that_saves() {
    let rig = Rig::new(BUDGETED);
    let mut command = rig.serve_command(&[]);
    command.envs([("SANDERLING_OPEN_READS", "1"), ("SANDERLING_REQUIRE_TOKEN", "true")]);
    let mut server = rig.home.serve_with(command);
    server.bearer = None;
    for route in ["recommendations", "reports", "comparisons", "decisions/verify", "decisions/recheck"] {
        assert_eq!(server.post(&format!("/v1/{route}"), "{").status, 400, "{route}");
    }
    assert_eq!(server.post("/decisions", "").status, 401);
}

#[test]
fn a_form_sent_while_signed_out_is_kept_through_signing_in() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&[]);
    let form = "question=include%3De2b&note=Agreed+%3Cb%3E%22today%22";
    let send = |path: &str, token: &str, headers: &[(&str, &str)]| {
        let headers = [&[BROWSER, ("Content-Type", "application/x-www-form-urlencoded")], headers].concat();
        server.request("POST", path, &headers, format!("{form}&token={token}").as_bytes())
    };
    let keeps_the_note = |reply: &Reply| {
        let page = reply.text();
        assert!(page.contains(r#"name="note" value="Agreed &lt;b&gt;&quot;today&quot;""#), "{page}");
        assert!(page.contains("<p>Agreed &lt;b&gt;") && !page.contains(TOKEN) && !page.contains("mistyped"));
    };
    // The token in it is that of an earlier sign-in, sent again from the browser's history.
    let held = send("/decisions", TOKEN, &[]);
    assert_eq!((held.status, held.header("set-cookie")), (401, None));
    keeps_the_note(&held);
    keeps_the_note(&send("/sign-in?resend=%2Fdecisions", "mistyped", &[]));
    assert_eq!(send("/decisions", "", &[ANOTHER_SITE]).status, 403);

    let signed_in = send("/sign-in?resend=%2Fdecisions", TOKEN, &[]);
    assert_eq!((signed_in.status, signed_in.header("location")), (307, Some("/decisions")));
    assert_eq!(send("/sign-in?resend=//other.example", TOKEN, &[]).header("location"), Some("/"));
}

#[test]
fn a_browser_is_led_to_sign_in_and_back() {
    let rig = Rig::new(BUDGETED);
    let mut server = rig.serve(&[]);
    server.bearer = None;
    let led = server.request("GET", "/market?sort=name", &[BROWSER], b"");
    let form = server.request("GET", led.header("location").unwrap(), &[BROWSER], b"");
    assert!(
        led.status == 303 && form.text().contains(r#"name="next" value="/market?sort"#),
        "{}",
        form.text()
    );
    assert_eq!([server.get("/style.css").status, server.get("/nowhere").status], [200, 401]);

    let wrong = server.post("/sign-in", "token=mistyped");
    assert!(wrong.text().contains("That is not the token") && !wrong.text().contains("mistyped"));
    assert_eq!((wrong.status, wrong.header("set-cookie")), (403, None));
    assert_eq!(
        sign_in(&server, "%2Fmarket%3Fsort%3Dname", &[]).header("location"),
        Some("/market?sort=name")
    );
    for elsewhere in ["https://other.example", "//other.example", "/%5Cother.example", "/%09/other.example"] {
        assert_eq!(sign_in(&server, elsewhere, &[]).header("location"), Some("/"), "{elsewhere}");
    }

    let cookie = session(&server);
    assert!(server.request("GET", "/sign-in", &[("Cookie", &cookie)], b"").text().contains("Sign out"));
    let out = server.request("POST", "/sign-out", &[("Cookie", &cookie)], b"");
    assert_eq!(
        out.header("set-cookie"),
        Some("sanderling_session=; httponly; samesite=lax; path=/; max-age=0")
    );
}

#[test]
fn a_session_is_not_the_token_and_holds_wherever_the_token_does() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&[]);
    let set =
        |headers: &[(&str, &str)]| sign_in(&server, "/", headers).header("set-cookie").unwrap().to_owned();
    assert!(
        set(&[]).ends_with("; httponly; samesite=lax; path=/; max-age=43200") && !set(&[]).contains(TOKEN)
    );
    assert!(set(&[("X-Forwarded-Proto", "https")]).contains("; secure;"));
    let cookie = session(&server);
    let as_bearer = cookie.replace("sanderling_session=", "Bearer ");
    assert_eq!(may(&server, &[("Authorization", &as_bearer)]), [401; 4]);

    let read = |server: &Server| server.request("GET", "/", &[("Cookie", &format!("café=1; {cookie}"))], b"");
    let on_a_replica = read(&rig.serve(&[]));
    assert_eq!((on_a_replica.status, on_a_replica.header("cache-control")), (200, Some("no-store")));
    let mut rotated = rig.serve_command(&[]);
    rotated.env_remove("SANDERLING_TOKEN");
    rotated.env("SANDERLING_TOKEN_FILE", rig.home.write("token", "another-made-up-token\n"));
    assert_eq!(read(&rig.home.serve_with(rotated)).status, 401);
}

#[test]
fn another_sites_page_cannot_use_a_session_or_make_one() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&[]);
    let cookie = session(&server);
    let save = |headers: &[(&str, &str)]| may(&server, &[headers, &[("Cookie", &cookie)]].concat())[2];
    let own = ("Origin", "https://sanderling.example");
    assert_eq!([save(&[ANOTHER_SITE]), save(&[("Origin", "null")])], [403, 403]);
    assert_eq!(save(&[own, ("Host", "sanderling.example")]), 201);
    assert_eq!(save(&[own, ("Sec-Fetch-Site", "same-origin")]), 201, "a proxy may rewrite Host");
    assert_eq!(sign_in(&server, "/", &[ANOTHER_SITE]).status, 403);
    assert_eq!(server.request("POST", "/sign-out", &[ANOTHER_SITE], b"").status, 403);
}

fn sign_out(server: &Server, cookie: &str) -> Reply {
    server.request("POST", "/sign-out", &[("Cookie", cookie)], b"")
}

pub fn read_with(server: &Server, cookie: &str) -> u16 {
    server.request("GET", "/v1/offerings/e2b", &[("Cookie", cookie)], b"").status
}

#[test]
fn signing_out_ends_that_session_on_every_replica_and_for_good() {
    let rig = Rig::new(BUDGETED);
    let (server, replica) = (rig.serve(&[]), rig.serve(&[]));
    let (ended, replaced, other) = (session(&server), session(&server), session(&server));
    assert_eq!(read_with(&replica, &ended), 200);
    assert_eq!(sign_out(&server, &ended).status, 303);
    assert_eq!(read_with(&server, &ended), 401);
    sign_in(&server, "/", &[("Cookie", &replaced)]);
    eventually("the replica to refuse", || read_with(&replica, &ended) == 401);
    drop((server, replica));

    let restarted = rig.serve(&[]);
    assert_eq!([&ended, &replaced, &other].map(|cookie| read_with(&restarted, cookie)), [401, 401, 200]);
    assert_eq!(read_with(&rig.serve(&["--database", "sqlite://new.db"]), &ended), 401);
}

#[test]
fn a_sign_out_that_the_store_misses_holds_here_and_is_recorded_later() {
    let rig = Rig::new(BUDGETED);
    let (server, replica) = (rig.serve(&[]), rig.serve(&[]));
    let (ended, other) = (session(&server), session(&server));
    let alter = |change: &'static str| {
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let store = format!("sqlite://{}", rig.home.path("store.db").display());
            SqliteConnection::connect(&store).await.unwrap().execute(change).await.unwrap();
        });
    };
    alter("ALTER TABLE ended_sessions RENAME TO unreachable");
    let out = sign_out(&server, &ended);
    assert!(out.status == 503 && out.text().contains("This browser is signed out"), "{}", out.text());
    assert!(out.header("set-cookie").unwrap().ends_with("max-age=0"));
    assert_eq!([read_with(&server, &ended), read_with(&server, &other)], [401, 200]);
    alter("ALTER TABLE unreachable RENAME TO ended_sessions");
    eventually("the replica to refuse", || read_with(&replica, &ended) == 401);
}

#[test]
fn nothing_that_needed_the_token_may_be_cached() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&[]);
    let id = server.post("/v1/decisions?include=e2b", "").json()["id"].as_str().unwrap().to_owned();
    let cookie = session(&server);
    let caching = |path: &str| {
        server
            .request("GET", path, &[BROWSER, ("Cookie", &cookie)], b"")
            .header("cache-control")
            .map(String::from)
    };
    for path in [
        "/market",
        "/market/nobody",
        "/nowhere",
        "/v1/reports?include=e2b&format=csv",
        "/v1/estimates?vcpu=0",
        &format!("/decisions/{id}/report"),
        &format!("/v1/decisions/{id}/export"),
    ] {
        assert_eq!(caching(path).as_deref(), Some("no-store"), "{path}");
    }
    assert_eq!(caching("/style.css").as_deref(), Some("no-cache"));
}
