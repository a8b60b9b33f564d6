//! Why a step failed, and whose fault it was.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose fault a failure is. Only [`Blame::Provider`] counts against a provider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Blame {
    Provider,
    Account,
    Prober,
    /// The user's own steps.
    Job,
}

impl Blame {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Provider => "provider",
            Self::Account => "account",
            Self::Prober => "prober",
            Self::Job => "job",
        }
    }
}

/// The class of a failure. Unlike the message, it is safe to show to anyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    BadCredentials,
    NoCredit,
    /// A cap on the account, which waiting does not lift.
    Quota,
    RateLimited,
    /// The provider rejected the request as malformed.
    BadRequest,
    /// A variable, option, program or image is missing or wrong.
    Setup,
    /// The driver lacks this step.
    Unsupported,
    /// No connection was made (DNS, proxy, TLS, refusal), so the request was never sent.
    Unreachable,
    /// The model did not run the code it was given, or is itself overloaded.
    Model,
    /// The resource is changing state.
    Conflict,
    NotFound,
    /// The sandbox exists but cannot run code yet, and the code did not run.
    NotReady,
    /// A server or gateway error, or a sandbox that failed to start.
    Unavailable,
    NoCapacity,
    Timeout,
    /// The connection or stream ended before the result.
    CutStream,
    /// The reply is malformed or oversized.
    BadReply,
    /// The code ran, and its exit status or output is not the expected one.
    WrongAnswer,
    /// A pause, snapshot or fork lost what it should keep.
    LostState,
    /// A step of the user's job failed, was killed or ran out of time.
    StepFailed,
    /// The run was stopped.
    Interrupted,
    /// A fault in Sanderling or its store.
    Internal,
}

impl ErrorKind {
    /// Who is at fault, unless the driver knows better.
    pub fn blame(self) -> Blame {
        use ErrorKind::*;
        match self {
            BadCredentials | NoCredit | Quota | RateLimited => Blame::Account,
            StepFailed => Blame::Job,
            BadRequest | Setup | Unsupported | Unreachable | Model | Interrupted | Internal => Blame::Prober,
            Conflict | NotFound | NotReady | Unavailable | NoCapacity | Timeout | CutStream | BadReply
            | WrongAnswer | LostState => Blame::Provider,
        }
    }

    /// The usual meaning of an HTTP status that is not a success.
    pub fn from_status(status: u16) -> Self {
        match status {
            401 | 403 => Self::BadCredentials,
            402 => Self::NoCredit,
            404 | 410 => Self::NotFound,
            407 => Self::Unreachable,
            // 499 is a gateway's word that a caller gave up, perhaps after the work was done.
            408 | 499 | 504 => Self::Timeout,
            409 | 412 | 423 => Self::Conflict,
            429 => Self::RateLimited,
            400..=499 => Self::BadRequest,
            500..=599 => Self::Unavailable,
            _ => Self::BadReply,
        }
    }

    /// The name used in JSON and in the store.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::BadCredentials => "bad-credentials",
            Self::NoCredit => "no-credit",
            Self::Quota => "quota",
            Self::RateLimited => "rate-limited",
            Self::BadRequest => "bad-request",
            Self::Setup => "setup",
            Self::Unsupported => "unsupported",
            Self::Unreachable => "unreachable",
            Self::Model => "model",
            Self::Conflict => "conflict",
            Self::NotFound => "not-found",
            Self::NotReady => "not-ready",
            Self::Unavailable => "unavailable",
            Self::NoCapacity => "no-capacity",
            Self::Timeout => "timeout",
            Self::CutStream => "cut-stream",
            Self::BadReply => "bad-reply",
            Self::WrongAnswer => "wrong-answer",
            Self::LostState => "lost-state",
            Self::StepFailed => "step-failed",
            Self::Interrupted => "interrupted",
            Self::Internal => "internal",
        }
    }

    /// The request was turned away or never sent, so it made nothing.
    fn is_refusal(self) -> bool {
        use ErrorKind::*;
        matches!(
            self,
            BadCredentials | NoCredit | Quota | RateLimited | BadRequest | Setup | Unsupported | Unreachable
        )
    }
}

/// A failed step. Pass a provider's text through [`Redactor::excerpt`](crate::Redactor::excerpt)
/// rather than shortening it, which could leave half a key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {message}", kind.as_str())]
#[non_exhaustive]
pub struct Error {
    pub kind: ErrorKind,
    pub blame: Blame,
    pub message: String,
    /// How long the provider asked us to wait.
    pub retry_after: Option<Duration>,
    /// The request may have taken effect. After such a create the runner searches for the tag.
    pub outcome_unknown: bool,
    /// The reply is not in the API's own form, so a gateway may have given it.
    pub(crate) from_gateway: bool,
}

impl Error {
    /// An error with its kind's usual blame. Its outcome is unknown unless the kind is a plain refusal.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            blame: kind.blame(),
            message: message.into(),
            retry_after: None,
            outcome_unknown: !kind.is_refusal(),
            from_gateway: false,
        }
    }

    pub fn unsupported(step: &str) -> Self {
        Self::new(ErrorKind::Unsupported, format!("this target has no {step}"))
    }

    pub fn setup(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Setup, message)
    }

    pub fn with_blame(self, blame: Blame) -> Self {
        Self { blame, ..self }
    }

    pub fn with_retry_after(self, retry_after: impl Into<Option<Duration>>) -> Self {
        Self { retry_after: retry_after.into(), ..self }
    }

    pub fn with_outcome_unknown(self, outcome_unknown: bool) -> Self {
        Self { outcome_unknown, ..self }
    }
}
