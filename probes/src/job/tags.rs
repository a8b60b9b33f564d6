//! Refuses a value that starts with an unquoted `!`. YAML takes that for a tag and drops it, which inverts a check.

use sanderling_catalog::document::{Content, Node, Problem, parse};

use super::Job;

/// It takes the place of `!`, and means nothing to YAML.
const PLAIN: &str = "\u{e000}";
const ADVICE: &str = "YAML drops a `!` at the start of a value; put it in quotes";

impl Job {
    /// Checks the text that jobs are read from: all of it, or its `section`. A parsed tree keeps no tags, so it is
    /// compared with that of the same text in which nothing can be one.
    pub fn refuse_tags(text: &str, section: Option<&str>) -> Result<(), Problem> {
        let part = |root: Node| match section {
            Some(key) => root.get(key).cloned(),
            None => Some(root),
        };
        let Some(read) = part(parse(text)?) else { return Ok(()) };
        let typed =
            parse(&text.replace('!', PLAIN)).map_err(|problem| Problem::new(ADVICE).at(problem.line))?;
        match first_difference(&read, &part(typed).unwrap_or_default()) {
            Some(node) => Err(Problem::new(ADVICE).at(node.line)),
            None => Ok(()),
        }
    }
}

fn first_difference<'a>(read: &Node, typed: &'a Node) -> Option<&'a Node> {
    match (&read.content, &typed.content) {
        (Content::Empty, Content::Empty) => None,
        (Content::Text(a), Content::Text(b)) if a.replace('!', PLAIN) == b.replace('!', PLAIN) => None,
        (Content::List(a), Content::List(b)) => a.iter().zip(b).find_map(|(a, b)| first_difference(a, b)),
        (Content::Map(a), Content::Map(b)) => {
            a.iter().zip(b).find_map(|(a, b)| first_difference(&a.value, &b.value))
        }
        _ => Some(typed),
    }
}
