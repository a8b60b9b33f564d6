//! The handlebars templates: built in, or a company's own.

use std::{collections::BTreeMap, path::Path, sync::LazyLock};

use handlebars::{Context, Handlebars, Helper, HelperResult, Output, RenderContext, RenderErrorReason};
use sanderling_catalog::{
    File,
    document::{Problem, check_utf8_by_line, showing_losses},
    list,
};
use serde::Serialize;

use crate::escape::{escape_html, escape_markdown, with_code};

/// The design tokens and the components that reports and pages share.
pub const STYLE: &str = include_str!("../templates/style.css");

const BUILT_IN: [(&str, &str); 19] = [
    ("style.css", STYLE),
    ("report.css", include_str!("../templates/report.css")),
    ("report.html.hbs", include_str!("../templates/report.html.hbs")),
    ("table.html.hbs", include_str!("../templates/table.html.hbs")),
    ("cell.html.hbs", include_str!("../templates/cell.html.hbs")),
    ("report.md.hbs", include_str!("../templates/report.md.hbs")),
    ("table.md.hbs", include_str!("../templates/table.md.hbs")),
    ("cell.md.hbs", include_str!("../templates/cell.md.hbs")),
    ("audit.css", include_str!("../templates/audit.css")),
    ("audit.html.hbs", include_str!("../templates/audit.html.hbs")),
    ("audit.md.hbs", include_str!("../templates/audit.md.hbs")),
    ("forecast.css", include_str!("../templates/forecast.css")),
    ("forecast.html.hbs", include_str!("../templates/forecast.html.hbs")),
    ("forecast.md.hbs", include_str!("../templates/forecast.md.hbs")),
    // The prefix keeps these clear of the partials that a company already has.
    ("shared-head.html.hbs", include_str!("../templates/shared-head.html.hbs")),
    ("shared-block.html.hbs", include_str!("../templates/shared-block.html.hbs")),
    ("shared-block.md.hbs", include_str!("../templates/shared-block.md.hbs")),
    ("shared-sources.html.hbs", include_str!("../templates/shared-sources.html.hbs")),
    ("shared-sources.md.hbs", include_str!("../templates/shared-sources.md.hbs")),
];

/// An empty registry in strict mode that escapes for HTML.
///
/// Its helper `{{prose TEXT}}` also escapes, and sets what is in backticks as code.
pub fn html_registry() -> Handlebars<'static> {
    registry(escape_html, ["<code>", "</code>"])
}

fn registry(escape: fn(&str) -> String, code: [&'static str; 2]) -> Handlebars<'static> {
    let prose = move |helper: &Helper<'_>,
                      _: &Handlebars<'_>,
                      _: &Context,
                      _: &mut RenderContext<'_, '_>,
                      out: &mut dyn Output|
          -> HelperResult {
        match helper.param(0) {
            Some(text) if !text.is_value_missing() => {
                Ok(out.write(&with_code(&text.render(), escape, code))?)
            }
            text => Err(handlebars::RenderError::strict_error(text.and_then(|text| text.relative_path()))),
        }
    };
    let mut registry = Handlebars::new();
    registry.set_strict_mode(true);
    registry.set_prevent_indent(true);
    registry.register_escape_fn(escape);
    registry.register_helper("prose", Box::new(prose));
    registry
}

/// One registry for each format, since each has its own escaping.
pub struct Templates {
    html: Handlebars<'static>,
    markdown: Handlebars<'static>,
    /// By file name.
    files: BTreeMap<String, File>,
}

impl Templates {
    pub fn built_in() -> &'static Self {
        static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| {
            Templates::compile(built_in_by_name()).expect("the built-in templates are valid")
        });
        &TEMPLATES
    }

    /// The names and text of the built-in files, as a starting point for one's own.
    pub fn built_in_files() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.into_iter()
    }

    /// The built-in templates, with any file of the same name in the folder in its place.
    ///
    /// Other `NAME.html.hbs` and `NAME.md.hbs` files become partials.
    pub fn from_folder(folder: &Path) -> Result<Self, Problem> {
        let in_folder = |message: String| Problem::new(message).in_file(folder.display().to_string());
        let unreadable = |error| in_folder(format!("cannot be read as a folder of templates: {error}"));
        let (mut files, mut replaces_one) = (built_in_by_name(), false);
        for entry in std::fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_built_in = BUILT_IN.iter().any(|(known, _)| *known == name);
            if is_built_in || (name.ends_with(".hbs") && !name.starts_with('.')) {
                replaces_one |= is_built_in;
                let file = File::read(&entry.path())?;
                check_utf8_outside_comments(&file)?;
                files.insert(name, File { text: showing_losses(&file.text), ..file });
            }
        }
        if !replaces_one {
            let names = list(&BUILT_IN.map(|(name, _)| name), "or");
            return Err(in_folder(format!("it holds no template; name one {names}")));
        }
        Self::compile(files)
    }

    fn compile(files: BTreeMap<String, File>) -> Result<Self, Problem> {
        let (mut html, mut markdown) = (html_registry(), registry(escape_markdown, ["`", "`"]));
        for (name, file) in &files {
            let (registry, name) = match (name.strip_suffix(".html.hbs"), name.strip_suffix(".md.hbs")) {
                (Some(name), _) => (&mut html, name),
                (_, Some(name)) => (&mut markdown, name),
                _ => continue,
            };
            // A partial is used inside a line, where the newline that ends its file would break a table.
            let text = file.text.replace("\r\n", "\n");
            let text = if name == "cell" { text.trim_end() } else { &text };
            registry.register_template_string(name, text).map_err(|error| {
                let line = error.pos().and_then(|(line, _)| line.try_into().ok());
                Problem::new(error.reason().to_string()).at(line).in_file(&file.name)
            })?;
        }
        Ok(Self { html, markdown, files })
    }

    /// `document` is `report`, `audit` or `forecast`.
    pub(crate) fn html(&self, document: &str, view: &impl Serialize) -> Result<String, Problem> {
        #[derive(Serialize)]
        struct Page<'a, View> {
            #[serde(flatten)]
            view: &'a View,
            style: String,
        }
        let own = format!("{document}.css");
        let sheets = ["style.css", "report.css"].into_iter().chain((document != "report").then_some(&*own));
        let style = sheets.filter_map(|name| self.files.get(name)).map(|file| file.text.as_str()).collect();
        self.render(&self.html, document, "html", &Page { view, style })
    }

    pub(crate) fn markdown(&self, document: &str, view: &impl Serialize) -> Result<String, Problem> {
        self.render(&self.markdown, document, "md", view)
    }

    fn render(
        &self,
        registry: &Handlebars<'_>,
        document: &str,
        kind: &str,
        data: &impl Serialize,
    ) -> Result<String, Problem> {
        registry.render(document, data).map_err(|error| {
            let name = format!("{}.{kind}.hbs", error.template_name.as_deref().unwrap_or(document));
            let line = error.line_no.and_then(|line| line.try_into().ok());
            let file = self.files.get(&name).map_or(&name, |file| &file.name);
            let message = match error.reason() {
                RenderErrorReason::MissingVariable(Some(field)) if document != "report" => {
                    format!("there is no `{field}` here; the built-in template uses every field")
                }
                RenderErrorReason::MissingVariable(Some(field)) => {
                    format!("there is no `{field}` here; `--format json` shows what templates are given")
                }
                reason => reason.to_string(),
            };
            Problem::new(message).at(line).in_file(file)
        })
    }
}

fn built_in_by_name() -> BTreeMap<String, File> {
    BUILT_IN.iter().map(|&(name, text)| (name.to_owned(), File::new(name, text))).collect()
}

/// A comment may hold anything, since a reader of the report never sees it.
fn check_utf8_outside_comments(file: &File) -> Result<(), Problem> {
    let comments: &[(&str, &str)] = if file.name.ends_with(".css") {
        &[("/*", "*/")]
    } else {
        &[("{{!--", "--}}"), ("{{!", "}}"), ("<!--", "-->")]
    };
    let (mut shown, mut rest) = (String::new(), file.text.as_str());
    while let Some(next) = rest.chars().next() {
        let comment = comments.iter().find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close));
        if let Some((comment, after)) = comment {
            // Lines keep their numbers.
            shown.extend(comment.matches('\n'));
            rest = after;
        } else {
            shown.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    check_utf8_by_line(&shown).map_err(|problem| problem.in_file(&file.name))
}
