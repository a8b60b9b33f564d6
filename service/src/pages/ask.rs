//! Ask, and its results. The URL holds the whole question, so it can be shared.

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderName, StatusCode, header},
    response::{IntoResponse, Redirect},
};
use chrono::Utc;
use sanderling_advisor::{
    query::{meanings, parameter, presets, spelled_out},
    recommend,
};
use sanderling_reports::shared::Advised;
use serde_json::json;

use super::{
    Page, Rendered, advice, answer,
    form::{self, Form},
    mistakes::{self, Mistake},
    saving::Draft,
    seen::prices_shown,
    words::encode,
};
use crate::{
    app::{App, compute},
    failure::Failure,
    http::request::Parameters,
    snapshot::Snapshot,
};

pub async fn start(State(app): State<Arc<App>>, typed: Parameters) -> Rendered {
    if !typed.0.is_empty() {
        return Ok(Redirect::to(&format!("/answer?{}", encode(&typed))).into_response());
    }
    let snapshot = app.latest();
    compute(move || Ok(asking(&snapshot, &typed, Vec::new()))).await?
}

fn asking(snapshot: &Snapshot, typed: &Parameters, mistakes: Vec<Mistake>) -> Rendered {
    let page = if mistakes.is_empty() {
        Page::new("ask", "Ask")
    } else {
        Page::new("ask", "Check the question").status(StatusCode::BAD_REQUEST)
    };
    page.with(json!({
        "form": Form::new(typed, mistakes, snapshot.knowledge().jobs()), "presets": presets(), "offerings": snapshot.catalog.offerings.len(),
    }))
}

pub async fn results(State(app): State<Arc<App>>, typed: Parameters) -> Rendered {
    let in_full = |(name, value): &(String, String)| match spelled_out(name, value.trim()) {
        Some((name, value)) => (name.to_owned(), value),
        None => (name.clone(), value.clone()),
    };
    let is_switch = |name: &str| parameter(name).is_some_and(|known| known.is_switch);
    // `?python` is ambiguous, and is better refused than passed over.
    let is_unclear = |name: &str| parameter(name).is_none() && meanings(name).len() > 1;
    let mut filled = Parameters(typed.0.iter().map(in_full).collect());
    // The form sends every field, blank or not, and there a blank one has been cleared.
    let is_from_form = form::sent(&typed);
    filled.0.retain(|(name, value)| {
        !value.trim().is_empty() || is_switch(name) || (is_unclear(name) && !is_from_form)
    });
    if filled.0 != typed.0 {
        let url = format!("/answer?{}", encode(&filled));
        return Ok(Redirect::to(url.trim_end_matches('?')).into_response());
    }
    let snapshot = app.snapshot_as_of(typed.as_of()).await?;
    compute(move || Ok(answering(&snapshot, &typed, Draft::default()))).await?
}

pub fn answering(snapshot: &Snapshot, typed: &Parameters, mut draft: Draft) -> Rendered {
    let answered = mistakes::read(typed, &snapshot.catalog).and_then(|query| {
        recommend(snapshot.knowledge(), &query, None).map_err(|problem| vec![mistakes::blame(typed, problem)])
    });
    let answer = match answered {
        Ok(answer) => answer,
        Err(mistakes) => return asking(snapshot, typed, mistakes),
    };
    let mut values = form::spell_out(&serde_json::to_value(&answer.query).map_err(Failure::failed)?);
    // A preset's title would not fit the question once it is changed.
    values.0.retain(|(name, _)| name != "title" || typed.0.iter().any(|(typed, _)| typed == name));
    draft.title = draft.title.or_else(|| answer.query.title.clone());
    let chosen = draft.choose.as_ref().or(Advised::of(&answer).map(|advised| &advised.bill.offering));
    let is_unchosen = answer.ranked.iter().all(|candidate| chosen != Some(&candidate.offering));
    let choices = answer.ranked.iter().map(|candidate| {
        json!({
            "id": candidate.offering, "label": format!("{}. {}, {}", candidate.rank, candidate.name, candidate.bill.range()),
            "chosen": chosen == Some(&candidate.offering),
        })
    });
    let subject = json!({
        "question": encode(typed), "forecast": null, "seen": prices_shown(&answer), "is_unchosen": is_unchosen,
        "choices": choices.collect::<Vec<_>>(), "has_private_terms": !answer.catalog.overlays.is_empty(),
    });
    let form = Form::new(&values, Vec::new(), snapshot.knowledge().jobs()).assuming(&answer.assumptions);
    let view = json!({
        "form": form, "answer": answer::view(&answer, Some(&snapshot.catalog)), "question": encode(typed),
        "advice": advice::view(&answer, typed), "save": (!answer.ranked.is_empty()).then(|| draft.view(subject)),
    });
    let page = Page::new("results", answer.query.title.as_deref().unwrap_or("Your answer"));
    Ok((not_kept_for_back(), page.with(view)?).into_response())
}

/// A page that is kept for Back keeps what was typed next too, beside this question's price.
/// Chromium keeps even a `no-store` page until a cookie changes, so each answer sets one that nothing reads.
fn not_kept_for_back() -> [(HeaderName, String); 2] {
    let cookie = format!(
        "sanderling_answered={}; Path=/answer; HttpOnly; SameSite=Lax",
        Utc::now().timestamp_micros()
    );
    [(header::CACHE_CONTROL, "no-store".to_owned()), (header::SET_COOKIE, cookie)]
}
