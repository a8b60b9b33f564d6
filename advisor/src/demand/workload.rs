//! Turns a stated workload into a month of work.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::units::Seconds;

use super::{
    Assumed, Basis, Defaults, Demand, Group, Known, ORDINARY_PEAK, Peak, Run, Runs, UsualSize, fixed_idle,
    whole,
};
use crate::{
    library::Knowledge,
    query::{Query, Workload},
    speed::{Scale, WorkSize},
};

/// The hours of the longest month, so that 10 sandboxes of 744 hours are 10 at once.
const LONGEST_MONTH: Decimal = dec!(2678400);

impl<'a> Demand<'a> {
    /// The query's own workload.
    pub fn of(query: &'a Query, knowledge: Knowledge<'a>) -> Self {
        let workload = &query.workload;
        let stated = WorkSize { vcpu: workload.vcpu.map(|vcpu| vcpu.0), memory: workload.memory };
        let basis = Basis::of(query, knowledge, stated);
        let demand = Self::from_workload(workload, basis.usual_size);
        let speeds = basis.into_speeds(|timed_at| demand.has_only(|size| timed_at.suits(size)));
        demand.with_speeds(speeds)
    }

    /// At one speed, whatever job it names.
    pub fn from_workload(workload: &'a Workload, usual: UsualSize) -> Self {
        let mut defaults = Defaults::default();
        let always_on = workload.always_on.unwrap_or(0);
        let (usual_sessions, usual_duration) =
            if workload.gpu.is_some() { (1_000, dec!(3600)) } else { (10_000, dec!(300)) };
        let sessions =
            defaults.or(workload.sessions, if always_on > 0 { 0 } else { usual_sessions }, Assumed::Sessions);
        let usual_duration = Seconds(usual_duration).min(workload.longest.unwrap_or(Seconds::MONTH));
        let duration = if sessions > 0 {
            defaults.or(workload.duration, usual_duration, Assumed::Duration)
        } else {
            usual_duration
        };
        let (vcpu, memory, cpu_busy) =
            (defaults.vcpu(workload, usual), defaults.memory(workload, usual), defaults.cpu_busy(workload));

        let resumes = workload.resumes.unwrap_or(0);
        let pause = workload.paused.filter(|_| resumes > 0).unwrap_or_default().millis() / resumes.max(1);
        let idle = fixed_idle(workload);
        let between_turns = idle.min(Seconds::from_millis(pause)).0 * Decimal::from(resumes);
        let sandboxes = peak(workload, sessions, duration.0 + between_turns + idle.0, &mut defaults);
        let gpus = workload.gpus();
        let group = |runs| Group { vcpu, memory, disk: workload.disk, gpus, placement: 0, runs };
        let mut groups = vec![group(turns(sessions, duration, resumes, pause))];
        groups.extend((always_on > 0).then(|| group(turns(always_on, Seconds::MONTH, 0, 0))));
        let longest_turn = workload.longest.unwrap_or(duration).0 / Decimal::from(resumes + 1);
        let count = Decimal::from(sandboxes);
        Self {
            workload,
            month: None,
            groups,
            placements: Vec::new(),
            peak: Peak { sandboxes, vcpu: count * vcpu, memory: count * memory.0, gpus: count * gpus },
            longest: if always_on > 0 { Seconds::MONTH } else { Seconds(longest_turn.round_dp(3)) },
            longest_pause: Seconds::from_millis(pause),
            cpu_busy,
            known: Known {
                idle: workload.idle,
                has_own_idle: false,
                has_egress: workload.egress.is_some(),
                has_memory_used: workload.memory_used.is_some(),
                has_peak_memory: false,
                is_kept: workload.is_kept(),
            },
            replay: None,
            calendar_months: Vec::new(),
            assumed: defaults.finish(workload, workload.is_kept()),
            speeds: None,
            scale: Scale::NONE,
            stretched: Vec::new(),
        }
    }
}

/// The turns of so many sessions, which share the work evenly and have `pause` milliseconds between them.
fn turns(sessions: u64, work: Seconds, resumes: u64, pause: u64) -> Runs {
    let (work, each) = (work.millis(), work.millis() / (resumes + 1));
    if resumes == 0 {
        return Runs::repeated([(Run::of(work), sessions)]);
    }
    let first = Run { kept: pause.into(), ..Run::of(work - each * resumes) };
    let last = Run { resumes: true, ..Run::of(each) };
    let middle = Run { kept: pause.into(), ..last.clone() };
    Runs::repeated([(first, sessions), (middle, sessions * (resumes - 1)), (last, sessions)])
}

fn peak(workload: &Workload, sessions: u64, running: Decimal, defaults: &mut Defaults) -> u64 {
    let always_on = workload.always_on.unwrap_or(0);
    let average = |month: Decimal| Decimal::from(sessions) * running / month;
    let least = whole(average(LONGEST_MONTH)).min(sessions) + always_on;
    match workload.concurrency {
        Some(stated) if stated >= least => stated,
        Some(stated) => {
            defaults.0.push(Assumed::MoreConcurrency { stated, least });
            least
        }
        None => {
            // Busy hours are taken to run at twice the average. A small number also varies by chance, like a
            // Poisson count, so it gets three standard deviations more.
            let busy = average(Seconds::MONTH.0) * Decimal::TWO;
            let by_chance = (busy.as_f64() + 3.0 * busy.as_f64().sqrt()).ceil() as u64;
            let usual = whole(busy).max(by_chance.min(ORDINARY_PEAK)).min(sessions);
            defaults.or(None, usual.max(workload.burst.size.unwrap_or(0)) + always_on, Assumed::Concurrency)
        }
    }
}
