//! What one month of real sessions comes to at an offering's list prices.

use rust_decimal::Decimal;
use sanderling_advisor::{
    Bill, Knowledge, LineKind, Query, Session, Trace, estimate,
    forecasts::{AccountMonth, Volume},
    query::{Workload, forecast::Month},
};
use sanderling_catalog::{
    document::Problem,
    units::{Bytes, Share, Usd},
};

use crate::jobs::as_run_on;

/// The sessions of a month, as they were.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metered {
    pub sessions: u64,
    pub hours: Decimal,
    pub peak: u64,
    /// `None` if some of it is unpriced.
    pub charges: Option<Charges>,
}

/// For a whole month.
#[derive(Clone, Copy, Debug, Default)]
pub struct Charges {
    /// Metered use, before allowances and credit.
    pub usage: Usd,
    /// Of the cheapest plan and add-ons that the sessions fit.
    pub fees: Usd,
}

/// `queries` are those of the workloads that the sessions are of, the largest first, and `planned` their volumes in
/// this month. `scale` takes the part of the month that the sessions cover to all of it.
pub fn meter(
    knowledge: Knowledge<'_>,
    offering: &str,
    queries: &[&Query],
    planned: &[&Volume],
    trace: &Trace,
    month: Month,
    scale: Decimal,
) -> Result<Metered, Problem> {
    let Some(&largest) = queries.first().filter(|_| !trace.sessions.is_empty()) else {
        return Ok(Metered { charges: Some(Charges::default()), ..Metered::default() });
    };
    let (name, query) = (Some(month.to_string()), of_sessions(largest, queries, offering));
    let billed = |query: &Query| {
        let all = estimate(knowledge, query, Some(trace))?;
        let bill = all.bills.into_iter().map(|quote| quote.bill).find(|bill| bill.month == name);
        Ok::<_, Problem>((all.loads.into_iter().find(|load| load.month == name), bill))
    };
    let (load, bill) = billed(&query)?;
    // What is stored all month is billed whole, so it is not scaled.
    let with_stored = with_what_is_stored(query.clone(), planned);
    let whole = if with_stored == query { bill.clone() } else { billed(&with_stored)?.1 };
    let charges = |(bill, whole): (Bill, Bill)| {
        let (of_sessions, all) = (bill.usage?, whole.usage?);
        let fees = whole.lines.iter().filter(|line| matches!(line.kind, LineKind::Fee | LineKind::AddOn));
        Some(Charges {
            usage: of_sessions.times(scale) + (all - of_sessions),
            fees: Usd::sum(fees.map(|line| line.amount)),
        })
    };
    let charges = bill.zip(whole).filter(|_| has_sizes(queries, trace)).and_then(charges);
    Ok(load.map_or_else(Metered::default, |load| Metered {
        sessions: load.sessions,
        hours: load.hours.0,
        peak: load.peak_concurrency,
        charges,
    }))
}

/// The query without what real sessions show for themselves: their number, length, turns and idle time.
fn of_sessions(largest: &Query, all: &[&Query], offering: &str) -> Query {
    let (mut query, none) = (largest.clone(), Workload::default());
    let is_gpu_shared = all.iter().all(|other| other.workload.gpu == largest.workload.gpu);
    let gpus = if is_gpu_shared { &largest.workload } else { &none };
    query.workload = Workload {
        sessions: None,
        duration: None,
        longest: None,
        always_on: None,
        concurrency: None,
        burst: Default::default(),
        resumes: None,
        paused: None,
        idle: None,
        retained: None,
        snapshots: None,
        volume: None,
        gpu: gpus.gpu.clone(),
        gpu_count: gpus.gpu_count,
        ..query.workload
    };
    (query.include, query.exclude) = (vec![offering.to_owned()], Vec::new());
    as_run_on(offering, query)
}

/// No trace shows these, so they are taken from the plan, as they have grown.
fn with_what_is_stored(mut query: Query, planned: &[&Volume]) -> Query {
    let add = |one: Bytes, other: Bytes| Bytes(one.0 + other.0);
    query.workload.retained = planned.iter().filter_map(|one| one.retained).reduce(u64::saturating_add);
    query.workload.snapshots = planned.iter().filter_map(|one| one.snapshots).reduce(add);
    query.workload.volume = planned.iter().filter_map(|one| one.volume).reduce(add);
    query
}

/// False if the workloads differ in a size that the trace does not give, since its price would be a guess.
fn has_sizes(queries: &[&Query], trace: &Trace) -> bool {
    let agree = |same: fn(&Workload, &Workload) -> bool| {
        queries.windows(2).all(|pair| same(&pair[0].workload, &pair[1].workload))
    };
    let any = |has: fn(&Session) -> bool| trace.sessions.iter().any(has);
    (agree(|one, other| one.vcpu == other.vcpu) || any(|one| one.micro_vcpus.is_some()))
        && (agree(|one, other| one.memory == other.memory) || any(|one| one.memory_bytes.is_some()))
        && (agree(|one, other| one.gpu == other.gpu) || any(|one| one.gpu_count.or(one.gpu).is_some()))
}

impl Charges {
    pub fn planned(month: &AccountMonth) -> Self {
        Self { usage: Usd::sum(month.usage.values().copied()), fees: month.fees }
    }

    /// The vendor's invoice on the terms of the planned month, with the fees of a larger plan if it takes one.
    pub fn invoice(self, terms: &AccountMonth, [off_usage, off_fees]: [Share; 2]) -> Usd {
        let usage = (self.usage - terms.allowances).times(Decimal::ONE - off_usage.0);
        let fees = self.fees.max(terms.fees).times(Decimal::ONE - off_fees.0);
        ((usage - terms.credit).max(Usd::ZERO) + fees).max(terms.minimum).to_cents()
    }
}
