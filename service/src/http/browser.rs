//! What a request's headers say of the browser and the proxy that it came through.

use std::net::IpAddr;

use axum::http::{
    HeaderMap,
    header::{self, AsHeaderName},
    uri::Authority,
};

/// A header that is not text is there, and empty.
pub fn text(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// On loopback, any other `Host` is DNS rebinding or a proxy.
pub fn names_loopback(headers: &HeaderMap) -> bool {
    let is_loopback = |authority: Authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    };
    text(headers, header::HOST).is_none_or(|host| host.parse().is_ok_and(is_loopback))
}

/// Whether another site's page made the request.
pub fn has_foreign_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = text(headers, header::ORIGIN) else { return false };
    let is_host = origin.split_once("://").is_some_and(|(_, host)| Some(host) == text(headers, header::HOST));
    // The browser's own verdict, which no page can set, holds even where a proxy has rewritten `Host`.
    !is_host && text(headers, "sec-fetch-site") != Some("same-origin")
}

pub fn came_through_proxy(headers: &HeaderMap) -> bool {
    let marks = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];
    marks.into_iter().any(|mark| headers.contains_key(mark))
}

pub fn came_by_https(headers: &HeaderMap) -> bool {
    let says = |name: &str, word| {
        text(headers, name).is_some_and(|text| text.to_lowercase().replace('"', "").contains(word))
    };
    says("origin", "https://") || says("x-forwarded-proto", "https") || says("forwarded", "proto=https")
}

/// Whether a person will see the answer, and not a program.
pub fn wants_page(headers: &HeaderMap) -> bool {
    text(headers, header::ACCEPT).is_some_and(|accepted| accepted.contains("text/html"))
}

/// Whether a browser is opening the address in a tab. Some programs ask for HTML too, but send neither header.
pub fn is_navigation(headers: &HeaderMap) -> bool {
    text(headers, "sec-fetch-mode") == Some("navigate") || headers.contains_key("upgrade-insecure-requests")
}
