//! Page one: the recommendation, its cost, why, the runner-up and the open risks.

use rust_decimal::prelude::ToPrimitive;
use sanderling_advisor::{Bill, Candidate, Check, Line, Verdict, Warning, WarningKind};
use sanderling_catalog::{list, units::Usd};

use super::{Kind, Writer, configuration};
use crate::{
    reading::is_range,
    text::{counted, money, requirement_label, round_range, sentence, year_of, yearly},
    view::{Bar, Cell, Count, Cover, Pick},
};

const GRAVE: [WarningKind; 3] = [WarningKind::Incident, WarningKind::OpenEgress, WarningKind::Legacy];
/// What page one has room for. Each risk is also in a later section.
const MOST_RISKS: usize = 5;
const MOST_RISK_CHARACTERS: usize = 700;
const MOST_RELAXATIONS: usize = 2;
const MOST_BARS: usize = 4;
/// With more characters than this on page one, the bars would push it onto a second page.
const ROOM_FOR_BARS: usize = 900;

impl Writer<'_> {
    pub fn cover(&mut self) -> Cover {
        let answer = self.answer;
        let mut cover = Cover { counts: self.counts(), required: self.required(), ..Cover::default() };
        let room = if answer.ranked.is_empty() { usize::MAX } else { MOST_RELAXATIONS };
        cover.relaxations =
            answer.explanation.relaxations.iter().take(room).map(|one| Cell::new(&one.text)).collect();
        let Some(first) = answer.ranked.first() else {
            cover.alert = Some(answer.headline.clone());
            return cover;
        };
        let label = match (first.verdict, self.kind) {
            (Verdict::Unproven, _) => "Closest, but not proved",
            (Verdict::Meets, Kind::Report) => "Recommendation",
            (Verdict::Meets, Kind::Comparison) => "Best fit",
        };
        let preferred: Vec<&str> = first.preferences.iter().map(|check| check.asked.as_str()).collect();
        cover.preferred = (!preferred.is_empty()).then(|| sentence(&preferred.join("; ")));
        if first.verdict == Verdict::Unproven {
            cover.alert = Some("Nothing is proved to meet every requirement.".to_owned());
        }
        cover.pick = Some(pick(label, first));
        cover.runner_up = answer.ranked.get(1).map(|second| {
            let label = if first.tied_with.contains(&second.offering) { "Tied with" } else { "Runner-up" };
            Pick { difference: difference(&first.bill, &second.bill), ..pick(label, second) }
        });
        let explanation = &answer.explanation;
        let reasons = [
            explanation.why.as_ref(),
            explanation.incumbent.as_ref().map(|incumbent| &incumbent.advice),
            explanation.sensitivity.first().filter(|_| first.tied_with.is_empty()).map(|one| &one.text),
        ];
        cover.why = reasons.into_iter().flatten().map(Cell::new).collect();

        cover.risks = self.risks(first);
        let mut length = 0;
        let fits = |risk: &&Cell| {
            length += risk.plain().len();
            length <= MOST_RISK_CHARACTERS
        };
        let shown = cover.risks.iter().take(MOST_RISKS).take_while(fits).count().max(1);
        let rest = cover.risks.split_off(shown.min(cover.risks.len()));
        let mut kinds: Vec<String> =
            rest.iter().filter_map(|risk| Some(risk.label.as_ref()?.to_lowercase())).collect();
        kinds.dedup();
        let more = format!(
            "{} in the sections that follow: {}.",
            counted(rest.len(), "more risk"),
            kinds.join(", ")
        );
        cover.more_risks = (!rest.is_empty()).then_some(more);
        let words =
            cover.risks.iter().chain(&cover.why).chain(&cover.relaxations).map(|cell| cell.plain().len());
        if cover.alert.is_none() && words.sum::<usize>() + cover.required.len() <= ROOM_FOR_BARS {
            cover.bars = bars(&answer.ranked[..answer.ranked.len().min(MOST_BARS)]);
        }
        cover
    }

    /// The advisor's own words for each thing that the query states, leaving out the checks that the workload implies.
    fn required(&self) -> String {
        let stated = serde_json::json!(self.answer.query.require);
        let is_stated = |check: &&Check| {
            let key = check.requirement.split('.').next().unwrap_or_default();
            key == "gpu" || stated.get(key).is_some()
        };
        let checks = self.entries().first().map_or(&[][..], |entry| entry.checks);
        let asked: Vec<&str> = checks.iter().filter(is_stated).map(|check| check.asked.as_str()).collect();
        if asked.is_empty() {
            return "Nothing beyond running this workload".to_owned();
        }
        sentence(&asked.join("; "))
    }

    fn counts(&self) -> Vec<Count> {
        let ranked = &self.answer.ranked;
        let (all, proved) =
            (self.entries().len(), ranked.iter().filter(|one| one.verdict == Verdict::Meets).count());
        let counts = [
            (all, "considered"),
            (proved, "proved to fit"),
            (ranked.len() - proved, "unproven"),
            (all.saturating_sub(ranked.len()), "ruled out"),
        ];
        counts.map(|(count, label)| Count { count, label }).into()
    }

    /// The gravest warnings, then what is in doubt about the answer itself, then the other warnings.
    fn risks(&mut self, first: &Candidate) -> Vec<Cell> {
        let (grave, others): (Vec<_>, Vec<_>) =
            first.warnings.iter().partition(|warning| GRAVE.contains(&warning.kind));
        let mut risks: Vec<Cell> = grave.into_iter().map(|warning| self.warning(warning)).collect();
        for check in first.unproven() {
            let text = format!("{}: {}.", sentence(&check.asked), check.offered);
            risks.push(Cell::new(text).labelled("Unproven").citing(self.cite_check(check)));
        }
        let bill = &first.bill;
        risks.extend(bill.unpriced.iter().map(|what| Cell::new(format!("{what}.")).labelled("Unpriced")));
        let is_material =
            |field: &&str| ["sessions", "duration", "vcpu", "memory", "cpu_busy"].contains(field);
        let assumed =
            self.answer.assumptions.iter().map(|assumption| assumption.field.as_str()).filter(is_material);
        let assumed: Vec<String> = assumed.map(|field| format!("`{field}`")).collect();
        if !assumed.is_empty() {
            let text =
                format!("The cost rests on defaults for {}, not on your figures.", list(&assumed, "and"));
            risks.push(Cell::new(text).labelled("Assumed"));
        }
        if is_range(bill) {
            let text = "Sources disagree on an input of the bill, so the cost is a range.";
            risks.push(Cell::new(text).labelled("Disputed"));
        }
        risks.extend(self.hearsay_prices(bill));
        risks.extend(others.into_iter().map(|warning| self.warning(warning)));
        risks
    }

    fn warning(&mut self, warning: &Warning) -> Cell {
        Cell::new(&warning.text)
            .labelled(warning_label(warning.kind))
            .citing(self.sources.cite(&warning.sources))
    }

    /// The lines whose price comes from nobody but third parties and competitors.
    pub(super) fn hearsay_lines<'b>(&self, bill: &'b Bill) -> Vec<&'b Line> {
        let is_hearsay =
            |id: &String| self.answer.sources.iter().any(|source| source.id == *id && source.is_hearsay());
        bill.lines
            .iter()
            .filter(|line| !line.sources.is_empty() && line.sources.iter().all(is_hearsay))
            .collect()
    }

    fn hearsay_prices(&mut self, bill: &Bill) -> Option<Cell> {
        let reported = Some(self.hearsay_lines(bill)).filter(|lines| !lines.is_empty())?;
        let sourced = bill.lines.iter().filter(|line| !line.sources.is_empty()).count();
        let share = if reported.len() == sourced { "The bill" } else { "Part of the bill" };
        let text = format!("{share} rests on prices that others report. Confirm them with the vendor.");
        let refs = self.sources.cite(reported.iter().flat_map(|line| &line.sources));
        Some(Cell::new(text).labelled("Prices").citing(refs))
    }
}

fn pick(label: &str, candidate: &Candidate) -> Pick {
    let bill = &candidate.bill;
    let (cost_prefix, cost, yearly) = match bill.high {
        Some(high) if high == bill.low => (None, money(high), yearly(bill)),
        Some(high) => (None, format!("{} to {}", money(bill.low), money(high)), yearly(bill)),
        None if bill.low.0.is_zero() => (None, "Not priced".to_owned(), None),
        None => (Some("at least"), money(bill.low), Some(format!("At least {}", year_of(bill.low)))),
    };
    let has_cost = yearly.is_some();
    let notes = [
        yearly.map(|yearly| format!("{yearly} a year")),
        bill.per_session
            .filter(|_| bill.high == Some(bill.low))
            .map(|each| format!("{} a session", each.pretty())),
        bill.usage
            .filter(|&usage| bill.total.is_some_and(|total| total < usage.to_cents()))
            .map(|usage| format!("{} at list rates, before allowances and credits", money(usage))),
    ];
    let mut open: Vec<String> =
        candidate.unproven().map(|check| requirement_label(&check.requirement)).collect();
    let standing = match open.len() {
        0 => "every requirement".to_owned(),
        count => {
            open.dedup();
            format!("on {count} of {}: {}", counted(candidate.checks.len(), "check"), open.join(", "))
        }
    };
    Pick {
        label: label.to_owned(),
        offering: candidate.offering.clone(),
        name: candidate.name.clone(),
        configuration: sentence(&configuration(bill)),
        standing: Cell::new(standing).marked(candidate.verdict.into()),
        cost_prefix,
        cost,
        has_cost,
        is_range: is_range(bill),
        difference: None,
        cost_notes: notes.into_iter().flatten().collect(),
    }
}

fn bars(ranked: &[Candidate]) -> Vec<Bar> {
    let length = |bill: &Bill| bill.high.unwrap_or(bill.low).0.to_f64().unwrap_or_default();
    let longest = ranked.iter().map(|candidate| length(&candidate.bill)).fold(0.0, f64::max);
    let bar = |candidate: &Candidate| Bar {
        name: candidate.name.clone(),
        mark: candidate.verdict.into(),
        cost: round_range(&candidate.bill),
        percent: (100.0 * length(&candidate.bill) / longest).round() as u8,
        is_open: candidate.bill.high.is_none(),
    };
    ranked.iter().filter(|_| ranked.len() > 1 && longest > 0.0).map(bar).collect()
}

/// Only for two firm totals.
fn difference(first: &Bill, second: &Bill) -> Option<String> {
    let firm = |bill: &Bill| bill.high.filter(|&high| high == bill.low);
    let more = firm(second)?.0 - firm(first)?.0;
    Some(match more {
        more if more.is_zero() => "the same".to_owned(),
        more if more.is_sign_positive() => format!("{} more", money(Usd(more))),
        less => format!("{} less", money(Usd(-less))),
    })
}

pub(super) fn warning_label(kind: WarningKind) -> String {
    match kind {
        WarningKind::Class => "Raw machine".to_owned(),
        kind => requirement_label(serde_json::json!(kind).as_str().unwrap_or("warning")),
    }
}
