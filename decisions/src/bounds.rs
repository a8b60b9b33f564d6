//! What a frozen trace may hold. Anyone can have written a record, so this is checked each time one is replayed.

use std::ops::{Range, RangeInclusive};

use sanderling_advisor::{Given, Session, Trace};
use sanderling_catalog::{document::Problem, units::grouped};

pub const MOST_SESSIONS: usize = 300_000;
/// Of a request, in which a record is sent to be verified.
const LARGEST_FILE_MIB: usize = 4;
/// Of the packed columns. The rest of a record usually fits in what that leaves of a request.
const MOST_PACKED_MIB: usize = 3;
/// Each has its own bills.
const MOST_MONTHS: i32 = 132;
/// A session is split at the end of each month that it outlasts.
const MOST_MONTH_ENDS: usize = 2 * MOST_SESSIONS;
/// Of GPU models, of regions, and of reasons for leaving sessions out.
const MOST_NAMES: usize = 256;
pub const LONGEST_NAME: usize = 256;

// Far above anything real, and low enough that no bill overflows.
const YEARS_2000_TO_2099: Range<i64> = 946_684_800_000..4_102_444_800_000;
const MINUTE: u64 = 60_000;
const MOST_GPUS: u16 = 4096;
const MOST_EGRESS: u64 = 1 << 50;

const SHORTEN: &str = "give a shorter period";

pub fn check_count(sessions: usize) -> Result<(), Problem> {
    match sessions {
        0 => Err(Problem::new("it holds no sessions")),
        1..=MOST_SESSIONS => Ok(()),
        _ => Err(Problem::new(format!(
            "a decision can freeze at most {} sessions, and this has {}; {SHORTEN}",
            grouped(MOST_SESSIONS),
            grouped(sessions)
        ))),
    }
}

pub fn check_packed(bytes: usize, sessions: usize) -> Result<(), Problem> {
    let most = MOST_PACKED_MIB << 20;
    if bytes > most {
        let fitting = (sessions as u64 * most as u64 / bytes as u64) / 1000 * 1000;
        return Err(Problem::new(format!(
            "a decision's sessions can pack to at most {MOST_PACKED_MIB} MiB, which is about {} like these; {SHORTEN}",
            grouped(fitting)
        )));
    }
    Ok(())
}

/// `packed` of the file's bytes are sessions. If the rest is too large by itself, fewer sessions would not help.
pub fn check_file(bytes: usize, packed: usize) -> Result<(), Problem> {
    let most = LARGEST_FILE_MIB << 20;
    if bytes > most && bytes - packed < most {
        let percent = ((bytes - most) * 100).div_ceil(packed);
        return Err(Problem::new(format!(
            "with these sessions the record would be over {LARGEST_FILE_MIB} MiB; {SHORTEN}, by at least {percent}%"
        )));
    }
    Ok(())
}

/// Refuses impossible values, and a trace that would take too long to bill.
pub fn check(trace: &Trace) -> Result<(), Problem> {
    for (names, what) in [(&trace.gpus, "GPU models"), (&trace.regions, "regions")] {
        if names.len() > MOST_NAMES || names.iter().any(|name| name.len() > LONGEST_NAME) {
            let why = format!("it can name at most {MOST_NAMES} {what}, of {LONGEST_NAME} bytes each");
            return Err(Problem::new(why));
        }
    }
    let left_out = &trace.notes.left_out;
    if left_out.len() > MOST_NAMES || left_out.iter().any(|some| some.count > u32::MAX.into()) {
        return Err(Problem::new("it counts too many sessions as left out"));
    }
    let (mut first, mut last, mut month_ends) = (i32::MAX, 0, 0usize);
    for (session, number) in trace.sessions.iter().zip(1usize..) {
        if let Some(fault) = fault_of(session, trace) {
            return Err(Problem::new(format!("session {number} {fault}")));
        }
        let (from, to) = session.months().into_inner();
        (first, last, month_ends) = (first.min(from), last.max(to), month_ends + to.abs_diff(from) as usize);
    }
    if last - first >= MOST_MONTHS {
        return Err(Problem::new(format!("it spans more than {MOST_MONTHS} calendar months; {SHORTEN}")));
    }
    if month_ends > MOST_MONTH_ENDS {
        let most = grouped(MOST_MONTH_ENDS);
        return Err(Problem::new(format!("more than {most} month ends fall inside its sessions; {SHORTEN}")));
    }
    Ok(())
}

fn fault_of(session: &Session, trace: &Trace) -> Option<&'static str> {
    // No `..`, so that a new field does not compile until it is bounded.
    let Session {
        start,
        millis,
        idle_millis,
        kept_millis,
        cpu_millis,
        micro_vcpus,
        memory_bytes,
        peak_memory_bytes,
        disk_bytes,
        egress_bytes,
        gpu_count,
        gpu,
        region,
        resumes: _,
        timed_out: _,
        place: _,
    } = *session;
    let within =
        |value: Given, range: RangeInclusive<u64>| value.get().is_none_or(|value| range.contains(&value));
    let is_listed =
        |position: Option<u16>, names: &[String]| position.is_none_or(|at| usize::from(at) < names.len());
    let rules = [
        (YEARS_2000_TO_2099.contains(&start), "does not start in the years 2000 to 2099"),
        (millis <= Session::LONGEST_MILLIS, "lasts more than 10 years"),
        (within(idle_millis, 0..=millis), "is idle for longer than it runs"),
        (within(kept_millis, 0..=Session::LONGEST_MILLIS), "is paused for more than 10 years"),
        (
            within(cpu_millis, 0..=millis.saturating_add(MINUTE).saturating_mul(Session::MOST_VCPUS)),
            "uses more CPU time than 4,096 vCPUs give",
        ),
        (
            within(micro_vcpus, 1_000..=Session::MOST_VCPUS * 1_000_000),
            "does not have from 0.001 to 4,096 vCPUs",
        ),
        (within(memory_bytes, 1 << 20..=Session::MOST_BYTES), "does not have from 1 MiB to 64 TiB of memory"),
        (within(peak_memory_bytes, 0..=Session::MOST_BYTES), "uses more than 64 TiB of memory"),
        (within(disk_bytes, 0..=Session::MOST_BYTES), "has more than 64 TiB of disk"),
        (within(egress_bytes, 0..=MOST_EGRESS), "sends more than 1 PiB"),
        (gpu_count.is_none_or(|count| count <= MOST_GPUS), "has more than 4,096 GPUs"),
        (is_listed(gpu, &trace.gpus), "has a GPU model that is not listed"),
        (is_listed(region, &trace.regions), "has a region that is not listed"),
    ];
    rules.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
}
