//! Reading a request's parameters and its query.

use std::{fmt::Display, str::FromStr};

use axum::{extract::FromRequestParts, http::request::Parts};
use sanderling_advisor::{
    Query,
    query::{Day, tree_from_parameters},
};
use sanderling_catalog::{
    Catalog,
    document::{self, Node, Problem, same_key},
    units::parse_whole,
};

use super::limits::{self, LONGEST_LIST, MOST_PARAMETERS};
use crate::failure::{Failure, Result};

/// URL parameters or form fields, in order. A route takes out its own, and the rest are the query's.
#[derive(Clone, Default)]
pub struct Parameters(pub Vec<(String, String)>);

impl<S: Sync> FromRequestParts<S> for Parameters {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        limits::check_url(parts.uri.path_and_query().map_or(0, |url| url.as_str().len()))?;
        let mut parameters = Self::parse(parts.uri.query().unwrap_or_default().as_bytes())?;
        parameters.check_count()?;
        parameters.0.retain(|(name, _)| !is_for_tracking(name));
        Ok(parameters)
    }
}

/// True of what mail, chat and advertising tools add to a link that is shared.
fn is_for_tracking(name: &str) -> bool {
    const STARTS: [&str; 10] = ["utm_", "mtm_", "pk_", "mc_", "hsa_", "_hs", "__hs", "_ga", "gad_", "vero_"];
    const ENDS: [&str; 3] = ["clid", "clkid", "braid"];
    const OTHERS: [&str; 12] = [
        "_gl",
        "ref",
        "ref_src",
        "ref_url",
        "referrer",
        "igsh",
        "igshid",
        "li_fat_id",
        "mkt_tok",
        "si",
        "srsltid",
        "trk",
    ];
    let name = name.to_ascii_lowercase();
    STARTS.iter().any(|start| name.starts_with(start))
        || ENDS.iter().any(|end| name.ends_with(end))
        || OTHERS.contains(&&*name)
}

impl Parameters {
    /// It stops at the first one too many, so that a large form cannot become millions of strings.
    pub fn parse(encoded: &[u8]) -> Result<Self> {
        if percent_encoding::percent_decode(encoded).decode_utf8().is_err() {
            return Err(Failure::bad_input("a parameter is not UTF-8; encode it as UTF-8, as in Zo%C3%AB"));
        }
        Ok(Self(url::form_urlencoded::parse(encoded).into_owned().take(MOST_PARAMETERS + 1).collect()))
    }

    pub fn check_count(&self) -> Result<()> {
        if self.0.len() > MOST_PARAMETERS {
            return Err(Failure::bad_input(format!(
                "a request can have at most {MOST_PARAMETERS} parameters"
            )));
        }
        Ok(())
    }

    /// Removes a parameter, giving each of its comma-separated values.
    pub fn take_all<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Vec<T>> {
        let taken: Vec<_> = self.0.extract_if(.., |(key, _)| same_key(key, name)).collect();
        let values = taken.iter().flat_map(|(_, value)| value.split(',')).map(str::trim);
        let values: Vec<&str> = values.filter(|value| !value.is_empty()).collect();
        if values.len() > LONGEST_LIST {
            return Err(mistake(name, format!("a list can hold at most {LONGEST_LIST} items")));
        }
        values.into_iter().map(|value| value.parse().map_err(|cause| mistake(name, cause))).collect()
    }

    /// Removes a parameter, giving each value whole, commas included.
    pub fn take_each(&mut self, name: &str) -> Vec<String> {
        let taken = self.0.extract_if(.., |(key, _)| same_key(key, name)).map(|(_, value)| value);
        taken.filter(|value| !value.trim().is_empty()).collect()
    }

    /// Removes a parameter, giving its last value.
    pub fn take<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Option<T>> {
        let last = self
            .0
            .extract_if(.., |(key, _)| same_key(key, name))
            .last()
            .filter(|(_, value)| !value.trim().is_empty());
        last.map(|(_, value)| value.trim().parse().map_err(|cause| mistake(name, cause))).transpose()
    }

    /// Removes a parameter that is yes or no. Naming it with no value means yes.
    pub fn take_switch(&mut self, name: &str) -> Result<bool> {
        match self.0.extract_if(.., |(key, _)| same_key(key, name)).last() {
            None => Ok(false),
            Some((_, value)) if value.trim().is_empty() => Ok(true),
            Some((_, value)) => Ok(Node::text(value.trim()).to().map_err(|problem| problem.under(name))?),
        }
    }

    /// Removes a parameter that is a whole number.
    pub fn take_count(&mut self, name: &str) -> Result<Option<usize>> {
        let count =
            self.take::<String>(name)?.map(|text| text.parse().or_else(|_| parse_whole(&text))).transpose();
        Ok(count.map_err(|cause| mistake(name, cause))?.map(|count| count.try_into().unwrap_or(usize::MAX)))
    }

    /// The day that the query asks about. A mistake in it is left for the query's reader to report.
    pub fn as_of(&self) -> Option<Day> {
        self.0.iter().rfind(|(key, _)| same_key(key, "as_of"))?.1.trim().parse().ok()
    }

    /// Refuses whatever has not been taken.
    pub fn finish(self, known: &[&str]) -> Result<()> {
        self.0.first().map_or(Ok(()), |(name, _)| Err(Problem::unknown_key(name, known).under(name).into()))
    }

    /// The query in a YAML or JSON body, which may be empty, with these parameters laid over it.
    pub fn query(&self, body: &[u8], catalog: &Catalog) -> Result<Query> {
        limits::check_document(body.len())?;
        self.query_over(document::parse(&document::decode(body)?)?, catalog)
    }

    pub fn query_over(&self, body: Node, catalog: &Catalog) -> Result<Query> {
        // A form's fields come in a body, and so have not met the limits of a URL.
        self.check_count()?;
        limits::check_document(self.0.iter().map(|(name, value)| name.len() + value.len()).sum())?;
        let from_url =
            tree_from_parameters(self.0.iter().map(|(name, value)| (name.as_str(), value.as_str())))?;
        Ok(Query::read([body, from_url], catalog)?)
    }
}

fn mistake(name: &str, cause: impl Display) -> Failure {
    Problem::new(cause.to_string()).under(name).into()
}
