//! Reports, audits and forecasts as documents: their formats and templates, and the file or download that they become.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
    str::FromStr,
};

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use sanderling_catalog::{document::Problem, list};
use sanderling_reports::{Error, Format, Templates};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    failure::{Failure, Result},
    files::{self, Readers},
    http::request::Parameters,
    output::{file_named, harmless, print_bytes, tell},
};

/// Names the folder of templates, for the commands and the service alike.
const TEMPLATES_VARIABLE: &str = "SANDERLING_TEMPLATES";
/// A report needs its own styles and nothing else, whatever its templates say.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

/// What a command prints, or a report's format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Text,
    Report(Format),
}

impl Style {
    pub const JSON: Self = Self::Report(Format::Json);

    fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Report(format) => format.name(),
        }
    }

    fn extension(self) -> &'static str {
        if self == Self::Text { "txt" } else { self.name() }
    }
}

impl FromStr for Style {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_text = ["text", "txt", "table"].iter().any(|name| name.eq_ignore_ascii_case(text.trim()));
        if is_text { Ok(Self::Text) } else { text.parse().map(Self::Report) }
    }
}

/// A result that is text for a terminal, its own JSON, or a report.
pub trait Document: Serialize {
    /// `an audit`.
    const WHAT: &str;
    /// Beside text and JSON.
    const REPORTS: &[Format];

    /// A download's name, without its extension.
    fn stem(&self) -> String;
    fn text(&self, verbose: bool) -> String;
    /// `format` is among [`Self::REPORTS`].
    fn report(&self, format: Format, templates: &Templates) -> Result<Vec<u8>, Error>;

    fn styles() -> Vec<Style> {
        [Style::Text, Style::JSON]
            .into_iter()
            .chain(Self::REPORTS.iter().copied().map(Style::Report))
            .collect()
    }

    fn style(typed: &str) -> Result<Style, String> {
        typed.parse().ok().filter(|style| Self::styles().contains(style)).ok_or_else(|| {
            let names = Vec::from_iter(Self::styles().into_iter().map(Style::name));
            format!("`{typed}` is not a format of {}; use {}", Self::WHAT, list(&names, "or"))
        })
    }

    /// Removes a request's `format`, which is JSON by default.
    fn take_style(parameters: &mut Parameters) -> Result<Style> {
        let style = parameters.take::<String>("format")?.map_or(Ok(Style::JSON), |typed| Self::style(&typed));
        Ok(style.map_err(|why| Problem::new(why).under("format"))?)
    }

    fn style_schema() -> Value {
        let names = Vec::from_iter(Self::styles().into_iter().map(Style::name));
        json!({"type": "string", "enum": names, "default": Style::JSON.name()})
    }

    /// `templates` is a folder of the user's own.
    fn render(&self, style: Style, verbose: bool, templates: Option<&Path>) -> Result<Vec<u8>> {
        match style {
            Style::Text => Ok(harmless(&self.text(verbose)).into()),
            Style::JSON => Ok((serde_json::to_string_pretty(self).map_err(Failure::failed)? + "\n").into()),
            Style::Report(format) => with_templates(templates, |own| self.report(format, own)),
        }
    }

    /// It renders, so it belongs in a lane.
    fn download(&self, style: Style, verbose: bool) -> Result<Download> {
        Download::render(style, &self.stem(), |templates| self.render(style, verbose, templates))
    }
}

/// The folder of templates that the service uses.
pub fn templates_folder() -> Option<PathBuf> {
    std::env::var_os(TEMPLATES_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// Renders with the templates in `folder`, read afresh, or else with the built-in ones.
pub fn with_templates<T>(
    folder: Option<&Path>,
    render: impl FnOnce(&Templates) -> Result<T, Error>,
) -> Result<T> {
    let own =
        folder.filter(|folder| !folder.as_os_str().is_empty()).map(Templates::from_folder).transpose()?;
    render(own.as_ref().unwrap_or_else(|| Templates::built_in())).map_err(|error| match error {
        Error::Template(problem) => problem.into(),
        other => Failure::failed(other),
    })
}

/// A document that the service hands out. A browser saves it as `sanderling-NAME`.
pub struct Download {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
    pub name: String,
    /// A browser shows it, and does not save it.
    pub is_inline: bool,
}

impl Download {
    /// `render` is given the service's templates.
    pub fn render(
        style: Style,
        stem: &str,
        render: impl FnOnce(Option<&Path>) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        Ok(Self {
            // A broken template is the operator's to mend, so it goes to the log and not to the client.
            bytes: render(templates_folder().as_deref()).map_err(Failure::failed)?,
            media_type: match style {
                Style::Text => "text/plain; charset=utf-8",
                Style::Report(format) => format.media_type(),
            },
            name: format!("{stem}.{}", style.extension()),
            is_inline: matches!(style, Style::Text | Style::Report(Format::Html | Format::Json)),
        })
    }
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        let shown = if self.is_inline { "inline" } else { "attachment" };
        let disposition = format!("{shown}; filename=\"sanderling-{}\"", self.name);
        let headers = [
            (header::CONTENT_TYPE, self.media_type),
            (header::CONTENT_DISPOSITION, disposition.as_str()),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        (headers, self.bytes).into_response()
    }
}

/// The flags `--out` and `--templates`.
#[derive(clap::Args)]
pub struct Destination {
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    /// A folder of your own templates (see `sanderling templates`)
    #[arg(long, env = TEMPLATES_VARIABLE, value_name = "DIR", help_heading = "Output")]
    pub templates: Option<PathBuf>,
}

impl Destination {
    pub fn file(&self) -> Option<&Path> {
        file_named(self.out.as_deref())
    }

    /// What `--format` gave, or else the one of `styles` that the file's extension names.
    pub fn style(&self, flag: Option<Style>, styles: &[Style]) -> Result<Option<Style>> {
        let style = match (flag, self.file().and_then(|path| Some((path, path.extension()?)))) {
            (None, Some((path, extension))) => {
                let named = extension.to_string_lossy().parse().ok().filter(|style| styles.contains(style));
                Some(named.ok_or_else(|| {
                    let endings =
                        Vec::from_iter(styles.iter().map(|style| format!(".{}", style.extension())));
                    Failure::bad_input(format!(
                        "--out: {} does not end in {}; rename it or give --format. For a PDF, print the HTML",
                        path.display(),
                        list(&endings, "or")
                    ))
                })?)
            }
            _ => flag,
        };
        if style == Some(Style::Report(Format::Xlsx))
            && self.file().is_none()
            && std::io::stdout().is_terminal()
        {
            return Err(Failure::bad_input("a workbook cannot be shown in a terminal; give --out FILE.xlsx"));
        }
        Ok(style)
    }

    pub fn write(&self, bytes: &[u8], readers: Readers) -> Result<()> {
        self.file().map_or_else(|| print_bytes(bytes), |path| save(path, bytes, readers))
    }
}

pub fn save(path: &Path, bytes: &[u8], readers: Readers) -> Result<()> {
    files::write_with_folders(path, bytes, readers)?;
    let private = if readers == Readers::Owner {
        ", which only you can read, since it was made with your private terms"
    } else {
        ""
    };
    tell(&format!("Wrote {}{private}", path.display()));
    Ok(())
}
