//! What a driver is built from: variables, options and the redactor.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sanderling_catalog::document::{check_utf8_by_line, decode};
use secrecy::SecretString;

use crate::files::read_at_most;
use crate::{Error, Redactor, Result, Size};

const MAX_FILE_BYTES: u64 = 64 * 1024;

/// A copy of the environment, so that tests can supply their own.
#[derive(Clone, Default)]
pub struct Variables(Arc<BTreeMap<String, String>>);

impl Variables {
    pub fn from_process() -> Self {
        std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect()
    }

    /// The value of `NAME`, or else the content of the file that `NAME_FILE` names. Surrounding
    /// white space is dropped, and an empty value counts as unset.
    pub fn get(&self, name: &str) -> Result<Option<String>> {
        if let Some(value) = self.plain(name) {
            return Ok(Some(value.to_owned()));
        }
        let Some(path) = self.plain(&format!("{name}_FILE")) else { return Ok(None) };
        // The path is left out of messages, in case the key itself was put there by mistake.
        let fault = |why: &dyn fmt::Display| Error::setup(format!("the file that {name}_FILE names {why}"));
        let bytes = read_at_most(path.as_ref(), MAX_FILE_BYTES)
            .map_err(|error| fault(&format_args!("cannot be read: {error}")))?
            .ok_or_else(|| fault(&"is too large to be a key"))?;
        let text = decode(&bytes)
            .and_then(|text| check_utf8_by_line(&text).map(|()| text))
            .map_err(|problem| fault(&format_args!("cannot be read: {problem}")))?;
        match text.trim() {
            "" => Err(fault(&"is empty")),
            value => Ok(Some(value.to_owned())),
        }
    }

    /// Every variable as it was given, for a program that inherits them.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    fn plain(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }
}

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for Variables {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self(Arc::new(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect()))
    }
}

impl fmt::Debug for Variables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// A target's options from the configuration file. They never come from a request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The catalog's runtime that the samples describe. Only a driver that can ask for one reads it.
    pub runtime: Option<String>,
    pub region: Option<String>,
    /// The image, template or snapshot to start from.
    pub image: Option<String>,
    pub size: Size,
    /// The model, where exec goes through one.
    pub model: Option<String>,
    /// The program and its arguments, for the `command` driver.
    pub command: Vec<String>,
    /// What only one driver understands, such as a plan or an instance type.
    pub extra: BTreeMap<String, String>,
}

/// Everything a driver's constructor gets.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub variables: Variables,
    pub options: Options,
    /// Print each exchange, redacted, to standard error.
    pub trace_http: bool,
    /// Shared with the runner, which passes every message through it.
    pub redactor: Redactor,
}

impl Settings {
    /// Settings with these variables and no options.
    pub fn with_variables<K: Into<String>, V: Into<String>>(pairs: impl IntoIterator<Item = (K, V)>) -> Self {
        Self { variables: pairs.into_iter().collect(), ..Self::default() }
    }

    /// A variable that is no secret and may be unset, such as a base URL.
    pub fn optional(&self, name: &str) -> Result<Option<String>> {
        self.variables.get(name)
    }

    /// A variable that is no secret, such as a project id.
    pub fn required(&self, name: &str) -> Result<String> {
        self.optional(name)?.ok_or_else(|| missing(name))
    }

    /// A credential, which is redacted from now on.
    pub fn secret(&self, name: &str) -> Result<SecretString> {
        self.optional_secret(name)?.ok_or_else(|| missing(name))
    }

    pub fn optional_secret(&self, name: &str) -> Result<Option<SecretString>> {
        let Some(value) = self.optional(name)? else { return Ok(None) };
        self.redactor.register(&value);
        if value.chars().any(char::is_control) {
            return Err(Error::setup(format!("{name} holds a line break or another control character")));
        }
        Ok(Some(value.into()))
    }
}

fn missing(name: &str) -> Error {
    Error::setup(format!("set {name}, or {name}_FILE to a file that holds it"))
}
