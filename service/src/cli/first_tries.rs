//! Makes sense of a command line that was refused: `--hipaa`, `--ram 8GB` and `--json` are spelled out, and
//! anything else is answered with the right form. A real flag is never touched, since this runs only after a refusal.

use std::ffi::OsString;

use clap::{Arg, Command};
use sanderling_advisor::query::{how_to_write, meanings, spelled_out, usual_shorthands};
use sanderling_catalog::{closest, document::same_key};

use super::query::in_terms_of_flags;

/// Words that are not commands, by the command that does what they say.
const OTHER_COMMANDS: [(&str, &[&str]); 7] = [
    ("recommend", &["ask", "advise", "best", "choose", "find", "rank", "search", "suggest"]),
    ("estimate", &["price", "prices", "pricing", "cost", "costs", "bill", "quote"]),
    ("catalog list", &["list", "ls", "offerings", "providers", "vendors", "market"]),
    ("catalog show", &["show", "info", "describe"]),
    ("probe run", &["bench", "benchmark", "measure"]),
    ("serve", &["server", "web", "ui"]),
    ("--version", &["version"]),
];
/// Flags by another name. The first that a command has is the one meant.
const OTHER_FLAGS: [(&[&str], &[&str]); 3] = [
    (&["offering", "include"], &["offering", "offerings", "provider", "providers", "vendor", "vendors"]),
    (&["out", "format"], &["output"]),
    (&["verbose"], &["details", "explain", "full"]),
];
const FORMATS: [&str; 7] = ["json", "table", "csv", "html", "md", "markdown", "xlsx"];

/// The same command line in the flags that the program has, or what to type instead.
pub fn spell_out(mut root: Command, typed: Vec<OsString>) -> Result<Vec<OsString>, String> {
    root.build();
    let (mut command, mut rest) = (&root, typed.into_iter().peekable());
    let mut spelled = Vec::from_iter(rest.next());
    while let Some(word) = rest.next() {
        let text = word.to_string_lossy().into_owned();
        if text == "--" {
            spelled.extend([word].into_iter().chain(rest));
            break;
        }
        let Some(flag) = text.strip_prefix("--") else {
            if command.has_subcommands() && !text.starts_with('-') {
                command = command.find_subcommand(&text).ok_or_else(|| unknown_command(command, &text))?;
            }
            spelled.push(word);
            continue;
        };
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let Some((arg, implied)) = meant_flag(command, name, value)? else { continue };
        let long = arg.get_long().unwrap_or(name);
        let wants_value = arg.get_action().takes_values() && !arg.is_require_equals_set();
        match implied.as_deref().or(value) {
            _ if long == name && value.is_some() => spelled.push(word),
            Some(value) => spelled.push(format!("--{long}={value}").into()),
            None => {
                let given = rest.next_if(|next| wants_value && !next.to_string_lossy().starts_with("--"));
                spelled.push(format!("--{long}").into());
                spelled.extend(given.or_else(|| (long == "gpu").then(|| "any".into())));
            }
        }
    }
    Ok(spelled)
}

/// The flag that a name stands for, with the value that it implies. `None` for a shorthand that is switched off.
fn meant_flag<'c>(
    command: &'c Command,
    name: &str,
    value: Option<&str>,
) -> Result<Option<(&'c Arg, Option<String>)>, String> {
    let find = |name: &str| {
        command.get_arguments().find(|arg| arg.get_long().is_some_and(|long| same_key(long, name)))
    };
    let renamed = || {
        let (flags, _) = OTHER_FLAGS.iter().find(|(_, others)| others.contains(&name))?;
        flags.iter().find_map(|flag| find(flag))
    };
    if let Some(arg) = find(name).or_else(renamed) {
        return Ok(Some((arg, None)));
    }
    if let Some(format) = find("format").filter(|_| FORMATS.contains(&name) && value.is_none()) {
        return Ok(Some((format, Some(name.to_owned()))));
    }
    let takes_query = command.get_arguments().any(|arg| arg.get_id().as_str().starts_with("query-"));
    let shorthand = spelled_out(name, value.unwrap_or_default()).filter(|_| takes_query);
    match shorthand.and_then(|(parameter, meant)| Some((find(parameter)?, meant))) {
        Some((arg, meant)) if !meant.is_empty() => Ok(Some((arg, Some(meant)))),
        Some((arg, _)) => Ok(value.is_none_or(str::is_empty).then_some((arg, None))),
        None => Err(unknown_flag(command, name, takes_query)),
    }
}

fn path_of(command: &Command) -> &str {
    command.get_bin_name().unwrap_or(command.get_name())
}

fn unknown_flag(command: &Command, name: &str, takes_query: bool) -> String {
    let path = path_of(command);
    if command.has_subcommands() {
        let first = command.get_subcommands().next().map_or("", Command::get_name);
        return format!(
            "a command comes before `--{name}`, as in `{path} {first}`; `{path} --help` lists them"
        );
    }
    let shown = command.get_arguments().filter(|arg| !arg.is_hide_set()).filter_map(Arg::get_long);
    let known = shown.map(str::to_owned).chain(usual_shorthands().filter(|_| takes_query));
    let known: Vec<String> = known.map(|long| format!("--{long}")).collect();
    let hint = match meanings(name).as_slice() {
        meant @ [_, ..] if takes_query => how_to_write(meant),
        _ if takes_query && matches!(name, "query" | "file") => {
            "give the query's file with no flag".to_owned()
        }
        _ => closest(name, &known).unwrap_or_else(|| format!("`{path} --help` lists the flags")),
    };
    in_terms_of_flags(&format!("there is no flag `--{name}`; {hint}"))
}

fn unknown_command(parent: &Command, word: &str) -> String {
    let path = path_of(parent);
    let other = OTHER_COMMANDS.iter().find(|(_, others)| others.contains(&word));
    let known: Vec<&str> = parent.get_subcommands().map(Command::get_name).collect();
    let is_root = parent.find_subcommand("recommend").is_some();
    let hint = match (other.filter(|_| is_root), closest(word, &known)) {
        (Some((command, _)), _) => format!("did you mean `{path} {command}`?"),
        (None, Some(guess)) => guess,
        (None, None) if is_root => format!("start with `{path} recommend` or `{path} estimate`"),
        (None, None) => format!("`{path} --help` lists the commands"),
    };
    format!("there is no command `{word}`; {hint}")
}
