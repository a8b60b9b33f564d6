//! Why a record cannot be made or used.

use sanderling_catalog::document::Problem;

use crate::format::NEWEST_FORMAT;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this is not a decision's record: {0}")]
    NotARecord(String),
    #[error("this release reads decisions up to format {NEWEST_FORMAT}, not {0}; upgrade Sanderling")]
    LaterFormat(u64),
    #[error("this release cannot read the answer that Sanderling {0} saved; upgrade Sanderling")]
    LaterAnswer(String),
    #[error("The record was edited after it was saved: {0}.")]
    Edited(String),
    /// It is beyond its [`Limits`](crate::Limits). `most` is the limit with its unit.
    #[error("its catalog has more than {most}")]
    TooLarge { most: String },
    /// Mistakes in what was asked, or in a part of the record. Never empty.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
    Invalid(Vec<Problem>),
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Invalid(vec![problem])
    }
}
