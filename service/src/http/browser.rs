//! What a request's headers say of the browser and the proxy that it came through.

use std::net::IpAddr;

use axum::http::{
    HeaderMap, Uri, Version,
    header::{self, AsHeaderName},
    uri::Authority,
};

/// A header that is not text is there, and empty.
pub fn text(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn is_loopback(authority: &Authority) -> bool {
    let name = authority.host().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// On loopback, any other `Host` is DNS rebinding or a proxy.
pub fn names_loopback(headers: &HeaderMap) -> bool {
    text(headers, header::HOST).is_none_or(|host| host.parse().is_ok_and(|host| is_loopback(&host)))
}

/// Whether another site's page made the request.
pub fn has_foreign_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = text(headers, header::ORIGIN) else { return false };
    let is_host = origin.split_once("://").is_some_and(|(_, host)| Some(host) == text(headers, header::HOST));
    // The browser's own verdict, which no page can set, holds even where a proxy has rewritten `Host`.
    !is_host && text(headers, "sec-fetch-site") != Some("same-origin")
}

/// Whether a request shows any sign of a proxy. One that only passes bytes on leaves none.
pub fn came_through_proxy(version: Version, headers: &HeaderMap) -> bool {
    let is_marked = headers.keys().any(|name| {
        matches!(name.as_str(), "forwarded" | "via" | "x-real-ip")
            || name.as_str().starts_with("x-forwarded-")
    });
    // A bare `proxy_pass` in nginx adds no mark. No client has a reason to say this in HTTP/1.0, where it is the default.
    let is_nginx = version == Version::HTTP_10 && text(headers, header::CONNECTION) == Some("close");
    // The browser takes this service for the origin of a page that is not on loopback.
    let is_known_by_another_name = text(headers, "sec-fetch-site") == Some("same-origin")
        && [header::ORIGIN, header::REFERER]
            .into_iter()
            .filter_map(|name| text(headers, name)?.parse::<Uri>().ok())
            .any(|page| page.authority().is_some_and(|host| !is_loopback(host)));
    is_marked || is_nginx || is_known_by_another_name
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
