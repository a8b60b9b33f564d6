//! A query from a file and flags. The flags are made from the advisor's list of parameters.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command};
use sanderling_advisor::{
    Query,
    query::{parameters, reword_settings, tree_from_parameters},
};
use sanderling_catalog::{
    Catalog,
    document::{self, Node, Problem},
};

use super::operands::{Operands, Precedence};
use crate::{asking::for_offerings, failure::Result, output::read_input};

/// `[WHAT]...` and every query flag.
#[derive(clap::Args)]
pub struct QueryArgs {
    /// A query's file (YAML or JSON, or - for standard input), a preset, or offerings. Flags override the first two
    #[arg(value_name = "FILE|PRESET|OFFERING")]
    pub words: Vec<PathBuf>,
    #[command(flatten)]
    pub flags: QueryFlags,
}

impl QueryArgs {
    pub fn read(&self, catalog: &Catalog) -> Result<Query> {
        self.flags.read_with(Operands::read(&self.words, Precedence::File, catalog)?, catalog)
    }

    /// The ids of the offerings that are named without a flag.
    pub fn offerings(&self, catalog: &Catalog) -> Result<Vec<String>> {
        Ok(Operands::read(&self.words, Precedence::File, catalog)?.offerings)
    }

    /// The query, and apart from it the offerings that are named without a flag.
    pub fn read_apart(&self, catalog: &Catalog) -> Result<(Query, Vec<String>)> {
        let mut operands = Operands::read(&self.words, Precedence::Offering, catalog)?;
        let offerings = std::mem::take(&mut operands.offerings);
        Ok((self.flags.read_with(operands, catalog)?, offerings))
    }

    /// As `compare` reads them: a word is an offering before it is a file, and the file may come from `--query`.
    pub fn read_for_comparison(&self, file: Option<&Path>, catalog: &Catalog) -> Result<Query> {
        let mut operands = Operands::read(&self.words, Precedence::Offering, catalog)?;
        file.map_or(Ok(()), |file| operands.set_file(file))?;
        self.flags.read_with(operands, catalog)
    }
}

/// Puts the `key: value` that a message advises as a flag.
pub fn in_terms_of_flags(message: &str) -> String {
    reword_settings(message, |parameter, value| format!("`--{} {value}`", parameter.name))
}

/// The flags alone, as names and values.
#[derive(Clone, Default)]
pub struct QueryFlags(pub Vec<(String, String)>);

impl QueryFlags {
    fn read_with(&self, operands: Operands, catalog: &Catalog) -> Result<Query> {
        let flags = Self([operands.settings, self.0.clone()].concat());
        Ok(for_offerings(flags.read(operands.file.as_deref(), catalog)?, &operands.offerings, catalog)?)
    }

    pub fn read(&self, file: Option<&Path>, catalog: &Catalog) -> Result<Query> {
        let bytes = file.map(read_input).transpose()?.unwrap_or_default();
        let name = file.map(|path| path.display().to_string()).unwrap_or_default();
        let from_file = document::decode(&bytes)
            .and_then(|text| document::parse(&text))
            .map_err(|problem| problem.in_file(&name))?;
        if file.is_some() && bytes.trim_ascii().is_empty() {
            tracing::warn!("{name} is empty, so the defaults apply");
        }
        let workloads = from_file.get("workloads").map(Node::entries).unwrap_or_default();
        if !workloads.is_empty() && workloads.iter().all(|workload| !workload.value.entries().is_empty()) {
            let how = "this is a forecast, and not a query; give it to `sanderling forecast`";
            return Err(Problem::new(how).in_file(name).into());
        }
        if let Some((name, _)) = self.0.iter().find(|(_, value)| value.trim().is_empty()) {
            return Err(Problem::new("a value is missing").in_file(format!("--{name}")).into());
        }
        let from_flags =
            tree_from_parameters(self.0.iter().map(|(name, value)| (name.as_str(), value.as_str())));
        let query = from_flags.and_then(|from_flags| Query::read([from_file, from_flags], catalog));
        query.map_err(|problem| match self.flag_for(&problem.field) {
            _ if problem.line.is_some() => problem.in_file(name).into(),
            Some(flag) => {
                Problem::new(in_terms_of_flags(&problem.message)).in_file(format!("--{flag}")).into()
            }
            None => problem.into(),
        })
    }

    /// The flag that set this field.
    fn flag_for(&self, field: &str) -> Option<&str> {
        let is_within = |inner: &str, outer: &str| format!("{inner}.").starts_with(&format!("{outer}."));
        let given = || parameters().iter().filter(|known| self.0.iter().any(|(name, _)| *name == known.name));
        let exact = given().rfind(|known| is_within(field, &known.path));
        exact.or_else(|| given().find(|known| is_within(&known.path, field))).map(|known| known.name.as_str())
    }
}

impl clap::Args for QueryFlags {
    fn augment_args(command: Command) -> Command {
        command.args(parameters().iter().map(|parameter| {
            let arg =
                Arg::new(format!("query-{}", parameter.name)).long(&parameter.name).action(ArgAction::Append);
            let arg = arg.help(parameter.help).help_heading(parameter.heading).hide(parameter.is_variant);
            if parameter.is_switch {
                arg.num_args(0..=1).require_equals(true).default_missing_value("true").value_name("false")
            } else {
                arg.allow_negative_numbers(true).value_name("VALUE")
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for QueryFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = parameters().iter().flat_map(|parameter| {
            let values =
                matches.get_many::<String>(&format!("query-{}", parameter.name)).into_iter().flatten();
            values.map(|value| (parameter.name.clone(), value.clone()))
        });
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
