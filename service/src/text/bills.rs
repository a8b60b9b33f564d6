use sanderling_advisor::{Bill, CheckStatus, Estimates, Line, LineKind, Load, Quote, Sweep};
use sanderling_catalog::{
    Deployment, Source,
    units::{Number, grouped},
};
use sanderling_reports::shared::{
    a_run, cost_a_run, is_lump_sum, is_range, requirement_label, sentence, time_a_run,
};

use super::{
    answer::ROOMY,
    assumed, attribution, bullets,
    evidence::{sourced_finding, why_not},
    job, revision, section, source_list,
};
use crate::output::{or_dash, paragraph, table, width};

/// With more bills than this, only their totals are shown unless asked.
const MOST_ITEMISED: usize = 4;

pub(super) fn itemised(bill: &Bill) -> String {
    itemised_without_flags(bill) + &bullets(flags_to_add(bill))
}

/// For a command that does not take a query's flags.
pub(super) fn itemised_without_flags(bill: &Bill) -> String {
    let row = |line: &Line| {
        let rounded = if line.quantity.trunc().is_zero() {
            line.quantity.round_sf(4)
        } else {
            Some(line.quantity.round_dp(3))
        };
        let quantity = format!("{} × {}", Number(rounded.unwrap_or(line.quantity).normalize()), line.unit);
        let [quantity, rate] =
            if is_lump_sum(line) { Default::default() } else { [quantity, line.shown_rate()] };
        [line.label.clone(), quantity, rate, line.amount.pretty()]
    };
    let total = match bill.total {
        Some(total) if is_range(bill) => {
            [format!("Total (range {})", bill.range()), String::new(), String::new(), total.pretty()]
        }
        _ => ["Total".to_owned(), String::new(), String::new(), bill.range()],
    };
    let rows = bill.shown_lines().iter().map(row).chain([total]).collect::<Vec<_>>();
    let remarks = bill.idle_remark().into_iter().chain(bill.notes.iter().cloned());
    table(&["bill", "quantity", "rate>", "amount>"], rows) + &bullets(remarks)
}

/// How to put the user's own costs into a bill that lacks them.
fn flags_to_add(bill: &Bill) -> Option<String> {
    let hint = match bill.deployment {
        _ if bill.hosts_assumed => {
            "Replace the estimate with --cloud-bill, or --host-cost, --host-vcpu and --host-memory."
        }
        _ if bill.lines.iter().any(|line| line.kind == LineKind::OwnCost) => return None,
        Deployment::Managed => return None,
        Deployment::Byoc => "Add --cloud-bill to count your own cloud bill.",
        Deployment::SelfHosted => {
            "Add --host-cost, --host-vcpu, --host-memory and --host-labour to price your hosts."
        }
    };
    Some(hint.to_owned())
}

/// Who says that each free line is free, since nothing else on the bill backs a zero.
pub(super) fn who_says_free(bill: &Bill, sources: &[Source]) -> Vec<String> {
    let backed = |line: &Line| {
        let source = sources.iter().find(|source| line.sources.contains(&source.id))?;
        let note = line.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        Some(format!("{}: free{note} [{}]", line.label, attribution(source)))
    };
    bill.lines.iter().filter(|line| line.kind == LineKind::Free).filter_map(backed).collect()
}

pub fn estimates(estimates: &Estimates, verbose: bool) -> String {
    let mut out = String::new();
    for load in &estimates.loads {
        let quotes: Vec<&Quote> =
            estimates.bills.iter().filter(|quote| quote.bill.month == load.month).collect();
        out += &describe(load);
        if quotes.len() > 1 || estimates.bills.len() > MOST_ITEMISED {
            out += "\n";
            out += &totals(&quotes, estimates.job.is_some());
        }
        for quote in quotes.iter().filter(|_| verbose || estimates.bills.len() <= MOST_ITEMISED) {
            let bill = &quote.bill;
            let setup = [&bill.plan_name, &bill.runtime, &bill.region, &bill.gpu]
                .into_iter()
                .flatten()
                .chain(&bill.sizes);
            let checks = |status| {
                let checks = quote.checks.iter().filter(move |check| check.status == status);
                checks.map(move |check| {
                    format!(
                        "{}. {}",
                        standing(status),
                        sentence(&sourced_finding(check, &estimates.sources, false))
                    )
                })
            };
            if !quote.fits && bill.without_gpu {
                out += &section(
                    &format!("{} cannot run this work", bill.name),
                    bullets(checks(CheckStatus::Failed)),
                );
                continue;
            }
            let unmet = checks(CheckStatus::Unproven);
            let unpriced = bill.unpriced.iter().map(|what| format!("Not in the total. {what}."));
            let cheaper = quote.other_plans.iter().map(why_not);
            let concerns = quote.concerns.iter().map(|concern| format!("Concern: {}", concern.text));
            let queue = quote.queue.iter().map(|queue| queue.text.clone());
            let free = who_says_free(bill, &estimates.sources).into_iter();
            let remarks =
                bullets(free.chain(unpriced).chain(unmet).chain(queue).chain(cheaper).chain(concerns));
            out += &section(
                &format!("{}: {}", bill.name, setup.cloned().collect::<Vec<_>>().join(" | ")),
                bullets(checks(CheckStatus::Failed)) + &itemised(bill) + &remarks,
            );
        }
        out += "\n";
    }
    if let Some(job) = &estimates.job {
        out += &paragraph(&job.text);
        let fitting = estimates.bills.iter().filter(|quote| quote.fits).map(|quote| &quote.bill);
        out.extend(verbose.then(|| job::runs(job, fitting) + "\n"));
    }
    if verbose {
        out += &source_list(&estimates.sources);
    }
    out += &super::about_trace(estimates.trace.as_ref());
    out += &assumed(&estimates.assumptions);
    out + &paragraph(&format!("At the prices of {}, from {}.", estimates.as_of, revision(&estimates.catalog)))
}

/// Of a check that is not met.
fn standing(status: CheckStatus) -> &'static str {
    if status == CheckStatus::Failed { "Does not fit" } else { "Unproven" }
}

fn describe(load: &Load) -> String {
    let starts = load.peak_starts.map(|(second, minute)| {
        format!("; at most {} started in a second and {} in a minute", grouped(second), grouped(minute))
    });
    paragraph(&format!("Workload: {}{}.", load.summary, starts.unwrap_or_default()))
}

/// Whether it is shown, its heading, and its cell for a quote.
type Column = (bool, &'static str, fn(&Quote) -> Option<String>);

fn totals(quotes: &[&Quote], has_job: bool) -> String {
    let is_tight = has_job && width() < ROOMY;
    let columns: [Column; 8] = [
        (true, "offering", |quote| Some(quote.bill.offering.clone())),
        (!is_tight, "plan", |quote| quote.bill.plan_name.clone()),
        (true, "a month>", |quote| (quote.fits || !quote.bill.without_gpu).then(|| quote.bill.range())),
        (!has_job, "a session>", |quote| quote.bill.per_session.map(|each| each.pretty())),
        (has_job && !is_tight, "time a run>", |quote| time_a_run(&quote.bill)),
        (has_job && !is_tight, "cost a run>", |quote| cost_a_run(&quote.bill)),
        (is_tight, "a run>", |quote| a_run(&quote.bill)),
        (true, "remarks", |quote| Some(remarks(quote))),
    ];
    let columns = Vec::from_iter(columns.into_iter().filter(|column| column.0));
    let row = |quote: &&Quote| Vec::from_iter(columns.iter().map(|column| or_dash(column.2(quote))));
    table(&Vec::from_iter(columns.iter().map(|column| column.1)), quotes.iter().map(row))
}

/// What counts against a bill, in a few words.
pub fn remarks(quote: &Quote) -> String {
    let bill = &quote.bill;
    let named = |status: CheckStatus| {
        let mut names: Vec<String> = quote
            .checks
            .iter()
            .filter(|check| check.status == status)
            .map(|check| requirement_label(&check.requirement))
            .collect();
        names.dedup();
        (!names.is_empty()).then(|| format!("{}: {}", standing(status), names.join(", ")))
    };
    let unpriced: Vec<&str> = bill.unpriced.iter().filter_map(|what| what.split(':').next()).collect();
    let mut concerns = Vec::from_iter(quote.concerns.iter().map(|concern| concern.kind.label()));
    concerns.dedup();
    let remarks = [
        named(CheckStatus::Failed),
        named(CheckStatus::Unproven),
        (!concerns.is_empty()).then(|| format!("Concerns: {}", concerns.join(", "))),
        (quote.fits && !unpriced.is_empty()).then(|| format!("Not in the total: {}", unpriced.join(", "))),
    ];
    remarks.into_iter().flatten().collect::<Vec<_>>().join(". ")
}

pub fn sweep(sweep: &Sweep) -> String {
    // The most columns that fit a terminal.
    const POINTS_PER_TABLE: usize = 6;
    let mut out = paragraph(&format!(
        "Monthly cost by {}. A star marks the cheapest, and a dash an offering that does not fit or has no price.",
        sweep.variable.label()
    ));
    for (chunk, points) in sweep.points.chunks(POINTS_PER_TABLE).enumerate() {
        let headings: Vec<String> = points.iter().map(|point| format!("{}>", point.label)).collect();
        let headings: Vec<&str> =
            ["offering"].into_iter().chain(headings.iter().map(String::as_str)).collect();
        let rows = sweep.curves.iter().map(|curve| {
            let cells = points.iter().zip(&curve.costs[chunk * POINTS_PER_TABLE..]).map(|(point, cost)| {
                let mark = if point.cheapest.as_ref() == Some(&curve.offering) { "*" } else { "" };
                or_dash(cost.map(|cost| format!("{mark}{}", cost.pretty())))
            });
            [curve.offering.clone()].into_iter().chain(cells).collect::<Vec<_>>()
        });
        out += &format!("\n{}", table(&headings, rows));
    }
    let has_cheapest = sweep.points.iter().any(|point| point.cheapest.is_some());
    let unchanged = (sweep.break_evens.is_empty() && (sweep.curves.len() > 1 || !has_cheapest)).then_some(
        if has_cheapest {
            "The cheapest is the same over the whole range."
        } else {
            "Nothing both fits and has a price at any point."
        },
    );
    let cut_short = (!sweep.complete)
        .then_some("The curves run so close that there may be more. Narrow the range with --from and --to.");
    let found = sweep.break_evens.iter().map(|point| &*point.text);
    out +=
        &section("Break-evens", bullets(found.chain(unchanged.filter(|_| sweep.complete)).chain(cut_short)));
    out += &format!("\n{}", paragraph(&sweep.conditions));
    out + &paragraph(&format!("At the prices of {}, from {}.", sweep.as_of, revision(&sweep.catalog)))
}
