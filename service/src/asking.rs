//! What a command and its route both do with a query once they have read it.

use std::ops::ControlFlow;

use sanderling_advisor::{
    Answer, Brief, Estimates, Knowledge, Query, Sweep, SweepRange, Trace, Variable, estimate_as_in_use, sweep,
};
use sanderling_catalog::{Catalog, document::Problem};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    backend::Backend,
    compute::Lane,
    failure,
    http::{question::Question, request::Parameters},
    snapshot::Snapshot,
};

/// Reads a query, with its trace if it has one, and answers it from the snapshot of the day that it asks about.
/// Both steps run in the lane, as one job unless a past day's measurements must be fetched between them.
pub async fn ask<T: Send + 'static>(
    backend: impl Into<Backend>,
    lane: Lane,
    read: impl FnOnce(&Catalog) -> failure::Result<(Query, Option<Trace>)> + Send + 'static,
    answer: impl FnOnce(&Snapshot, Query, Option<&Trace>) -> failure::Result<T> + Send + 'static,
) -> failure::Result<T> {
    ask_with(backend, lane, read, |snapshot, query, trace| answer(snapshot, query, trace.as_ref())).await
}

/// As [`ask`], where `answer` takes whatever was read beside the query.
pub async fn ask_with<Input: Send + 'static, T: Send + 'static>(
    backend: impl Into<Backend>,
    lane: Lane,
    read: impl FnOnce(&Catalog) -> failure::Result<(Query, Input)> + Send + 'static,
    answer: impl FnOnce(&Snapshot, Query, Input) -> failure::Result<T> + Send + 'static,
) -> failure::Result<T> {
    let backend = backend.into();
    let snapshot = backend.latest().await?;
    let begun = lane.run(move || {
        let (query, input) = read(&snapshot.catalog)?;
        Ok(match snapshot.past_day(query.as_of) {
            None => ControlFlow::Break(answer(&snapshot, query, input)?),
            Some(_) => ControlFlow::Continue((answer, query, input, snapshot)),
        })
    });
    match begun.await? {
        ControlFlow::Break(answered) => Ok(answered),
        ControlFlow::Continue((answer, query, input, snapshot)) => {
            let snapshot = backend.as_of(snapshot, query.as_of).await?;
            lane.run(move || answer(&snapshot, query, input)).await
        }
    }
}

/// The query for exactly these offerings, whatever it includes and excludes. With none, it is unchanged.
pub fn for_offerings(mut query: Query, ids: &[String], catalog: &Catalog) -> Result<Query, Problem> {
    let ids: Vec<&str> = ids.iter().map(|id| id.trim()).filter(|id| !id.is_empty()).collect();
    if !ids.is_empty() {
        let called = ids.iter().map(|id| catalog.offerings_called(id)).collect::<Result<Vec<_>, _>>();
        query.include = called.map_err(Problem::new)?.concat().iter().map(|one| one.id.clone()).collect();
        query.exclude.clear();
    }
    Ok(query)
}

/// An answer as JSON, whole or brief.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Recommended {
    Whole(Box<Answer>),
    Brief(Box<Brief>),
}

impl Recommended {
    pub fn new(answer: Answer, is_brief: bool) -> Self {
        if is_brief { Self::Brief(Box::new(Brief::of(&answer))) } else { Self::Whole(Box::new(answer)) }
    }
}

/// What `estimate` and `/v1/estimates` take beside a query.
pub struct EstimateOptions {
    pub offerings: Vec<String>,
    pub sweep: Option<Variable>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub points: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Estimated {
    Bills(Box<Estimates>),
    Curves(Box<Sweep>),
}

impl EstimateOptions {
    pub fn take(parameters: &mut Parameters) -> failure::Result<Self> {
        Ok(Self {
            offerings: parameters.take_all("offering")?,
            sweep: parameters.take("sweep")?,
            from: parameters.take("from")?,
            to: parameters.take("to")?,
            points: parameters.take_count("points")?,
        })
    }

    pub fn lane(&self, question: &Question) -> Lane {
        if self.sweep.is_some() { Lane::Long } else { question.lane() }
    }

    pub fn estimate(
        self,
        knowledge: Knowledge<'_>,
        query: Query,
        trace: Option<&Trace>,
    ) -> Result<Estimated, Problem> {
        let Self { offerings, sweep: variable, from, to, points } = self;
        let query = for_offerings(query, &offerings, knowledge.catalog())
            .map_err(|problem| problem.under("offering"))?;
        match variable {
            None if from.is_some() || to.is_some() || points.is_some() => {
                Err(Problem::new("name the input to vary, which `from`, `to` and `points` are about")
                    .under("sweep"))
            }
            None => Ok(Estimated::Bills(estimate_as_in_use(knowledge, &query, trace)?.into())),
            Some(_) if trace.is_some() => Err(Problem::new("a trace cannot be swept").under("sweep")),
            Some(variable) => {
                let range = SweepRange { variable, from, to, points };
                Ok(Estimated::Curves(sweep(knowledge, &query, &range)?.into()))
            }
        }
    }
}
