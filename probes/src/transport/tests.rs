use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use futures_util::future::join_all;
use sanderling_standins::frame::{self, Fault, KEY, Op, Provider, StandIn, Upgrade, grpc, typed_reply};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};

use super::{Endpoint, Protocol, segment};
use crate::{ErrorKind, Settings};

const TOKEN: &str = "handed-out-and-not-yet-registered";

#[derive(Clone, PartialEq, prost::Message)]
struct Word {
    #[prost(string, tag = "1")]
    text: String,
}

/// Answers with what it is sent.
const MIRROR: Provider = Provider {
    id: "mirror",
    routes: || {
        let byte_by_byte = async |body: Bytes| {
            let bytes = body.into_iter().map(|byte| Ok::<_, std::io::Error>(vec![byte]));
            Body::from_stream(futures_util::stream::iter(bytes))
        };
        let refuse = async |body: axum::Json<Value>| {
            let reply =
                typed_reply(body["status"].as_u64().unwrap() as u16, "text/plain", text(&body["body"]));
            ([("retry-after", text(&body["wait"]))], reply).into_response()
        };
        let socket = async |upgrade: Upgrade| {
            upgrade.serve(|mut socket| async move {
                while let Some(message) = socket.recv().await {
                    if socket.sabotaged(Op::Exec).await || !socket.send_binary(message).await {
                        return;
                    }
                }
            })
        };
        Router::new()
            .route("/echo", post(async |body: Bytes| typed_reply(200, "application/json", body)))
            .route("/drip", post(byte_by_byte))
            .route("/refuse", post(refuse))
            .route("/socket", get(socket))
            .route("/Words/Echo", post(async |body: Bytes| grpc::reply(grpc::decode::<Word>(&body).unwrap())))
            .route("/Words/Deny", post(async || grpc::error(16, "who%20are%20you+me")))
    },
    operation: |method, _| if method == "HEAD" { Op::Other } else { Op::Exec },
    refuse: |refusal| typed_reply(refusal.usual_status(), "text/plain", refusal.to_string()),
    env: |_| Vec::new(),
    new_id: String::new,
};

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

async fn serve(tls: bool) -> StandIn {
    StandIn::start_with(MIRROR, frame::Options { tls, ..Default::default() }).await.unwrap()
}

fn endpoint(mirror: &StandIn, protocol: Protocol, more: &[(&str, &str)]) -> Endpoint {
    let more = more.iter().map(|(name, value)| (name.to_string(), value.to_string()));
    let settings = Settings::with_variables(mirror.env().into_iter().chain(more));
    Endpoint::new(&settings, mirror.url(), protocol).unwrap().bearer(&KEY.into()).unwrap()
}

fn connections(mirror: &StandIn, method: &str) -> HashSet<u16> {
    mirror.log().iter().filter(|request| request.method == method).map(|request| request.peer_port).collect()
}

#[tokio::test]
async fn a_private_authority_is_trusted_only_when_named() {
    let mirror = serve(true).await;
    let (url, authority) = (mirror.url(), mirror.ca_file().unwrap().to_str().unwrap());
    let other = serve(true).await;
    let error = endpoint(&other, Protocol::Http, &[]).at(url).unwrap().ping().await.unwrap_err();
    assert!(error.kind == ErrorKind::Unreachable && error.message.contains("certificate"), "{error}");
    assert!(!error.outcome_unknown && mirror.log().is_empty());

    for variable in ["SSL_CERT_FILE", "SANDERLING_CA_FILE"] {
        let settings = Settings::with_variables([(variable, authority)]);
        Endpoint::new(&settings, url, Protocol::Http).unwrap().ping().await.unwrap();
    }
    assert!(mirror.log().iter().all(|request| request.http2));
}

#[tokio::test]
async fn a_certificate_file_is_read_however_it_was_saved() {
    let mirror = serve(true).await;
    let pem = std::fs::read_to_string(mirror.ca_file().unwrap()).unwrap();
    let windows = format!("\u{feff}{}", pem.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pasted = format!("# Société's proxy\n  {}", pem.trim().replace('\n', " \n  "));
    let file = tempfile::NamedTempFile::new().unwrap();
    let windows_1252 = pasted.chars().map(|c| c as u8).collect();
    let joined = windows.repeat(2).into_bytes();
    for saved in [windows.into_bytes(), utf16, pasted.into_bytes(), windows_1252, joined] {
        std::fs::write(&file, saved).unwrap();
        let settings = Settings::with_variables([("SSL_CERT_FILE", file.path().to_str().unwrap())]);
        Endpoint::new(&settings, mirror.url(), Protocol::Http).unwrap().ping().await.unwrap();
    }
}

/// A proxy that tunnels to one address only, and keeps the heads that it was sent.
async fn tunnel_to(address: String) -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (proxy, heads) = (listener.local_addr().unwrap().to_string(), Arc::<Mutex<Vec<_>>>::default());
    let kept = heads.clone();
    tokio::spawn(async move {
        loop {
            let mut client = BufReader::new(listener.accept().await.unwrap().0);
            let mut head = String::new();
            while !head.ends_with("\r\n\r\n") && client.read_line(&mut head).await.unwrap() > 0 {}
            kept.lock().unwrap().push(head);
            let mut server = TcpStream::connect(&address).await.unwrap();
            client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await.unwrap();
            tokio::spawn(async move { copy_bidirectional(&mut client, &mut server).await });
        }
    });
    (proxy, heads)
}

#[tokio::test]
async fn http_grpc_and_websockets_all_take_the_proxy_unless_excepted() {
    let mirror = serve(true).await;
    let (proxy, heads) = tunnel_to(mirror.url().replace("https://", "")).await;
    let with_password = format!("http://me:hush@{proxy}");
    let http = endpoint(&mirror, Protocol::HttpAndWebSocket, &[("HTTPS_PROXY", &with_password)]);
    http.ping().await.unwrap();
    http.get("/socket").websocket().await.unwrap();
    let rpc = endpoint(&mirror, Protocol::Grpc, &[("all_proxy", &proxy)]);
    rpc.post("/Words/Echo").grpc_unary::<Word>(&Word::default()).await.unwrap();
    for exception in ["example.invalid, 127.0.0.1", "127.0.0.0/8", "*"] {
        endpoint(&mirror, Protocol::Http, &[("https_proxy", &proxy), ("NO_PROXY", exception)])
            .ping()
            .await
            .unwrap();
    }

    let heads = heads.lock().unwrap();
    assert_eq!(heads.len(), 3, "{heads:?}");
    assert!(heads.iter().all(|head| head.starts_with("CONNECT ") && !head.contains(KEY)));
    assert!(heads[0].contains("Basic bWU6aHVzaA=="), "{heads:?}");
    assert_eq!(http.redactor().redact("hush"), "[redacted]");
}

#[test]
fn bad_settings_name_their_variable_and_never_its_value() {
    for value in
        ["api.acme.invalid", "ftp://hush", "https://me:hush@acme.invalid", "https://acme.invalid/?k=hush"]
    {
        let settings = Settings::with_variables([("ACME_URL", value)]);
        let error = Endpoint::configured(&settings, "ACME_URL", "", Protocol::Http).err().unwrap();
        assert!(error.message.contains("ACME_URL") && !error.message.contains("hush"), "{error}");
    }
    let not_pem = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (name, value) in [
        ("ALL_PROXY", "socks5://me:hush@acme.invalid"),
        ("SANDERLING_CA_FILE", not_pem),
        ("SSL_CERT_FILE", "/no/such/file"),
    ] {
        let settings = Settings::with_variables([(name, value)]);
        let error = Endpoint::new(&settings, "https://acme.invalid", Protocol::Http).err().unwrap();
        assert!(
            error.kind == ErrorKind::Setup && error.message.contains(name) && !error.message.contains("hush")
        );
    }
}

#[tokio::test]
async fn a_named_endpoint_gets_no_key_and_is_never_less_encrypted() {
    let mirror = serve(true).await;
    let api = endpoint(&mirror, Protocol::Http, &[]);
    api.at(mirror.sandbox_url()).unwrap().post("/echo").done().await.unwrap();
    api.connect(1).await.unwrap();
    assert!(mirror.log().iter().all(|request| !request.contains(KEY)));
    for plain in ["http://acme.invalid", "ws://acme.invalid", "file:///etc", "https://me@acme.invalid"] {
        assert_eq!(api.at(plain).err().map(|error| error.kind), Some(ErrorKind::BadReply), "{plain}");
    }
}

#[tokio::test]
async fn an_id_cannot_leave_its_segment() {
    let mirror = serve(false).await;
    let api = endpoint(&mirror, Protocol::Http, &[]);
    for id in ["a/../b?c#d", "%2e%2e", ".."] {
        api.delete(&format!("/boxes/{}", segment(id))).done().await.unwrap_err();
    }
    let paths: Vec<_> = mirror.log().into_iter().map(|request| request.path).collect();
    assert_eq!(paths, ["/boxes/a%2F..%2Fb%3Fc%23d", "/boxes/%252e%252e"]);
}

#[tokio::test]
async fn a_large_http2_burst_is_spread_over_connections_opened_beforehand() {
    let mirror = serve(true).await;
    let api = endpoint(&mirror, Protocol::Http, &[]);
    api.connect(250).await.unwrap();
    let requests: Vec<_> = (0..250).map(|_| api.post("/echo").done()).collect();
    assert!(join_all(requests).await.iter().all(Result::is_ok));
    assert_eq!(connections(&mirror, "POST"), connections(&mirror, "HEAD"));
    assert_eq!(connections(&mirror, "POST").len(), 4);
}

#[tokio::test]
async fn an_http1_burst_gets_a_connection_for_each_request() {
    let mirror = serve(false).await;
    mirror.delay(Op::Other, Duration::from_millis(200));
    endpoint(&mirror, Protocol::Http, &[]).connect(20).await.unwrap();
    assert!(connections(&mirror, "HEAD").len() >= 20);
}

#[tokio::test]
async fn refusals_are_read_by_status_with_the_wait_they_ask_for() {
    let mirror = serve(false).await;
    let api = endpoint(&mirror, Protocol::Http, &[]);
    let refusal = async |status: u16, body: &str, wait: &str| {
        api.post("/refuse")
            .json(&json!({"status": status, "body": body, "wait": wait}))
            .done()
            .await
            .unwrap_err()
    };
    for (wait, seconds) in
        [("7", Some(7)), ("Sun, 06 Nov 1994 08:49:37 GMT", Some(0)), ("-1", None), ("1e99", None)]
    {
        assert_eq!(refusal(429, "", wait).await.retry_after, seconds.map(Duration::from_secs), "{wait}");
    }
    assert_eq!(
        refusal(404, r#"{"message":"no such box"}"#, "").await.to_string(),
        "not-found: HTTP 404: no such box"
    );
    assert_eq!(refusal(404, "\n<html>Not Found</html>", "").await.kind, ErrorKind::BadReply);
    let straddling = refusal(500, &format!("{}{KEY}", "x".repeat(280)), "").await.message;
    assert!(!straddling.contains(&KEY[..6]) && straddling.len() < 320, "{straddling}");
}

#[tokio::test]
async fn streams_read_the_same_however_they_are_cut_into_chunks() {
    let mirror = serve(false).await;
    let api = endpoint(&mirror, Protocol::Http, &[]);
    let events =
        ": hi\r\nevent: out\r\ndata: é\r\ndata:b\r\n\r\nevent: empty\n\ndata: c\n\ndata: unfinished\n";
    for path in ["/echo", "/drip"] {
        let mut reply = api.post(path).body("text/plain", events).send().await.unwrap();
        let mut seen = Vec::new();
        while let Some(event) = reply.next_event().await.unwrap() {
            seen.push(format!("{}={}", event.name, event.data));
        }
        assert_eq!(seen, ["out=é\nb", "=c"]);

        let frames = b"\x00\x00\x00\x00\x02hi\x02\x00\x00\x00\x00\x00\x00\x00\x00\x09cut";
        let mut reply = api.post(path).body("text/plain", frames).send().await.unwrap();
        assert_eq!(reply.next_frame().await.unwrap().unwrap().payload, "hi");
        assert_eq!(reply.next_frame().await.unwrap().unwrap().flags, 2);
        assert_eq!(reply.next_frame().await.unwrap_err().kind, ErrorKind::CutStream);
    }
}

#[tokio::test]
async fn a_grpc_call_succeeds_only_with_its_trailer() {
    let mirror = serve(false).await;
    let api = endpoint(&mirror, Protocol::Grpc, &[]);
    let words = ["one", "two"].map(|text| Word { text: text.into() });
    let read_all = async || {
        let (mut stream, mut all) = (api.post("/Words/Echo").grpc(&words).await?, Vec::<Word>::new());
        while let Some(word) = stream.next().await? {
            all.push(word);
        }
        Ok::<_, crate::Error>(all)
    };
    assert_eq!(read_all().await.unwrap(), words);
    // Half of the reply is exactly the first message.
    mirror.inject(Op::Exec, Fault::Truncated, 1);
    assert_eq!(read_all().await.unwrap_err().to_string(), "cut-stream: the gRPC call ended without a status");
    let denied = api.post("/Words/Deny").grpc_unary::<Word>(&words[0]).await.unwrap_err();
    assert_eq!(denied.to_string(), "bad-credentials: gRPC status 16: who are you+me");
}

#[tokio::test]
async fn a_websocket_that_ends_early_or_never_is_a_typed_error() {
    let mirror = serve(false).await;
    let api = endpoint(&mirror, Protocol::HttpAndWebSocket, &[]);
    let wait_for_the_echo = async || {
        let mut socket = api.get("/socket").websocket().await?;
        socket.send_binary("hi").await?;
        while socket.recv().await? != "hi" {}
        Ok::<_, crate::Error>(())
    };
    wait_for_the_echo().await.unwrap();
    for (fault, kind) in [
        (Fault::Refuse(frame::Refusal::WrongKey), ErrorKind::BadCredentials),
        (Fault::CutStream, ErrorKind::CutStream),
        (Fault::Truncated, ErrorKind::CutStream),
        (Fault::Endless, ErrorKind::BadReply),
        (Fault::Oversized, ErrorKind::BadReply),
    ] {
        mirror.inject(Op::Exec, fault, 1);
        assert_eq!(wait_for_the_echo().await.unwrap_err().kind, kind, "{fault:?}");
    }
}

/// The trace goes to the real standard error, so the test starts itself again and reads that.
#[tokio::test]
async fn the_trace_shows_the_exchange_and_no_secret() {
    if std::env::var_os("TRACED").is_some() {
        let mirror = serve(false).await;
        let settings = Settings { trace_http: true, ..Settings::default() };
        let api = Endpoint::new(&settings, mirror.url(), Protocol::HttpAndWebSocket).unwrap();
        let api = api.bearer(&KEY.into()).unwrap();
        let body = json!({
            "envdAccessToken": format!("\"{TOKEN}"),
            "url": format!("wss://acme.invalid/?a=1&token={TOKEN}&b=2"),
            "note": format!("the key is {KEY}"),
            "timeout": 300,
        });
        api.post("/echo").header("x-access-token", TOKEN).json(&body).done().await.unwrap();
        api.post("/drip").body("application/grpc", TOKEN).done().await.unwrap();
        api.post("/echo").body("text/plain", "\u{1b}[2J").done().await.unwrap();
        let mut socket = api.get("/socket").query(&[("token", TOKEN)]).websocket().await.unwrap();
        socket.send_binary(json!({"auth": {"apiToken": TOKEN}}).to_string()).await.unwrap();
        return socket.recv().await.map(drop).unwrap();
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let ran = again.arg("the_trace_shows_the_exchange").env_clear().env("TRACED", "1").output().unwrap();
    let trace = String::from_utf8(ran.stderr).unwrap();
    assert!(ran.status.success() && !trace.contains(KEY) && !trace.contains(TOKEN), "{trace}");
    assert!(!trace.contains('\u{1b}'), "{trace}");
    for shown in
        ["> POST http://", "< HTTP/1.1 200 OK", "\"timeout\":300", "&b=2", "(33 bytes)", "< {\"auth\""]
    {
        assert!(trace.contains(shown), "{shown} is missing from {trace}");
    }
}
