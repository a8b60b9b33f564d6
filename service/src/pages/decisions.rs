//! Saved decisions, and whether each still holds.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Redirect},
};
use sanderling_decisions::{Limits, Outcome, Recheck, Record, Status, verify};
use sanderling_reports::{
    ForecastReport, Format, Report, Templates,
    shared::{Mark, reasons, requirement_label, sentence},
};
use serde_json::{Value, json};

use super::{Page, Rendered, answer, form, words::encode};
use crate::{
    app::{App, compute},
    compute::Lane,
    deciding::{self, Actuals, ComparisonTable, Rechecks, Standing, Standings},
    failure::{Failure, Result},
    globals::today,
    http::{
        limits,
        paging::{PageSize, Paging},
        request::Parameters,
    },
    output::minute,
};

/// A report carries its own style.
const REPORT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

fn mark(standing: Standing) -> Mark {
    let name = standing.name();
    match standing {
        Standing::Unreadable | Standing::Broken => Mark::bad(name),
        Standing::OffPlan | Standing::Overtaken | Standing::Concern => Mark::caution(name),
        Standing::Unproven => Mark::open(name),
        Standing::Holds => Mark::good(name),
        Standing::Retired => Mark::neutral("–", name),
    }
}

fn standing(recheck: &Recheck) -> Value {
    let decision = &recheck.decision;
    let unproven =
        Vec::from_iter(recheck.unproven_now.iter().map(|requirement| requirement_label(requirement)));
    let (then, now) = recheck.costs();
    let months = decision
        .forecast
        .as_ref()
        .map(|own| format!("{} to {}", own.start.short_name(), own.end.short_name()));
    json!({
        "months": months, "offerings": decision.offerings(),
        "id": decision.id, "title": title(recheck), "chosen": decision.chosen, "name": decision.name,
        "rank": decision.rank, "day": decision.saved_at.date_naive(), "then": then, "now": now,
        "mark": mark(Standing::of(recheck)), "summary": recheck.summary, "unproven": unproven.join(", "),
        "retired": decision.retired_at.map(minute), "private": decision.private_notice, "usage": decision.frozen_usage(),
        "gravest": recheck.changes.first().map(|change| &change.text),
    })
}

fn title(recheck: &Recheck) -> String {
    recheck.decision.title.clone().unwrap_or_else(|| format!("Decision {}", recheck.decision.id))
}

pub async fn list(
    State(app): State<Arc<App>>,
    Extension(standings): Extension<Arc<Standings>>,
    mut parameters: Parameters,
) -> Rendered {
    let (paging, snapshot) = (Paging::take(&mut parameters, PageSize::SMALL)?, app.latest());
    let all = standings.in_order(&app.store, &snapshot).await?;
    let (page, next) = paging.page_of(&all, |saved| &saved.digest)?;
    let shown = Rechecks::of(&app.store, &snapshot, page, Lane::Quick).await?;
    Page::new("decisions", "Decisions").with(json!({
        "decisions": shown.decisions.iter().map(standing).collect::<Vec<_>>(), "unreadable": shown.unreadable,
        "is_empty": all.is_empty(), "limit": paging.limit, "next": next.next,
    }))
}

pub async fn retire(State(app): State<Arc<App>>, Path(id): Path<String>) -> Rendered {
    let retired = deciding::retire(&app.store, &id).await?;
    Ok(Redirect::to(&format!("/decisions/{}", retired.id)).into_response())
}

pub async fn delete(State(app): State<Arc<App>>, Path(id): Path<String>) -> Rendered {
    match deciding::delete(&app.store, &id).await {
        // A browser shows the answer to the second click of two.
        Ok(_) | Err(Failure::NotFound(_)) => Ok(Redirect::to("/decisions").into_response()),
        Err(failure) => Err(failure.into()),
    }
}

pub async fn one(State(app): State<Arc<App>>, Path(id): Path<String>) -> Rendered {
    let ((found, record), snapshot) =
        (deciding::find(&app.store, &id).await?.with_record().await?, app.latest());
    let record = Arc::new(record);
    let actuals = Actuals::found(&app.store, &record, today(), limits::STORED_USAGE).await?;
    deciding::lane_to_recheck(&record).run(move || {
        let recheck = found.recheck(&record, snapshot.knowledge(), actuals)?;
        let verification = verify(&found.bytes, None, Limits::NONE)?;
        let changes = recheck.changes.iter().map(|change| {
            let mark = match change.effect {
                Status::Holds => Mark::neutral("→", "Moved"),
                Status::Overtaken => mark(Standing::Overtaken),
                Status::OffPlan => mark(Standing::OffPlan),
                Status::Broken => mark(Standing::Broken),
            };
            json!({"mark": mark, "text": change.text})
        });
        let verified = match verification.status {
            Outcome::Verified => Mark::good("Verified"),
            Outcome::OtherEngine => Mark::open("Other engine"),
            Outcome::Edited | Outcome::NotReproduced => Mark::bad("Not verified"),
        };
        let view = json!({
            "decision": standing(&recheck), "changes": changes.collect::<Vec<_>>(),
            "catalog_changes": recheck.catalog_changes.iter().flatten().map(|change| sentence(&change.text)).collect::<Vec<_>>(),
            "note": record.note.iter().flat_map(|note| note.lines()).collect::<Vec<_>>(),
            "saved": minute(record.saved_at), "engine": record.engine, "digest": record.digest,
            "verified": verified, "verification": sentence(verification.summary.trim_start_matches("Verified: ")),
            "notes": recheck.notes, "actuals": Vec::from_iter(recheck.actuals.iter().map(ComparisonTable::of)),
            "as_saved": as_saved(&record)?,
        });
        Ok(Page::new("decision", title(&recheck)).with(view))
    })
    .await?
}

/// The answer, or a forecast in short: its memo has the rest.
fn as_saved(record: &Record) -> Result<Value> {
    if record.is_forecast() {
        let saved = record.read_forecast()?;
        let offers = saved.offers.iter().map(|offer| &offer.text);
        let points = Vec::from_iter(offers.chain([&saved.confidence]).filter(|text| !text.is_empty()));
        let workloads =
            saved.workloads.iter().map(|workload| format!("{}: {}", workload.name, workload.summary));
        return Ok(json!({
            "headline": saved.headline, "reasons": saved.reasons, "points": points, "workloads": Vec::from_iter(workloads),
        }));
    }
    let (saved, mut question) = (record.read_answer()?, form::spell_out(&record.query));
    question.0.retain(|(name, _)| name != "as-of");
    Ok(json!({
        "question": encode(&question), "answer": answer::view(&saved, None),
        "headline": saved.headline, "reasons": reasons(&saved).collect::<Vec<_>>(),
    }))
}

/// The report on the answer as it was saved.
pub async fn report(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    mut parameters: Parameters,
) -> Rendered {
    let (found, format) =
        (deciding::find(&app.store, &id).await?, parameters.take("format")?.unwrap_or(Format::Html));
    let response = compute(move || {
        let record = found.record()?;
        let decision = record.overview()?;
        let notice = format!(
            "Decision {}: {} was chosen on {}. {}",
            decision.id,
            decision.name,
            decision.saved_at.date_naive(),
            decision.note.unwrap_or_default()
        );
        let notices = [notice.trim().to_owned()].into_iter().chain(decision.private_notice);
        let report = if record.is_forecast() {
            let saved = record.read_forecast()?;
            ForecastReport::with_notices(&saved, notices.collect()).render(format, Templates::built_in())
        } else {
            let report = notices.fold(Report::of_answer(&record.read_answer()?), Report::with_notice);
            report.render(format, Templates::built_in())
        };
        let place = if format == Format::Html { "inline" } else { "attachment" };
        let headers = [
            (header::CONTENT_TYPE, format.media_type().to_owned()),
            (header::CONTENT_DISPOSITION, format!("{place}; filename=\"decision-{}.{format}\"", decision.id)),
            (header::CONTENT_SECURITY_POLICY, REPORT_POLICY.to_owned()),
        ];
        Ok((headers, report.map_err(Failure::failed)?).into_response())
    });
    Ok(response.await?)
}
