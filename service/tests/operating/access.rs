//! `--require-token` gives a loopback listener the rules of any other address, so none other is bound.

use crate::{
    rig::*,
    support::{Reply, Server},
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

fn session(server: &Server) -> String {
    sign_in(server, "/", &[]).header("set-cookie").unwrap().split(';').next().unwrap().to_owned()
}

#[test]
fn each_caller_may_do_what_the_manual_says() {
    let rig = Rig::new(BUDGETED);
    let (nothing, reads, saves) = ([401; 4], [200, 200, 401, 401], [200, 200, 201, 401]);
    for (flags, direct, proxied) in [
        (&[][..], saves, nothing),
        (&["--open-reads"], reads, reads),
        (&["--require-token"], nothing, nothing),
        (&["--require-token", "--open-reads"], reads, reads),
    ] {
        let server = rig.serve(flags);
        assert_eq!(may(&server, &[]), direct, "{flags:?}");
        assert_eq!(may(&server, &[("X-Forwarded-For", "192.0.2.1")]), proxied, "{flags:?}");
        assert_eq!(may(&server, &[("Cookie", &session(&server))]), saves, "{flags:?}");
        assert_eq!(may(&server, &[BEARER]), [200, 200, 201, 400], "{flags:?}");
        assert_eq!([server.get("/healthz").status, server.get("/readyz").status], [200, 200]);
        let foreign_host = server.request("GET", "/metrics", &[("Host", "sanderling.example")], b"").status;
        assert_eq!(foreign_host, if flags.contains(&"--require-token") { direct[0] } else { 403 });
    }
}

#[test]
fn open_reads_cover_every_computation_and_not_the_form_that_saves() {
    let rig = Rig::new(BUDGETED);
    let mut command = rig.serve_command(&[]);
    command.envs([("SANDERLING_OPEN_READS", "1"), ("SANDERLING_REQUIRE_TOKEN", "true")]);
    let server = rig.home.serve_with(command);
    for route in ["recommendations", "reports", "comparisons", "decisions/verify", "decisions/recheck"] {
        assert_eq!(server.post(&format!("/v1/{route}"), "{").status, 400, "{route}");
    }
    assert_eq!(server.post("/decisions", "").status, 401);
    let from_a_page = [BROWSER, ("Referer", "https://sanderling.example/answer?budget=5")];
    let led = server.request("POST", "/decisions", &from_a_page, b"");
    assert_eq!(led.header("location"), Some("/sign-in?next=%2fanswer%3fbudget%3d5"));
}

#[test]
fn a_browser_is_led_to_sign_in_and_back() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&["--require-token"]);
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
    let server = rig.serve(&["--require-token"]);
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
    let on_a_replica = read(&rig.serve(&["--require-token"]));
    assert_eq!((on_a_replica.status, on_a_replica.header("cache-control")), (200, Some("private, no-cache")));
    let mut rotated = rig.serve_command(&["--require-token"]);
    rotated.env_remove("SANDERLING_TOKEN");
    rotated.env("SANDERLING_TOKEN_FILE", rig.home.write("token", "another-made-up-token\n"));
    assert_eq!(read(&rig.home.serve_with(rotated)).status, 401);
}

#[test]
fn another_sites_page_cannot_use_a_session_or_make_one() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&["--require-token"]);
    let cookie = session(&server);
    let save = |headers: &[(&str, &str)]| may(&server, &[headers, &[("Cookie", &cookie)]].concat())[2];
    let own = ("Origin", "https://sanderling.example");
    assert_eq!([save(&[ANOTHER_SITE]), save(&[("Origin", "null")])], [403, 403]);
    assert_eq!(save(&[own, ("Host", "sanderling.example")]), 201);
    assert_eq!(save(&[own, ("Sec-Fetch-Site", "same-origin")]), 201, "a proxy may rewrite Host");
    assert_eq!(sign_in(&server, "/", &[ANOTHER_SITE]).status, 403);
    assert_eq!(server.request("POST", "/sign-out", &[ANOTHER_SITE], b"").status, 403);
}
