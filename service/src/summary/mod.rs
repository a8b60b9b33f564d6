//! `--summary` and `--baseline`: a few lines of Markdown for a pull request, with the difference from a saved run.

mod answer;
mod baseline;
mod cost;
mod difference;
mod forecast;
mod recheck;

use std::path::PathBuf;

pub use answer::of_answer;
pub use baseline::Baseline;
pub use forecast::of_forecast;
pub use recheck::of_recheck;
use sanderling_catalog::units::Usd;
use sanderling_reports::shared::escape_markdown;
use serde_json::json;

use crate::{
    failure::{Failure, Result},
    globals::Globals,
};

/// Of the sentences and items under the first line. The command without `--summary` has them all.
const MOST_ITEMS: usize = 6;

#[derive(clap::Args)]
pub struct SummaryArgs {
    /// Print a few lines of Markdown, for a pull request
    #[arg(long, help_heading = "Output")]
    summary: bool,
    /// As --summary, with the difference from a saved run: this command's --format json, or a decision
    #[arg(long, value_name = "FILE|ID", help_heading = "Output")]
    pub baseline: Option<PathBuf>,
}

impl SummaryArgs {
    pub fn is_asked(&self) -> bool {
        self.summary || self.baseline.is_some()
    }

    /// `inputs` are the command's other files, of which only one can be standard input.
    pub async fn read<'a>(
        &self,
        globals: &Globals,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Option<Baseline>> {
        let Some(name) = &self.baseline else { return Ok(None) };
        if name == "-" && inputs.into_iter().any(|input| input == "-") {
            return Err(Failure::bad_input("--baseline: only one input can be `-`"));
        }
        Baseline::read(&name.to_string_lossy(), globals).await.map(Some)
    }
}

/// All of it is plain text.
#[derive(Default)]
pub struct Summary {
    /// What a reader who stops there must know.
    lead: String,
    /// What the change adds, or with a minus saves. `None` if that is not known.
    difference: Option<Usd>,
    /// The first row is the headings, and the last but one column holds amounts.
    table: Vec<[String; 4]>,
    lists: Vec<(&'static str, Vec<String>)>,
    paragraphs: Vec<String>,
    footer: String,
}

impl Summary {
    /// For runs whose difference would mislead.
    fn without_difference(&mut self, lead: String) {
        (self.lead, self.difference) = (lead, None);
    }

    /// `failed_check` is why the command exits with 3.
    pub fn render(&self, failed_check: Option<&str>, as_json: bool) -> String {
        let markdown = self.markdown(failed_check);
        if !as_json {
            return markdown;
        }
        format!("{:#}\n", json!({"headline": self.lead, "difference": self.difference, "markdown": markdown}))
    }

    fn markdown(&self, failed_check: Option<&str>) -> String {
        let mut blocks = vec![format!("**{}**", escape(&self.lead))];
        blocks.extend(failed_check.map(|why| format!("**The check fails.** {}", escape(why))));
        if self.table.len() > 1 {
            let mut rows = Vec::from_iter(
                self.table
                    .iter()
                    .map(|row| format!("| {} |", row.each_ref().map(|cell| escape(cell)).join(" | "))),
            );
            rows.insert(1, "|---|---|--:|---|".to_owned());
            blocks.push(rows.join("\n"));
        }
        for (heading, items) in self.lists.iter().filter(|(_, items)| !items.is_empty()) {
            let more = (items.len() > MOST_ITEMS).then(|| format!("and {} more", items.len() - MOST_ITEMS));
            let lines =
                items.iter().take(MOST_ITEMS).chain(&more).map(|item| format!("\n- {}", escape(item)));
            blocks.push(format!("{heading}:\n{}", String::from_iter(lines)));
        }
        blocks.extend(
            self.paragraphs.iter().filter(|text| !text.is_empty()).take(MOST_ITEMS).map(|text| escape(text)),
        );
        blocks.push(escape(&self.footer));
        blocks.join("\n\n") + "\n"
    }
}

/// The first of an offering's shortfalls, and how many more it has.
pub fn first_of(shortfalls: &[String]) -> String {
    match shortfalls {
        [] => String::new(),
        [only] => only.clone(),
        [first, rest @ ..] => format!("{first} It falls short on {} more.", rest.len()),
    }
}

/// In a pull request `@name` notifies someone, whatever is escaped, unless a word joiner comes between.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in escape_markdown(text).chars() {
        let starts_a_word = !escaped.ends_with(char::is_alphanumeric);
        escaped.push(c);
        if c == '@' && starts_a_word {
            escaped.push('\u{2060}');
        }
    }
    escaped
}
