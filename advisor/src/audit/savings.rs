//! Replays the month with one change after another, so that no dollar is counted twice.

use std::ops::Range;

use rust_decimal::{Decimal, dec, prelude::ToPrimitive};
use sanderling_catalog::{
    Key,
    document::Problem,
    units::{Seconds, Usd},
};

use super::{subject::WHOLE_MONTH, switches};
use crate::{
    answer::{Gap, Saving},
    demand::{Demand, Replayer},
    evaluate::evaluate,
    expand::Configuration,
    inputs::Inputs,
    trace::{Coverage, Given, Session, Trace},
    waste::{self, Waste},
    words::savings::{self as words, Found},
};

/// Less than this is not worth a line.
pub(super) const LEAST: Usd = Usd(dec!(0.01));

#[derive(Default)]
pub(super) struct Savings {
    /// In the order taken.
    pub taken: Vec<Saving>,
    pub gaps: Vec<Gap>,
    /// The bill before and after, at the prices that the savings are at.
    pub before: Usd,
    pub after: Option<Usd>,
    /// The name of the offering that a move is to.
    pub moves_to: Option<String>,
    pub sources: Vec<String>,
}

/// The month with the changes so far.
struct Mended<'a> {
    inputs: Inputs<'a>,
    configuration: Configuration<'a>,
    month: Range<i64>,
    trace: Trace,
    /// `None` until something is changed.
    demand: Option<Demand<'a>>,
    bill: Usd,
    by_use: Usd,
    taken: Vec<Saving>,
}

pub(super) fn find<'a>(
    inputs: Inputs<'a>,
    configuration: Configuration<'a>,
    trace: Trace,
) -> Result<Savings, Problem> {
    let workload = &inputs.query.workload;
    let [memory, cpu, idle, peak] = Coverage::of(&trace.sessions, |one| {
        let is_measured = |given: Given| given.get() > Some(0);
        [
            one.memory_bytes.is_some(),
            one.cpu_millis.is_some(),
            one.idle_millis.is_some(),
            is_measured(one.peak_memory_bytes),
        ]
    });
    let has_memory = memory.is_any() || workload.memory.is_some();
    let mut gaps = words::gaps(has_memory, cpu, idle.is_any() || workload.idle.is_some(), peak);

    let start = evaluate(inputs, configuration).cost;
    let (before, month) = (start.total_or_least(), inputs.demand.span());
    let (bill, by_use) = (before, start.by_use());
    let mut mended = Mended {
        inputs,
        configuration,
        month: month.clone(),
        trace,
        demand: None,
        bill,
        by_use,
        taken: Vec::new(),
    };

    let limit = configuration.fact(Key::MaxSession).least().map(|limit| Seconds(limit).millis());
    let Trace { sessions, templates, .. } = &mended.trace;
    let abandoned = waste::abandoned(sessions, &month, templates.as_ref(), limit, workload.gpu.is_some());
    // Without CPU time, the GPUs hide nothing more.
    let on_gpus = if cpu.is_any() { abandoned.on_gpus } else { 0 };
    gaps.splice(..0, words::unjudged(abandoned.unjudged, on_gpus));
    if let Some((waste, sign)) = abandoned.waste {
        mended.take(waste, &Found::Abandoned(sign))?;
    }
    if let Some(waste) = waste::idle_tails(&mended.trace.sessions, &month, workload.idle.is_some()) {
        mended.take(waste, &Found::Idle)?;
    }
    let usual = [workload.vcpu.map(|vcpu| vcpu.0 * dec!(1_000_000)), workload.memory.map(|memory| memory.0)];
    let usual = usual.map(|amount| amount.as_ref().and_then(Decimal::to_u64));
    if let Some((waste, resizes)) =
        waste::oversized(&mended.trace.sessions, &month, mended.trace.templates.as_ref(), usual)
    {
        mended.take(waste, &Found::Oversized(resizes))?;
    }

    let is_partial = inputs.demand.days() < WHOLE_MONTH;
    let whole = is_partial.then(|| mended.replayer(&mended.trace.sessions)).transpose()?;
    let whole = whole.map(|replayer| replayer.month_at_its_pace(&month));
    let Mended { demand, taken, .. } = mended;
    let mut found = Savings { taken, gaps, before, ..Savings::default() };
    let inputs = Inputs { demand: demand.as_ref().unwrap_or(inputs.demand), ..inputs };
    switches::add(&mut found, inputs, whole.as_ref(), configuration);
    found.taken.iter_mut().zip(1..).for_each(|(saving, step)| saving.step = step);
    Ok(found)
}

impl<'a> Mended<'a> {
    /// Keeps a change that lowers the metered use, even where a minimum or a credit leaves the bill as it is.
    fn take(&mut self, waste: Waste, found: &Found) -> Result<(), Problem> {
        let demand = self.replayer(&waste.mended)?.month(&self.month);
        let cost = evaluate(Inputs { demand: &demand, ..self.inputs }, self.configuration).cost;
        let (bill, by_use) = (cost.total_or_least(), cost.by_use());
        if self.by_use - by_use >= LEAST && bill <= self.bill {
            self.taken.push(words::waste(&self.trace, &waste, found, self.bill - bill, self.by_use - by_use));
            (self.bill, self.by_use, self.trace.sessions) = (bill, by_use, waste.mended);
            self.demand = Some(demand);
        }
        Ok(())
    }

    fn replayer<'s>(&self, sessions: &'s [Session]) -> Result<Replayer<'s, 'a>, Problem> {
        Replayer::new(&self.trace, sessions, self.inputs.query, self.inputs.knowledge)
    }
}
