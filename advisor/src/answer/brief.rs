//! An answer cut down to its advice, for a program or a model with little room.

use chrono::NaiveDate;
use sanderling_catalog::units::Usd;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Answer, Candidate};
use crate::{evaluate::Verdict, query::ConcernKind};

/// As indented JSON.
const MOST_BYTES: usize = 3_900;

/// The advice and the top rows, in under 4 kB.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Brief {
    pub headline: String,
    /// The first-ranked offering, or the incumbent where the advice is to stay.
    pub offering: Option<String>,
    /// The sentences that follow the headline.
    pub advice: Vec<String>,
    pub workload: String,
    /// The first few.
    pub ranked: Vec<Row>,
    pub ranked_count: usize,
    pub excluded_count: usize,
    /// What to settle before signing.
    pub confirm: Vec<String>,
    pub as_of: NaiveDate,
    /// The catalog's version.
    pub catalog: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BriefCandidate")]
pub struct Row {
    pub rank: usize,
    pub offering: String,
    pub plan: Option<String>,
    pub verdict: Verdict,
    pub bill: Totals,
    pub concerns: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BriefBill")]
pub struct Totals {
    pub total: Option<Usd>,
    pub low: Usd,
    pub high: Option<Usd>,
    /// The figures include an estimate of the user's own hosts. Left out when false.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hosts_assumed: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BriefConcern")]
pub struct Remark {
    pub kind: ConcernKind,
    pub text: String,
}

impl Brief {
    /// Leaves out more and more, until it fits. Any text can be long, since users write catalogs.
    pub fn of(answer: &Answer) -> Self {
        let fits =
            |brief: &Self| serde_json::to_string_pretty(brief).is_ok_and(|json| json.len() <= MOST_BYTES);
        [(5, 600), (4, 600), (3, 600), (2, 600), (2, 300)]
            .into_iter()
            .map(|(items, bytes)| Self::cut(answer, items, bytes))
            .find(fits)
            .unwrap_or_else(|| Self::cut(answer, 1, 50))
    }

    /// The same fields with nothing left out, however long that is.
    pub fn uncut(answer: &Answer) -> Self {
        Self::cut(answer, usize::MAX, usize::MAX)
    }

    /// With this many items in a list, and bytes in a text.
    fn cut(answer: &Answer, items: usize, bytes: usize) -> Self {
        let clip = |text: &String| match text.floor_char_boundary(bytes) {
            end if end < text.len() => format!("{}…", &text[..end]),
            _ => text.clone(),
        };
        let row = |candidate: &Candidate| Row {
            rank: candidate.rank,
            offering: clip(&candidate.offering),
            plan: candidate.plan.as_ref().map(clip),
            verdict: candidate.verdict,
            bill: Totals {
                total: candidate.bill.total,
                low: candidate.bill.low,
                high: candidate.bill.high,
                hosts_assumed: candidate.bill.hosts_assumed,
            },
            concerns: (candidate.concerns.iter().take(items))
                .map(|concern| Remark { kind: concern.kind, text: clip(&concern.text) })
                .collect(),
        };
        let advice = &answer.advice;
        let sentences = (advice.reasons.iter().chain(&advice.catalog_age))
            .chain(advice.rivals().map(|rival| &rival.text))
            .chain(answer.explanation.relaxations.iter().map(|relaxation| &relaxation.text));
        Self {
            headline: clip(&answer.headline),
            offering: advice.offering.as_ref().map(clip),
            advice: sentences.take(items.saturating_mul(2)).map(clip).collect(),
            workload: clip(&answer.load.summary),
            ranked: answer.ranked.iter().take(items).map(row).collect(),
            ranked_count: answer.ranked.len(),
            excluded_count: answer.excluded.len(),
            confirm: advice.confirm.iter().take(items).map(clip).collect(),
            as_of: answer.as_of,
            catalog: clip(&answer.catalog.version),
        }
    }
}
