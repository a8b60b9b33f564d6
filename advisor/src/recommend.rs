//! From a query to a ranked answer: the whole pipeline, once.

use sanderling_catalog::document::Problem;

use crate::{
    answer::Answer,
    by_speed,
    demand::{Demand, query_for},
    evaluate::evaluate_each,
    explain::{current, explain},
    inputs::Inputs,
    library::Knowledge,
    query::Query,
    rank::rank,
    trace::Trace,
    words,
};

/// Ranks every offering for the query. A trace is billed as one month.
pub fn recommend(knowledge: Knowledge<'_>, query: &Query, trace: Option<&Trace>) -> Result<Answer, Problem> {
    knowledge.validate(query)?;
    let query = &*query_for(query, trace, knowledge.catalog())?;
    let demand = Demand::one_month(query, knowledge, trace)?;
    let inputs = Inputs::new(knowledge, query, &demand);

    let evaluations = knowledge.catalog().offerings.iter().map(|offering| evaluate_each(inputs, offering));
    let ranking = rank(query, evaluations);
    let incumbent = current(inputs, &ranking);
    let analysis = explain(inputs, trace, &ranking, incumbent.as_ref());
    let mut answer = words::answer(inputs, &ranking, &analysis);
    if let Some(advised) = analysis.advised.filter(|_| answer.advice.offering.is_some()) {
        by_speed::add_to(&mut answer.advice, inputs, advised);
    }
    answer.trace = trace.map(|trace| trace.notes.clone());
    answer.notes.extend(trace.iter().flat_map(|trace| trace.notes.sentences()));
    Ok(answer)
}
