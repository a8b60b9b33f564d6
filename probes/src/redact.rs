//! Keeps credentials out of everything that is shown or stored.

use std::collections::HashSet;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use crate::Error;

pub(crate) const MASK: &str = "[redacted]";
const EXCERPT_CHARS: usize = 300;

/// The secrets seen so far, in every spelling. Clones share them.
#[derive(Clone, Default)]
pub struct Redactor {
    secrets: Arc<RwLock<HashSet<String>>>,
    withholds_bodies: Arc<AtomicBool>,
}

impl Redactor {
    /// Adds a secret. Drivers call this for each token that a provider hands them.
    pub fn register(&self, secret: &str) {
        let secret = secret.trim();
        if !secret.is_empty() {
            self.secrets.write().unwrap_or_else(PoisonError::into_inner).extend(spellings(secret));
        }
    }

    /// Keeps bodies out of traces from now on. A job's secrets travel in encodings that no list of spellings covers.
    pub(crate) fn withhold_bodies(&self) {
        self.withholds_bodies.store(true, Ordering::Relaxed);
    }

    pub(crate) fn withholds_bodies(&self) -> bool {
        self.withholds_bodies.load(Ordering::Relaxed)
    }

    /// The text with every secret masked, as typed or as a URL or JSON would spell it.
    pub fn redact(&self, text: &str) -> String {
        // Text passes through here at several layers. An earlier mask stays whole, whatever short secret is in it.
        let mut spans: Vec<_> =
            text.match_indices(MASK).map(|(start, _)| (start, start + MASK.len())).collect();
        let secrets = self.secrets.read().unwrap_or_else(PoisonError::into_inner);
        // A burst brings a token for each sandbox, and `contains` rules one out much faster than a search does.
        for spelling in secrets.iter().filter(|spelling| text.contains(*spelling)) {
            spans.extend(text.match_indices(spelling).map(|(start, found)| (start, start + found.len())));
        }
        // Masking by position also covers secrets that overlap or contain one another.
        spans.sort_unstable();
        let mut redacted = String::new();
        let mut done = 0;
        for (start, end) in spans {
            if start >= done {
                redacted.push_str(&text[done..start]);
                redacted.push_str(MASK);
            }
            done = done.max(end);
        }
        redacted + &text[done..]
    }

    /// Untrusted text made fit for a message: redacted first, then put on one line and shortened.
    pub fn excerpt(&self, text: &str) -> String {
        let redacted = self.redact(text);
        let words = redacted.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty());
        let mut line = words.collect::<Vec<_>>().join(" ");
        if let Some((cut, _)) = line.char_indices().nth(EXCERPT_CHARS) {
            let cut_mask =
                line.match_indices(MASK).find(|(start, _)| (*start..start + MASK.len()).contains(&cut));
            line.truncate(cut_mask.map_or(cut, |(start, _)| start));
            line.push('…');
        }
        line
    }

    /// An error's kind and an excerpt of its message.
    pub(crate) fn describe(&self, error: &Error) -> String {
        format!("{}: {}", error.kind.as_str(), self.excerpt(&error.message))
    }
}

impl fmt::Debug for Redactor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Redactor")
    }
}

fn spellings(secret: &str) -> [String; 5] {
    let in_url: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
    let in_json = secret.replace('\\', "\\\\").replace('"', "\\\"");
    [secret.to_owned(), in_json.replace('/', "\\/"), in_json, in_url.replace('+', "%20"), in_url]
}
