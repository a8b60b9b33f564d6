use std::path::Path;

sanderling_catalog::word_enum! {
    /// What a report is written as. Its name is also its file extension.
    #[non_exhaustive]
    Format, "a report format" {
        Html = "html" | "htm",
        Markdown = "md" | "markdown",
        Xlsx = "xlsx" | "excel",
        Csv = "csv",
        /// What templates are given.
        Json = "json",
    }
}

impl Format {
    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Html => "text/html; charset=utf-8",
            Self::Markdown => "text/markdown; charset=utf-8",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Json => "application/json",
        }
    }
}
