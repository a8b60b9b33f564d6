//! The memo that opens a report: the advice, its cost, the alternatives, what to confirm and what it rests on.

use chrono::NaiveDate;
use rust_decimal::prelude::ToPrimitive;
use sanderling_advisor::{Action, Bill, Check, Line, Verdict};
use sanderling_catalog::{list, units::Usd};

use super::{
    Kind, Writer,
    pick::{pick, runner_up},
    ranking::Placing,
};
use crate::{
    advised::{Advised, is_advised, is_only_listed_first, ranked, roles, yearly_saving},
    job::{a_run, doubt_of_speed},
    reading::{
        concern_labels, idle_and_free, is_range, is_volume_assumed, other_classes, reasons, start, to_confirm,
    },
    text::{counted, round_range, sentence},
    view::{Bar, Cell, Count, Cover},
};

// What two printed pages have room for. The appendix has the rest.
const MOST_PASSED_OVER: usize = 3;
const MOST_TO_CONFIRM: usize = 6;
const MOST_CHARACTERS_IN_A_LIST: usize = 1100;
const MOST_RELAXATIONS: usize = 2;
const MOST_NEAR_MISSES: usize = 3;
const TOP_ROWS: usize = 5;

impl Writer<'_> {
    pub fn cover(&mut self) -> Cover {
        let answer = self.answer;
        let advised = Advised::of(answer);
        let room = if advised.is_some() { MOST_RELAXATIONS } else { 2 * MOST_RELAXATIONS };
        let relaxations = answer.explanation.relaxations.iter().take(room);
        // A decision saved by 0.1.0 says whether to stay apart from its headline.
        let stay_or_move = answer.explanation.incumbent.iter().map(|incumbent| &incumbent.advice);
        let why = reasons(answer).chain(stay_or_move.filter(|advice| **advice != answer.headline));
        let (risks, more_risks) = self.risks();
        let mut cover = Cover {
            alert: advised.is_none_or(|one| one.verdict != Verdict::Meets).then(|| answer.headline.clone()),
            is_volume_assumed: is_volume_assumed(answer),
            required: self.required(),
            preferred: self.preferred(),
            why: why.cloned().chain(idle_and_free(answer)).map(Cell::new).collect(),
            alternatives: self.alternatives(),
            risks,
            more_risks,
            relaxations: relaxations.map(|one| Cell::new(&one.text)).collect(),
            bars: self.top_rows(),
            basis: self.basis(advised.map(|advised| advised.bill)),
            counts: self.counts(),
            ..Cover::default()
        };
        if let Some(advised) = advised {
            let label = match (advised.action, advised.verdict, self.kind) {
                (Some(Action::Stay), ..) => "Stay with",
                (Some(Action::ChangePlan), ..) => "Change your plan at",
                (Some(Action::Move), ..) => "Move to",
                (None, Verdict::Unproven, _) => "Closest, but not proved",
                (None, Verdict::Meets, _) if is_only_listed_first(answer) => "Listed first",
                (None, Verdict::Meets, Kind::Report) => "Recommendation",
                (None, Verdict::Meets, Kind::Comparison) => "Best fit",
            };
            let mut pick = pick(label, advised);
            if let Some(saving) = yearly_saving(answer) {
                // After the cost of a year.
                pick.cost_notes.insert(pick.cost_notes.len().min(1), format!("Saves {saving} a year"));
            }
            (cover.pick, cover.runner_up) = (Some(pick), runner_up(answer, advised));
        }
        cover
    }

    fn required(&self) -> String {
        let advice = &self.answer.advice;
        let mut asked: Vec<&str> = advice.requirements.iter().map(String::as_str).collect();
        // A decision saved by 0.1.0 has only its checks to say what was required.
        if asked.is_empty() && advice.offering.is_none() {
            let stated = serde_json::json!(self.answer.query.require);
            let is_stated = |check: &&Check| {
                stated.get(check.requirement.split('.').next().unwrap_or_default()).is_some()
            };
            let checks = self.entries().first().map_or(&[][..], |entry| entry.checks);
            asked.extend(checks.iter().filter(is_stated).map(|check| check.asked.as_str()));
        }
        if asked.is_empty() {
            return "Nothing beyond running this workload".to_owned();
        }
        sentence(&asked.join("; "))
    }

    fn preferred(&self) -> Option<String> {
        let mut asked = self.answer.advice.preferences.clone();
        if asked.is_empty() {
            asked.extend(self.answer.ranked.first()?.preferences.iter().map(|check| check.asked.clone()));
        }
        (!asked.is_empty()).then(|| sentence(&asked.join("; ")))
    }

    /// The rivals by speed and by proof, what was passed over, the cheapest and the fastest; or else the nearest misses.
    fn alternatives(&mut self) -> Vec<Cell> {
        let (answer, advice) = (self.answer, &self.answer.advice);
        let shown = room_for(advice.passed_over.iter().map(|rival| &rival.text), MOST_PASSED_OVER);
        let (in_full, rest) = advice.passed_over.split_at(shown);
        let first = advice.by_speed.iter().chain(&advice.unproven_rival);
        let mut cells = Vec::from_iter(first.map(|rival| Cell::new(&rival.text)));
        for rival in in_full {
            let concerns = ranked(answer, &rival.offering).into_iter().flat_map(|one| &one.concerns);
            let refs = self.sources.cite(concerns.flat_map(|concern| &concern.sources));
            cells.push(Cell::new(&rival.text).citing(refs));
        }
        let rest = rest.iter().filter_map(|rival| ranked(answer, &rival.offering)).map(|one| {
            format!("{} ({}; {})", one.name, round_range(&one.bill), concern_labels(&one.concerns).join(", "))
        });
        let rest = Vec::from_iter(rest);
        cells.extend(
            (!rest.is_empty()).then(|| Cell::new(format!("Also passed over: {}.", list(&rest, "and")))),
        );
        let others = [&advice.cheapest, &advice.fastest].into_iter().flatten();
        cells.extend(others.map(|rival| Cell::new(&rival.text)));
        let misses = answer.explanation.near_misses.iter().filter(|_| Advised::of(answer).is_none());
        cells.extend(misses.take(MOST_NEAR_MISSES).map(|miss| Cell::new(&miss.text)));
        cells
    }

    /// What to confirm before signing, and a count of what there is no room for.
    fn risks(&mut self) -> (Vec<Cell>, Option<String>) {
        let all = to_confirm(self.answer);
        let (shown, rest) = all.split_at(room_to_confirm(&all));
        let more =
            format!("{} to confirm, under “Questions for each vendor”.", counted(rest.len(), "more point"));
        let warnings =
            Advised::of(self.answer).and_then(|advised| advised.candidate).map(|one| &one.warnings);
        let cell = |text: &String| {
            let warnings = warnings.into_iter().flatten();
            let of_text = warnings.filter(|warning| warning.text.starts_with(text.trim_end_matches('.')));
            Cell::new(text).citing(self.sources.cite(of_text.flat_map(|warning| &warning.sources)))
        };
        (shown.iter().map(cell).collect(), (!rest.is_empty()).then_some(more))
    }

    /// The first few, and the incumbent wherever it is, on its best plan and on today's.
    fn top_rows(&self) -> Vec<Bar> {
        let answer = self.answer;
        let mut rows = self.placings();
        let incumbent = answer.explanation.incumbent.as_ref().map(|incumbent| &incumbent.offering);
        rows.retain(|row| {
            row.rank.is_some_and(|rank| rank <= TOP_ROWS) || Some(&row.bill.offering) == incumbent
        });
        let length = |bill: &Bill| {
            let amount = if bill.without_gpu { Usd::ZERO } else { bill.high.unwrap_or(bill.low) };
            amount.0.to_f64().unwrap_or_default()
        };
        let longest = rows.iter().map(|row| length(row.bill)).fold(0.0, f64::max);
        let bar = |row: &Placing<'_>| {
            let details = [
                row.bill.plan_name.clone(),
                self.other_runtime(row.bill),
                row.candidate.and_then(start).map(|start| format!("Start: {start}")),
                a_run(row.bill).map(|run| format!("A run: {run}")),
            ];
            Bar {
                name: row.name.clone(),
                mark: row.mark,
                cost: round_range(row.bill),
                percent: (100.0 * length(row.bill) / longest).round() as u8,
                is_open: row.bill.high.is_none(),
                is_advised: is_advised(answer, row.bill),
                role: roles(answer, row.bill).join(", "),
                details: Vec::from_iter(details.into_iter().flatten()).join(" · "),
                concerns: row
                    .candidate
                    .map(|one| concern_labels(&one.concerns).join(", "))
                    .unwrap_or_default(),
            }
        };
        rows.iter().filter(|_| rows.len() > 1).map(bar).collect()
    }

    fn basis(&mut self, bill: Option<&Bill>) -> Vec<Cell> {
        let answer = self.answer;
        let assumed = answer.assumptions.iter().map(ToString::to_string);
        let assumed = Vec::from_iter(assumed);
        let own = bill.and_then(|bill| self.own_prices(bill));
        let range = bill
            .filter(|bill| is_range(bill))
            .map(|bill| doubt_of_speed(bill).unwrap_or("sources disagree on an input of the bill"));
        let sentences = [
            (!assumed.is_empty()).then(|| format!("Not stated, and so assumed: {}.", list(&assumed, "and"))),
            Some(self.catalog_age()),
            own.map(|own| format!("{own}, are in the bill.")),
            range.map(|cause| format!("{}, so the cost is a range.", sentence(cause))),
        ];
        let mut cells = Vec::from_iter(sentences.into_iter().flatten().map(Cell::new));
        cells.extend(bill.and_then(|bill| self.hearsay_prices(bill)));
        cells.extend(other_classes(answer).map(Cell::new));
        cells.push(Cell::new("Costs are estimates in US dollars, before tax, and not quotes."));
        cells
    }

    fn catalog_age(&self) -> String {
        let (answer, version) = (self.answer, &self.answer.catalog.version);
        let days = version.parse::<NaiveDate>().ok().map(|made| (answer.as_of - made).num_days());
        let age = match days.and_then(|days| usize::try_from(days).ok()) {
            Some(0) => ", the day of this report".to_owned(),
            Some(days) => format!(", {} before this report", counted(days, "day")),
            None => String::new(),
        };
        let fresh = || format!("Prices and facts are from the catalog of {version}{age}.");
        answer.advice.catalog_age.clone().unwrap_or_else(fresh)
    }

    fn counts(&self) -> Vec<Count> {
        let ranked = &self.answer.ranked;
        let proved = ranked.iter().filter(|one| one.verdict == Verdict::Meets).count();
        let ruled_out = self.answer.excluded.iter().filter(|out| !out.is_unasked()).count();
        let counts = [
            (ranked.len() + ruled_out, "considered"),
            (proved, "proved to fit"),
            (ranked.len() - proved, "unproven"),
            (ruled_out, "ruled out"),
        ];
        counts.map(|(count, label)| Count { count, label }).into()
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
        Some(Cell::new(text).citing(refs))
    }
}

/// How many of the points to confirm the memo shows.
pub(super) fn room_to_confirm(all: &[String]) -> usize {
    room_for(all, MOST_TO_CONFIRM)
}

/// How many of these fit in one list of the memo. The first always does.
fn room_for<'t>(texts: impl IntoIterator<Item = &'t String>, most: usize) -> usize {
    let mut length = 0;
    let fits = |(index, text): &(usize, &String)| {
        length += text.len();
        *index == 0 || length <= MOST_CHARACTERS_IN_A_LIST
    };
    texts.into_iter().enumerate().take(most).take_while(fits).count()
}
