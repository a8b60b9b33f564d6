//! `--trace-http`: each exchange on standard error, fit for a public bug report.
//!
//! A token in a reply is printed before the driver can register it. So values are also masked by their
//! names, and a body that is not text is shown only as a length.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};

use http::HeaderMap;

use crate::Redactor;
use crate::redact::MASK;

const SECRET_NAMES: [&str; 9] =
    ["token", "secret", "key", "jwt", "password", "auth", "cookie", "signature", "credential"];
const KEPT_BYTES: usize = 64 << 10;
const SHOWN_CHARS: usize = 2000;

/// Numbers the exchanges, since those of concurrent sandboxes interleave.
static NEXT: AtomicUsize = AtomicUsize::new(1);

/// Prints the reply's body when it is dropped, so that a secret split across chunks is seen whole.
pub(crate) struct Exchange {
    label: &'static str,
    number: usize,
    redactor: Redactor,
    body: Vec<u8>,
    length: usize,
    is_text: bool,
}

impl Exchange {
    pub fn new(label: &'static str, redactor: Redactor) -> Self {
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        Self { label, number, redactor, body: Vec::new(), length: 0, is_text: false }
    }

    pub fn of(request: &reqwest::Request, redactor: Redactor) -> Self {
        let exchange = Self::new("http", redactor);
        exchange.headers('>', &format!("{} {}", request.method(), request.url()), request.headers());
        if let Some(body) = request.body().and_then(reqwest::Body::as_bytes) {
            exchange.body('>', body, body.len(), is_text(request.headers()));
        }
        exchange
    }

    pub fn reply(&mut self, response: &reqwest::Response) {
        self.is_text = is_text(response.headers());
        self.headers('<', &format!("{:?} {}", response.version(), response.status()), response.headers());
    }

    pub fn received(&mut self, data: &[u8]) {
        self.length += data.len();
        if self.body.len() < KEPT_BYTES {
            self.body.extend_from_slice(data);
        }
    }

    pub fn headers(&self, direction: char, first_line: &str, headers: &HeaderMap) {
        self.print(direction, first_line);
        for (name, value) in headers {
            let hidden = value.is_sensitive() || is_secret(name.as_str()) || name.as_str().ends_with("-bin");
            let value = if hidden { MASK.into() } else { String::from_utf8_lossy(value.as_bytes()) };
            self.print(direction, &format!("{name}: {value}"));
        }
    }

    /// A line that a driver's program reads or writes.
    pub fn line(&self, direction: char, line: &str) {
        self.body(direction, line.as_bytes(), line.len(), true);
    }

    pub fn message(&self, direction: char, data: &[u8]) {
        self.body(direction, data, data.len(), data.starts_with(b"{"));
    }

    fn body(&self, direction: char, body: &[u8], length: usize, is_text: bool) {
        match length {
            0 => {}
            _ if is_text && !self.redactor.withholds_bodies() => {
                self.print(direction, &String::from_utf8_lossy(body))
            }
            _ => self.print(direction, &format!("({length} bytes)")),
        }
    }

    pub fn print(&self, direction: char, text: &str) {
        let masked = mask_parameters(&mask_members(&self.redactor.redact(text)));
        let mut line = format!("{} {} {direction} ", self.label, self.number);
        for (count, c) in masked.chars().enumerate() {
            if count == SHOWN_CHARS {
                line.push('…');
                break;
            } else if c.is_control() {
                line.extend(c.escape_default());
            } else {
                line.push(c);
            }
        }
        // A closed standard error must not fail the probe.
        let _ = writeln!(std::io::stderr().lock(), "{line}");
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        self.body('<', &self.body, self.length, self.is_text);
    }
}

fn is_text(headers: &HeaderMap) -> bool {
    let kind = headers.get("content-type").and_then(|value| value.to_str().ok()).unwrap_or_default();
    kind.contains("json") || kind.starts_with("text/")
}

/// Whether a header, member or variable with this name may hold a credential.
pub fn is_secret(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    SECRET_NAMES.iter().any(|word| name.contains(word))
}

/// Masks the value in `"name": "value"`. It works on the text, which may be a stream or cut short.
fn mask_members(text: &str) -> String {
    let mut masked = String::new();
    let mut rest = text;
    while let Some(colon) = rest.find(':') {
        let (before, after) = rest.split_at(colon + 1);
        masked.push_str(before);
        rest = after;
        let name = before[..colon].trim_end().strip_suffix('"').and_then(|open| open.rsplit('"').next());
        if let Some(value) = after.trim_start().strip_prefix('"').filter(|_| name.is_some_and(is_secret)) {
            let mut escaped = false;
            let end = value.find(|c| {
                let closes = c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                closes
            });
            masked.push('"');
            masked.push_str(MASK);
            rest = &value[end.unwrap_or(value.len())..];
        }
    }
    masked + rest
}

/// Masks the value in a URL's `name=value`.
fn mask_parameters(text: &str) -> String {
    let mut masked = String::new();
    let mut rest = text;
    while let Some(equals) = rest.find('=') {
        let (before, after) = rest.split_at(equals + 1);
        masked.push_str(before);
        rest = after;
        let name = before[..equals].rsplit(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next();
        if name.is_some_and(is_secret) {
            masked.push_str(MASK);
            rest = after.trim_start_matches(|c: char| !c.is_whitespace() && !"&\"'".contains(c));
        }
    }
    masked + rest
}
