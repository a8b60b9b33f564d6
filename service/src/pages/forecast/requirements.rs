//! Requirements in the words that flags take, on a line each or between commas: `EU, SOC 2, keeps: memory`.

use sanderling_advisor::query::{parameter, spelled_out, tree_from_parameters};
use sanderling_catalog::document::{Content, Entry, Node, Problem};

const SEPARATORS: [char; 2] = [',', ';'];

/// As the keys of a query.
pub fn read(text: &str) -> Result<Node, Problem> {
    let mut settings = Vec::new();
    for item in text.lines().flat_map(items) {
        let (name, value) = item.split_once([':', '=']).unwrap_or((item, ""));
        let (name, value) = (name.trim(), value.trim());
        let (key, value) = spelled_out(name, value).unwrap_or((name, value.to_owned()));
        // A parameter with no value is otherwise passed over.
        if value.is_empty() && parameter(key).is_some_and(|known| !known.is_switch) {
            return Err(Problem::new(format!("`{item}` needs a value, as in `{name}: …`")));
        }
        settings.push((key, value));
    }
    let tree = tree_from_parameters(settings.iter().map(|(key, value)| (*key, value.as_str())));
    tree.map_err(|problem| Problem::new(problem.message.replace("unknown parameter", "unknown requirement")))
}

/// Splits at each separator that is not inside a number, as that of `budget: $3,000` is.
fn items(line: &str) -> impl Iterator<Item = &str> {
    let is_between = |at: &usize| !line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let ends = Vec::from_iter(line.match_indices(SEPARATORS).map(|(at, _)| at).filter(is_between));
    let all = ends.into_iter().chain([line.len()]);
    let all = all.scan(0, |start, end| Some(line[std::mem::replace(start, end + 1)..end].trim()));
    all.filter(|item| !item.is_empty())
}

/// One entry of `require`, if it reads back the same.
pub fn write(entry: &Entry) -> Option<String> {
    let known = parameter(&format!("require.{}", entry.key))?;
    let item = |node: &Node| match &node.content {
        Content::Text(text) if !text.is_empty() && items(text).eq([text.as_str()]) => {
            (!text.contains(char::is_control)).then(|| format!("{}: {text}", known.name))
        }
        _ => None,
    };
    let written: Vec<String> = entry.value.items().iter().map(item).collect::<Option<_>>()?;
    (written.len() == 1 || (known.is_list && !written.is_empty())).then(|| written.join("\n"))
}
