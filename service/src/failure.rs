//! Why a command or a request did not succeed. `http::problem` turns these into responses.

use std::fmt;

use sanderling_catalog::document::Problem;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// Exit 2, or 400. Never empty.
    BadInput(Vec<Problem>),
    /// Exit 2, or 404.
    NotFound(String),
    /// Exit 1, or this status with the message shown.
    Refused(axum::http::StatusCode, String),
    /// Exit 1, or 500 with the message only in the log.
    Failed(String),
    /// Exit 3: the command worked, and what it was asked to check does not hold.
    DoesNotHold(String),
}

impl Failure {
    pub fn bad_input(message: impl Into<String>) -> Self {
        Problem::new(message).into()
    }

    pub fn failed(cause: impl fmt::Display) -> Self {
        Self::Failed(cause.to_string())
    }

    /// Changes each mistake of bad input, and leaves any other failure as it is.
    pub fn map_problems(self, change: impl FnMut(Problem) -> Problem) -> Self {
        match self {
            Self::BadInput(problems) => Self::BadInput(problems.into_iter().map(change).collect()),
            other => other,
        }
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Refused(..) | Self::Failed(_) => 1,
            Self::BadInput(_) | Self::NotFound(_) => 2,
            Self::DoesNotHold(_) => 3,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadInput(problems) => {
                f.write_str(&problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
            }
            Self::NotFound(message)
            | Self::Refused(_, message)
            | Self::Failed(message)
            | Self::DoesNotHold(message) => f.write_str(message),
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::BadInput(vec![problem])
    }
}

impl From<Vec<Problem>> for Failure {
    fn from(problems: Vec<Problem>) -> Self {
        Self::BadInput(problems)
    }
}

impl From<sanderling_store::Error> for Failure {
    fn from(error: sanderling_store::Error) -> Self {
        match error {
            sanderling_store::Error::Url(_) => Self::bad_input(error.to_string()),
            _ => Self::failed(error),
        }
    }
}
