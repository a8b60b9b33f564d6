use sanderling_catalog::document::Problem;

/// Why a report could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A mistake in a template, with its file and line.
    #[error(transparent)]
    Template(#[from] Problem),
    /// The library that writes the format refused.
    #[error("cannot write the report: {0}")]
    Write(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn write(cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Write(Box::new(cause))
    }
}
