//! The first page of help, which lists the commands under the jobs that people come with.

use clap::Command;

/// A test holds this to the commands.
const GROUPS: [(&str, &[&str]); 7] = [
    ("Choose a provider", &["recommend", "compare", "estimate", "report", "presets"]),
    ("Explain my bill", &["audit", "usage"]),
    ("Plan the year", &["forecast"]),
    ("Keep watch", &["decision", "status", "catalog"]),
    ("Measure providers", &["probe", "jobs", "stats", "import", "export"]),
    ("Use it elsewhere", &["mcp", "serve"]),
    ("Set up", &["completions", "templates", "store"]),
];

/// clap has one heading for all commands, so the list is written into its template.
pub fn grouped(program: Command) -> Command {
    let styles = program.get_styles();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let mut list = String::new();
    for (title, names) in GROUPS {
        list += &format!("{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            list += &format!("  {literal}{:11}{literal:#}  {about}\n", command.get_name());
        }
        list += "\n";
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    program.help_template(template)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_listed_once_on_a_line_of_80_columns() {
        let program = crate::cli::command();
        let mut listed = Vec::from_iter(GROUPS.iter().flat_map(|(_, names)| names.iter().copied()));
        let mut all = Vec::from_iter(program.get_subcommands().map(Command::get_name));
        listed.sort_unstable();
        all.sort_unstable();
        assert_eq!(listed, all);
        for command in program.get_subcommands() {
            assert!(command.get_about().unwrap().to_string().len() <= 65, "{}", command.get_name());
        }
    }
}
