//! An answer on one screen: the advice, the top rows, and what to confirm.

use std::collections::{BTreeMap, BTreeSet};

use sanderling_advisor::{Answer, Candidate, Check, CheckStatus, Exclusion, Verdict};
use sanderling_catalog::{Class, Deployment, Operation, list};
use sanderling_reports::shared::{
    a_run, cost_a_run, counted, idle_and_free, needs, rank, reasons, time_a_run,
};

use super::{bullets, evidence::evidence, job, revision, section};
use crate::output::{or_dash, paragraph, table, width};

const MOST_LINES: usize = 30;
/// On a narrower terminal the table leaves out the plan, and then the time.
pub(super) const ROOMY: u16 = 110;
const NARROW: u16 = 80;
const MOST_NAMES: usize = 5;

/// How many of each thing are shown.
#[derive(Clone, Copy)]
struct Room {
    rows: usize,
    passed_over: usize,
    to_confirm: usize,
    exclusions: usize,
    relaxations: usize,
}

impl Room {
    const fn new([rows, passed_over, to_confirm, exclusions, relaxations]: [usize; 5]) -> Self {
        Self { rows, passed_over, to_confirm, exclusions, relaxations }
    }
}

/// Roomiest first.
const ROOMS: [[usize; 5]; 9] = [
    [6, 3, 5, 6, 3],
    [5, 3, 4, 4, 3],
    [5, 3, 4, 2, 2],
    [5, 2, 3, 1, 2],
    [4, 2, 3, 0, 2],
    [3, 2, 3, 0, 1],
    [3, 2, 2, 0, 1],
    [3, 1, 1, 0, 1],
    [1, 1, 1, 0, 1],
];

pub fn answer(answer: &Answer, verbose: bool) -> String {
    let footer = format!("As of {}, from {}.", answer.as_of, revision(&answer.catalog));
    if verbose {
        let everything = Room::new([usize::MAX; 5]);
        let runs = answer.job.as_ref().map(|job| job::runs(job, answer.ranked.iter().map(|one| &one.bill)));
        let top = opening(answer, everything) + &ranking(answer, everything) + &runs.unwrap_or_default();
        return top + &to_confirm(answer, everything) + &evidence(answer) + &paragraph(&footer);
    }
    let footer =
        paragraph(&format!("{footer} --verbose shows every check, bill and source.{}", hints(answer)));
    let within = |room| {
        let room = Room::new(room);
        let relaxations = answer.explanation.relaxations.iter().take(room.relaxations);
        [
            opening(answer, room),
            ranking(answer, room),
            ruled_out(answer, room),
            section("What to relax", bullets(relaxations.map(|relaxation| &relaxation.text))),
            to_confirm(answer, room),
            "\n".to_owned(),
            footer.clone(),
        ]
        .concat()
    };
    let fitting = ROOMS.into_iter().map(within).find(|text| text.lines().count() <= MOST_LINES);
    fitting.unwrap_or_else(|| {
        // The terminal is very narrow, or a catalog very wordy. The advice comes first, so the end is what goes.
        let text = within(ROOMS[ROOMS.len() - 1]);
        let kept = text.lines().filter(|line| !line.is_empty()).take(MOST_LINES - 1);
        kept.map(|line| line.to_owned() + "\n").collect::<String>() + "--verbose shows the rest.\n"
    })
}

fn opening(answer: &Answer, room: Room) -> String {
    let advice = &answer.advice;
    let (shown, rest) = advice.passed_over.split_at(room.passed_over.min(advice.passed_over.len()));
    let rest = Vec::from_iter(
        answer
            .ranked
            .iter()
            .filter(|one| rest.iter().any(|rival| rival.offering == one.offering))
            .map(|one| &*one.name),
    );
    let rest = (!rest.is_empty()).then(|| format!("Also passed over for a concern: {}.", some_of(&rest)));
    let others = advice.rivals().skip(advice.passed_over.len());
    let sentences = [&answer.headline]
        .into_iter()
        .chain(reasons(answer))
        .chain(shown.iter().map(|rival| &rival.text))
        .chain(&rest)
        .chain(others.map(|rival| &rival.text))
        .chain(&advice.catalog_age);
    let summarised = ["sessions", "duration", "vcpu", "memory", "cpu_busy", "concurrency"];
    let is_assumed = answer.load.trace_days.is_none()
        && answer.assumptions.iter().any(|one| summarised.contains(&&*one.field));
    let workload = format!(
        "Workload: {}{}.",
        answer.load.summary,
        if is_assumed { " (assumed where not given)" } else { "" }
    );
    let question = [workload].into_iter().chain(needs(answer)).chain(idle_and_free(answer));
    sentences
        .map(|text| paragraph(text))
        .chain(["\n".to_owned()])
        .chain(question.map(|text| paragraph(&text)))
        .chain([super::about_trace(answer.trace.as_ref())])
        .collect()
}

/// `A, B, C, D and 9 others`.
fn some_of(names: &[&str]) -> String {
    if names.len() <= MOST_NAMES {
        return list(names, "and");
    }
    let (named, rest) = names.split_at(MOST_NAMES - 1);
    format!("{} and {} others", named.join(", "), rest.len())
}

/// Whether it is shown, its heading, and its cell for an offering.
type Column<'a> = (bool, &'a str, &'a dyn Fn(&Candidate) -> String);

/// The columns that a narrow table can do without.
#[derive(Clone, Copy)]
struct Extras {
    plan: bool,
    latency: bool,
    /// A run's time and cost each have their own.
    run_apart: bool,
}

/// The top rows, and the incumbent's wherever it is.
fn ranking(answer: &Answer, room: Room) -> String {
    let mut extras = Extras { plan: width() >= ROOMY, latency: width() >= NARROW, run_apart: true };
    // A job's columns and its ranges of cost take room, which the others give up in turn.
    loop {
        let text = ranking_with(extras, answer, room);
        let fits = answer.job.is_none() || text.lines().all(|line| line.chars().count() <= width().into());
        match [&mut extras.plan, &mut extras.latency, &mut extras.run_apart].into_iter().find(|shown| **shown)
        {
            Some(shown) if !fits => *shown = false,
            _ => return text,
        }
    }
}

fn ranking_with(extras: Extras, answer: &Answer, room: Room) -> String {
    let mark = |candidate: &Candidate| match &answer.explanation.incumbent {
        Some(own) if is_incumbent(answer, candidate) && own.bill.plan == candidate.plan => " (yours)",
        _ if is_incumbent(answer, candidate) => " (your vendor)",
        _ => "",
    };
    let shown = Vec::from_iter(answer.ranked.iter().filter(|one| is_in_table(answer, one, room)));
    let timing = |candidate: &Candidate, operations: &[Operation]| {
        let timing = candidate.timings.iter().find(|timing| operations.contains(&timing.operation));
        or_dash(timing.map(|timing| timing.brief()))
    };
    let (resumes, has_job) = (answer.query.asks_about_resuming(), answer.job.is_some());
    let columns: [Column<'_>; 11] = [
        (true, "#>", &|one| rank(answer, one)),
        (true, "offering", &|one| one.offering.clone() + mark(one)),
        (extras.plan, "plan", &|one| or_dash(one.bill.plan_name.clone())),
        (true, "a month>", &|one| one.bill.range()),
        (has_job && extras.run_apart, "time a run>", &|one| or_dash(time_a_run(&one.bill))),
        (has_job && extras.run_apart, "cost a run>", &|one| or_dash(cost_a_run(&one.bill))),
        (has_job && !extras.run_apart, "a run>", &|one| or_dash(a_run(&one.bill))),
        (!resumes && extras.latency, "start>", &|one| timing(one, &[Operation::Start])),
        (resumes && extras.latency, "resume>", &|one| timing(one, &[answer.query.resume_operation()])),
        (shown.iter().any(|one| one.queue.is_some()), "queue>", &|one| {
            or_dash(one.queue.as_ref().map(|queue| queue.time.clone()))
        }),
        (true, "verdict", &verdict),
    ];
    let columns = Vec::from_iter(columns.into_iter().filter(|column| column.0));
    let rows = shown.iter().map(|candidate| Vec::from_iter(columns.iter().map(|column| column.2(candidate))));
    if shown.is_empty() {
        return String::new();
    }
    format!("\n{}", table(&Vec::from_iter(columns.iter().map(|column| column.1)), rows))
}

/// `meets; legacy`, `2 unproven`.
fn verdict(candidate: &Candidate) -> String {
    let mut words = vec![match candidate.verdict {
        Verdict::Meets => "meets".to_owned(),
        Verdict::Unproven => format!("{} unproven", candidate.unproven().count()),
    }];
    let (met, all) = (
        candidate.preferences.iter().filter(|check| check.status == CheckStatus::Met),
        candidate.preferences.len(),
    );
    words.extend((all > 0).then(|| format!("{} of {all} preferred", met.count())));
    words.extend(candidate.concerns.iter().map(|concern| concern.kind.label().to_owned()));
    words.dedup();
    words.join("; ")
}

/// The nearest misses, those with one reason on one line, and then a line that counts everything else.
fn ruled_out(answer: &Answer, room: Room) -> String {
    let is_closed = |out: &Exclusion| out.reasons().any(|check| check.requirement == "status");
    let asked = Vec::from_iter(answer.excluded.iter().filter(|out| !out.is_unasked()));
    let mut by_reason: Vec<(String, Vec<&str>)> = Vec::new();
    for out in asked.iter().filter(|out| !is_closed(out) || !answer.query.include.is_empty()) {
        // The remarks in brackets are left to --verbose.
        let gist = |check: &Check| {
            let offered = check.offered.split(" (").next().unwrap_or_default().to_owned();
            Check { offered, ..check.clone() }.shortfall()
        };
        let reason = out.reasons().next().map(gist).unwrap_or_default();
        match by_reason.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, names)) => names.push(&out.name),
            None => by_reason.push((reason, vec![&out.name])),
        }
    }
    by_reason.truncate(room.exclusions);
    let lines = by_reason.iter().map(|(reason, names)| {
        let reason = if names.len() > 1 { reason.replacen("; it ", "; each ", 1) } else { reason.clone() };
        paragraph(&format!("Ruled out: {}. {reason}", some_of(names)))
    });

    let is_hidden = |one: &&Candidate| !is_in_table(answer, one, room);
    let hidden = [
        (answer.ranked.iter().filter(is_hidden).count(), "ranked"),
        (asked.len() - by_reason.iter().map(|(_, names)| names.len()).sum::<usize>(), "ruled out"),
    ];
    let hidden = Vec::from_iter(
        hidden.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")),
    );
    let hidden = (!hidden.is_empty()).then(|| format!("Not shown: {}.", hidden.join(", ")));
    let counts = Vec::from_iter(hidden.into_iter().chain(not_considered(&answer.excluded))).join(" ");
    let gap = if answer.ranked.is_empty() { "\n" } else { "" };
    gap.to_owned() + &lines.chain((!counts.is_empty()).then(|| paragraph(&counts))).collect::<String>()
}

fn is_incumbent(answer: &Answer, candidate: &Candidate) -> bool {
    answer.explanation.incumbent.as_ref().is_some_and(|incumbent| incumbent.offering == candidate.offering)
}

fn is_in_table(answer: &Answer, candidate: &Candidate, room: Room) -> bool {
    candidate.rank <= room.rows || is_incumbent(answer, candidate)
}

/// The offerings that the query does not ask about, in one sentence.
pub(super) fn not_considered(excluded: &[Exclusion]) -> Option<String> {
    let is_for = |out: &Exclusion, key| out.reasons().any(|check| check.requirement == key);
    let (mut by_class, mut by_name) = (BTreeMap::<Class, usize>::new(), 0);
    for out in excluded.iter().filter(|out| out.is_unasked()) {
        if is_for(out, "include") || is_for(out, "exclude") {
            by_name += 1;
        } else {
            *by_class.entry(out.class).or_default() += 1;
        }
    }
    let kinds = by_class.iter().map(|(class, &count)| match class {
        Class::Sandbox => format!("{count} {}", if count == 1 { "sandbox" } else { "sandboxes" }),
        Class::Machine => counted(count, "raw machine"),
        Class::SelfRun => format!("{count} self-run"),
        Class::Interpreter | Class::Isolate => counted(count, class.name()),
    });
    let kinds =
        (!by_class.is_empty()).then(|| format!("{} (see --class)", list(&Vec::from_iter(kinds), "and")));
    let all = Vec::from_iter(
        kinds.into_iter().chain((by_name > 0).then(|| format!("{by_name} that you left out"))),
    );
    (!all.is_empty()).then(|| format!("Not considered: {}.", all.join(", ")))
}

fn to_confirm(answer: &Answer, room: Room) -> String {
    let all = &answer.advice.confirm;
    let heading = match all.len().saturating_sub(room.to_confirm) {
        0 => "Confirm before signing".to_owned(),
        more => format!("Confirm before signing ({more} more with --verbose)"),
    };
    section(&heading, bullets(all.iter().take(room.to_confirm)))
}

/// The flags that act on what the answer says.
fn hints(answer: &Answer) -> String {
    let held_back =
        |one: &&Candidate| answer.advice.passed_over.iter().any(|rival| rival.offering == one.offering);
    let kinds =
        answer.ranked.iter().filter(held_back).flat_map(|one| &one.concerns).map(|concern| concern.kind);
    let kinds = Vec::from_iter(kinds.collect::<BTreeSet<_>>().into_iter().map(|kind| kind.name()));
    let relaxes = |key: &str| {
        answer.explanation.relaxations.iter().any(|one| one.requirements.iter().any(|own| own == key))
    };
    let (workload, advised) = (&answer.query.workload, answer.advised());
    let is_deployed = |wanted| advised.is_some_and(|one| one.bill.deployment == wanted);
    let probe = advised.into_iter().flat_map(Candidate::unproven).find_map(|check| check.probe.as_ref());
    let hints = [
        (!kinds.is_empty()).then(|| format!("To ignore those concerns: --accept {}.", kinds.join(","))),
        (answer.query.incumbent.is_some() && answer.query.incumbent_plan.is_none())
            .then(|| "--incumbent-plan names your plan.".to_owned()),
        relaxes("duration").then(|| "--restartable allows restarts.".to_owned()),
        relaxes("creation_rate").then(|| "--reuse assumes a pool.".to_owned()),
        (is_deployed(Deployment::Byoc) && workload.cloud_bill.or(workload.host.cost).is_none())
            .then(|| "--cloud-bill gives your real cloud bill.".to_owned()),
        (is_deployed(Deployment::SelfHosted) && workload.cloud_bill.or(workload.host.cost).is_none())
            .then(|| "--host-cost prices your hosts.".to_owned()),
        probe.map(|command| format!("To measure it: {command}")),
    ];
    hints.into_iter().flatten().map(|hint| format!(" {hint}")).collect()
}
