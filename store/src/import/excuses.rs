//! Reads from a published error's text whether our own probes would have excused the failure.

use sanderling_probes::ErrorKind;

/// Words that say more than the status they come with.
const CAUSES: [(&str, ErrorKind); 5] = [
    ("quota exceeded", ErrorKind::Quota),
    ("insufficient balance", ErrorKind::NoCredit),
    ("node: not found", ErrorKind::Setup),
    ("node: command not found", ErrorKind::Setup),
    ("getaddrinfo ", ErrorKind::Unreachable),
];

/// How SDKs introduce an HTTP status.
const BEFORE_A_STATUS: [&str; 9] = [
    "status ",
    "status code ",
    "status: ",
    "\"status\":",
    "\"code\":",
    "api error: ",
    "server response: ",
    "request failed: ",
    "http ",
];
const EXCUSED_STATUSES: [u16; 7] = [400, 401, 402, 403, 413, 422, 429];

/// Words that stand for a status, where the SDK gives none.
const STATUS_WORDS: [(&str, u16); 10] = [
    ("bad request", 400),
    ("unauthorized", 401),
    ("authentication failed", 401),
    ("invalid api key", 401),
    ("invalid or expired token", 401),
    ("payment required", 402),
    ("forbidden", 403),
    ("too many requests", 429),
    ("rate limit", 429),
    ("unauthenticated", 401),
];

/// `None` for a failure that counts against the provider. A change here needs a migration like 0056,
/// for the samples that are already stored.
pub(super) fn excuse(message: &str) -> Option<ErrorKind> {
    // Some messages open with their status.
    let message = format!("status {}", message.to_lowercase());
    if let Some((_, kind)) = CAUSES.into_iter().find(|(words, _)| message.contains(words)) {
        return Some(kind);
    }
    let states =
        |digits: &str| BEFORE_A_STATUS.iter().any(|lead| message.contains(&format!("{lead}{digits}")));
    // A server's error is the provider's, whatever it quotes.
    if states("5") {
        return None;
    }
    let stated = EXCUSED_STATUSES.into_iter().find(|status| states(&status.to_string()));
    let implied = STATUS_WORDS.into_iter().find(|(words, _)| message.contains(words));
    stated.or(implied.map(|(_, status)| status)).map(ErrorKind::from_status)
}
