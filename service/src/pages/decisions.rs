//! Saved decisions, and whether each still holds.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Redirect},
};
use sanderling_catalog::document::Problem;
use sanderling_decisions::{Choice, Limits, Outcome, Recheck, Record, Status, verify};
use sanderling_reports::{
    Format, Report, Templates,
    shared::{Mark, reasons, sentence},
};
use serde_json::{Value, json};

use super::{
    Page, Rendered, answer,
    ask::{Draft, answering},
    form, mistakes,
    words::{encode, minute},
};
use crate::{
    app::{App, compute},
    deciding::{self, Rechecks},
    failure::Failure,
    http::{
        paging::{PageSize, Paging},
        request::Parameters,
    },
};

/// A report carries its own style.
const REPORT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

fn mark(status: Status) -> Mark {
    match status {
        Status::Holds => Mark::good("Holds"),
        Status::Overtaken => Mark::caution("Overtaken"),
        Status::Broken => Mark::bad("Broken"),
    }
}

fn standing(recheck: &Recheck) -> Value {
    let decision = &recheck.decision;
    json!({
        "id": decision.id, "title": title(recheck), "chosen": decision.chosen, "name": decision.name,
        "rank": decision.rank, "day": decision.saved_at.date_naive(), "then": decision.monthly, "now": recheck.monthly_now,
        "mark": mark(recheck.status), "summary": recheck.summary,
        "gravest": recheck.changes.first().map(|change| &change.text),
    })
}

fn title(recheck: &Recheck) -> String {
    recheck.decision.title.clone().unwrap_or_else(|| format!("Decision {}", recheck.decision.id))
}

pub async fn list(State(app): State<Arc<App>>, mut parameters: Parameters) -> Rendered {
    let (paging, digests) =
        (Paging::take(&mut parameters, PageSize::SMALL)?, app.store.decision_digests().await?);
    let (digests, next) = paging.page_of(&digests, |digest| digest)?;
    let shown = Rechecks::of_digests(&app.store, &app.snapshot().await, digests).await?;
    Page::new("decisions", "Decisions").with(json!({
        "decisions": shown.decisions.iter().map(standing).collect::<Vec<_>>(), "unreadable": shown.unreadable,
        "is_empty": digests.is_empty(), "limit": paging.limit, "next": next.next,
    }))
}

pub async fn save(State(app): State<Arc<App>>, body: Bytes) -> Rendered {
    let mut fields = Parameters::parse(&body)?;
    let typed = Parameters::parse(fields.take::<String>("question")?.unwrap_or_default().as_bytes())?;
    let mut draft = Draft {
        choose: fields.take("choose")?,
        title: fields.take("title")?,
        note: fields.take("note")?,
        mistake: None,
    };
    let snapshot = app.snapshot_as_of(typed.as_of()).await?;
    let made = compute(move || {
        let made = typed.query(&[], &snapshot.catalog).and_then(|mut query| {
            query.title.clone_from(&draft.title);
            let choice = Choice { offering: draft.choose.as_deref(), note: draft.note.as_deref() };
            deciding::decide(&snapshot, query, choice)
        });
        Ok(made.map_err(|failure| {
            let problem = mistakes::first_problem(failure);
            let field = if matches!(&*problem.field, "note" | "title") { &problem.field } else { "choose" };
            draft.mistake = Some(Problem::new(&problem.message).under(field));
            Box::new(answering(&snapshot, &typed, draft))
        }))
    });
    match made.await? {
        Ok(record) => {
            deciding::keep(&app.store, &record).await?;
            Ok(Redirect::to(&format!("/decisions/{}", record.overview()?.id)).into_response())
        }
        Err(asked_again) => *asked_again,
    }
}

pub async fn one(State(app): State<Arc<App>>, Path(id): Path<String>) -> Rendered {
    let (bytes, snapshot) = (deciding::find(&app.store, &id).await?, app.snapshot().await);
    compute(move || {
        let record = Record::read(&bytes)?;
        let (saved, recheck) = (record.read_answer()?, Recheck::of(&record, snapshot.knowledge())?);
        let verification = verify(&bytes, None, Limits::NONE)?;
        let changes = recheck.changes.iter().map(|change| {
            let mark = if change.effect == Status::Holds { Mark::neutral("→", "Moved") } else { mark(change.effect) };
            json!({"mark": mark, "text": change.text})
        });
        let verified = match verification.status {
            Outcome::Verified => Mark::good("Verified"),
            Outcome::OtherEngine => Mark::open("Other engine"),
            Outcome::Edited | Outcome::NotReproduced => Mark::bad("Not verified"),
        };
        let mut question = form::spell_out(&record.query);
        question.0.retain(|(name, _)| name != "as-of");
        let view = json!({
            "decision": standing(&recheck), "changes": changes.collect::<Vec<_>>(),
            "catalog_changes": recheck.catalog_changes.iter().flatten().map(|change| sentence(&change.text)).collect::<Vec<_>>(),
            "note": record.note.iter().flat_map(|note| note.lines()).collect::<Vec<_>>(),
            "saved": minute(record.saved_at), "engine": record.engine, "digest": record.digest,
            "verified": verified, "verification": sentence(verification.summary.trim_start_matches("Verified: ")),
            "question": encode(&question), "answer": answer::view(&saved),
            "headline": saved.headline, "reasons": reasons(&saved).collect::<Vec<_>>(),
        });
        Ok(Page::new("decision", title(&recheck)).with(view))
    })
    .await?
}

/// The report on the answer as it was saved.
pub async fn report(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    mut parameters: Parameters,
) -> Rendered {
    let (bytes, format) =
        (deciding::find(&app.store, &id).await?, parameters.take("format")?.unwrap_or(Format::Html));
    let response = compute(move || {
        let record = Record::read(&bytes)?;
        let (decision, answer) = (record.overview()?, record.read_answer()?);
        let notice = format!(
            "Decision {}: {} was chosen on {}. {}",
            decision.id,
            decision.name,
            decision.saved_at.date_naive(),
            decision.note.unwrap_or_default()
        );
        let report = Report::of_answer(&answer).with_notice(notice.trim());
        let place = if format == Format::Html { "inline" } else { "attachment" };
        let headers = [
            (header::CONTENT_TYPE, format.media_type().to_owned()),
            (header::CONTENT_DISPOSITION, format!("{place}; filename=\"decision-{}.{format}\"", decision.id)),
            (header::CONTENT_SECURITY_POLICY, REPORT_POLICY.to_owned()),
        ];
        Ok((headers, report.render(format, Templates::built_in()).map_err(Failure::failed)?).into_response())
    });
    Ok(response.await?)
}
