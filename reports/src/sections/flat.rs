use sanderling_advisor::{Check, JobPricing, JobSpeed};
use sanderling_catalog::units::Usd;

use super::{Kind, Writer, facts::market_keys};
use crate::{advised::Advised, flat::Flat, reading::start};

/// They come last, so that the columns of earlier releases keep their places.
const LAST_HEADINGS: [&str; 5] = ["advised", "concerns", "start", "hosts_assumed", "credit"];

/// After those, and only with a job.
const JOB_HEADINGS: [&str; 8] = [
    "job",
    "job_version",
    "run_seconds",
    "run_low_seconds",
    "run_high_seconds",
    "run_usd",
    "run_low_usd",
    "run_high_usd",
];

const HEADINGS: [&str; 15] = [
    "rank",
    "offering",
    "name",
    "class",
    "verdict",
    "runtime",
    "plan",
    "low_usd",
    "total_usd",
    "high_usd",
    "unpriced",
    "start_p50_ms",
    "reasons",
    "as_of",
    "catalog",
];

impl Writer<'_> {
    /// An empty field is unknown, or does not apply.
    pub fn flat(&self) -> Flat {
        let (answer, entries) = (self.answer, self.entries());
        let mut requirements = Vec::new();
        for (name, _) in entries.iter().flat_map(|entry| entry.statuses()) {
            if !requirements.contains(&name) {
                requirements.push(name);
            }
        }
        let facts = if self.kind == Kind::Comparison { self.facts(&entries) } else { Vec::new() };
        let keys: Vec<_> = market_keys().filter(|_| !facts.is_empty()).collect();

        let mut flat = Flat { headings: HEADINGS.map(str::to_owned).into(), rows: Vec::new() };
        flat.headings.extend(requirements.iter().map(|requirement| format!("check.{requirement}")));
        flat.headings.extend(keys.iter().map(|key| format!("fact.{}", key.name())));
        flat.headings.extend(LAST_HEADINGS.map(str::to_owned));
        flat.headings.extend(answer.job.iter().flat_map(|_| JOB_HEADINGS.map(str::to_owned)));
        let advised = Advised::of(answer).map(|advised| &*advised.bill.offering);
        let credit = self.credit();
        for (index, entry) in entries.iter().enumerate() {
            let (ranked, bill) = (entry.ranked, entry.bill);
            let sum = |amount: Option<Usd>| amount.map(|amount| amount.to_string());
            let reasons = entry.shortfalls().map(Check::shortfall);
            let median = ranked.and_then(|candidate| candidate.score.criterion("start")?.value);
            let fields = [
                ranked.map(|candidate| candidate.rank.to_string()),
                Some(entry.id.to_owned()),
                Some(entry.name.to_owned()),
                Some(entry.class.to_string()),
                Some(ranked.map_or_else(|| "excluded".to_owned(), |candidate| candidate.verdict.to_string())),
                bill.map_or(entry.runtime, |bill| bill.runtime.as_ref()).cloned(),
                bill.map_or(entry.plan, |bill| bill.plan.as_ref()).cloned(),
                sum(bill.filter(|bill| bill.high.is_some() || !bill.low.0.is_zero()).map(|bill| bill.low)),
                sum(bill.and_then(|bill| bill.total)),
                sum(bill.and_then(|bill| bill.high)),
                bill.map(|bill| bill.unpriced.join(" | ")),
                median.map(|ms| ((ms * 10.0).round() / 10.0).to_string()),
                Some(reasons.collect::<Vec<_>>().join(" | ")),
                Some(answer.as_of.to_string()),
                Some(answer.catalog.short_digest().to_owned()),
            ];
            let checks = requirements.iter().map(|&name| {
                let worst = entry
                    .statuses()
                    .into_iter()
                    .filter(|&(other, _)| other == name)
                    .map(|(_, status)| status)
                    .max();
                worst.map(|status| status.to_string())
            });
            let values = keys.iter().map(|&key| facts.get(index).map(|facts| facts.cell(key).plain()));
            let last = [
                (advised == Some(entry.id)).then(|| "yes".to_owned()),
                ranked.map(|one| {
                    Vec::from_iter(one.concerns.iter().map(|concern| concern.kind.name())).join(" | ")
                }),
                ranked.and_then(start),
                bill.filter(|bill| bill.hosts_assumed).map(|_| "yes".to_owned()),
                // On every row, so that it survives sorting and filtering.
                credit.clone(),
            ];
            flat.rows.push(
                fields
                    .into_iter()
                    .chain(checks)
                    .chain(values)
                    .chain(last)
                    .chain(
                        answer
                            .job
                            .iter()
                            .flat_map(|job| job_fields(job, bill.and_then(|bill| bill.job.as_ref()))),
                    )
                    .map(Option::unwrap_or_default)
                    .collect(),
            );
        }
        flat
    }
}

fn job_fields(job: &JobPricing, speed: Option<&JobSpeed>) -> [Option<String>; 8] {
    let time = |seconds: f64| ((seconds * 1000.0).round() / 1000.0).to_string();
    let sum = |amount: Usd| amount.to_string();
    [
        Some(job.name.clone()),
        Some(job.version.clone()),
        speed.and_then(|speed| speed.seconds).map(time),
        speed.map(|speed| time(speed.low_seconds)),
        speed.map(|speed| time(speed.high_seconds)),
        speed.and_then(|speed| speed.cost).map(sum),
        speed.and_then(|speed| speed.low_cost).map(sum),
        speed.and_then(|speed| speed.high_cost).map(sum),
    ]
}
