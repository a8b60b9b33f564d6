//! Replaces a column of a trace with the value of a flag: see `docs/bills.md`.

use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_catalog::{
    Class,
    document::{Problem, same_key},
    list,
    units::{Seconds, grouped},
};

use crate::{
    demand::usual_size,
    query::{Gpu, Query, parameter},
    trace::{Coverage, Given, Session, Trace},
};

/// A session is split at the end of each month that it outlasts, and every part is kept.
const MOST_MONTHS_ADDED: u128 = 250_000;

type Column = fn(&mut Session) -> &mut Given;

fn text(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "none".to_owned(), |value| value.to_string())
}

impl Trace {
    /// `flags` names the parameters that the user gave beside the trace, as opposed to in a file or a preset.
    pub fn apply_flags(&mut self, query: &Query, flags: &[&str]) -> Result<(), Problem> {
        let is_given = |key: &str| {
            let paths = flags.iter().filter_map(|flag| parameter(flag)).map(|known| &known.path);
            paths.filter_map(|path| path.strip_prefix("workload.")).any(|given| same_key(given, key))
        };
        let (workload, running_before) = (&query.workload, self.running_millis());
        if let Some(duration) = workload.duration.filter(|_| is_given("duration")) {
            let usual_vcpus = workload.vcpu.map_or(usual_size(Class::Sandbox).0, |vcpu| vcpu.0);
            self.replace_work(duration.millis(), usual_vcpus);
            self.notes.what_ifs.push(format!("{duration} of work in every session"));
        }
        if is_given("idle") {
            self.replace_idle(&text(workload.idle));
        }
        let columns: [(&str, &str, Column, String); 6] = [
            ("cpu_busy", "CPU use", |one| &mut one.cpu_millis, text(workload.cpu_busy)),
            ("vcpu", "vCPU count", |one| &mut one.micro_vcpus, text(workload.vcpu) + " vCPU"),
            ("memory_used", "peak memory", |one| &mut one.peak_memory_bytes, text(workload.memory_used)),
            ("memory", "memory", |one| &mut one.memory_bytes, text(workload.memory)),
            ("disk", "disk", |one| &mut one.disk_bytes, text(workload.disk)),
            ("egress", "egress", |one| &mut one.egress_bytes, text(workload.egress)),
        ];
        for (key, name, column, value) in columns.into_iter().filter(|(key, ..)| is_given(key)) {
            match (self.replace(column, name, &value), key) {
                (true, "vcpu") => workload.vcpu.into_iter().for_each(|vcpu| self.slow_down_to(vcpu.0)),
                (true, "memory") => {
                    workload.memory.into_iter().for_each(|memory| self.cap_peaks_at(memory.0))
                }
                _ => {}
            }
        }
        if is_given("gpu") || is_given("gpu_count") {
            self.replace_gpus(query, is_given("gpu"), is_given("gpu_count"));
        }
        if self.running_millis() > running_before { self.check_growth(running_before) } else { Ok(()) }
    }

    fn running_millis(&self) -> u128 {
        self.sessions.iter().map(|session| u128::from(session.millis)).sum()
    }

    /// A trace's size is bounded as it is read, which says nothing of sessions that a flag has made longer.
    fn check_growth(&self, running_before: u128) -> Result<(), Problem> {
        let excess = if self.sessions.iter().any(|session| session.millis > Session::LONGEST_MILLIS) {
            "a session would last more than 10 years".to_owned()
        } else if (self.running_millis() - running_before) / u128::from(Seconds::MONTH.millis())
            > MOST_MONTHS_ADDED
        {
            format!("the sessions would run more than {} months longer in all", grouped(MOST_MONTHS_ADDED))
        } else {
            return Ok(());
        };
        Err(Problem::new(format!("with {}, {excess}", list(&self.notes.what_ifs, "and"))))
    }

    fn remark(&mut self, text: String) {
        self.notes.remarks.push(text);
    }

    /// Empties a column that has no blanks, so that the workload's value applies, and tells whether it did.
    fn replace(&mut self, column: Column, name: &str, value: &str) -> bool {
        let [coverage] = Coverage::of(&self.sessions, |session| [column(&mut { *session }).is_some()]);
        if coverage.is_whole() {
            self.sessions.iter_mut().for_each(|session| *column(session) = Given::NONE);
            self.notes.what_ifs.push(format!("{value} in place of the trace's {name}"));
        } else if coverage.is_any() {
            let blanks = grouped(coverage.blank);
            self.remark(format!(
                "The trace's {name} is blank in {blanks} of its sessions, and only those take {value}."
            ));
        }
        coverage.is_whole()
    }

    fn replace_idle(&mut self, idle: &str) {
        if self.sessions.iter().any(|session| session.idle_millis.is_some()) {
            for session in &mut self.sessions {
                *session = Session { idle_millis: Given::NONE, ..session.ended_after(session.work_millis()) };
            }
            self.notes.what_ifs.push(format!("{idle} in place of the trace's idle time"));
        }
    }

    /// CPU time follows the work, as far as the vCPUs go: some of it may have been used while idle.
    fn replace_work(&mut self, work: u64, usual_vcpus: Decimal) {
        let usual_most = (usual_vcpus * Decimal::from(work)).to_u128().unwrap_or(u128::MAX);
        for session in self.sessions.iter_mut().filter(|session| session.ran()) {
            let was = session.work_millis();
            if let Some(cpu) = session.cpu_millis.get() {
                let as_used_over =
                    |millis: u64| u128::from(cpu) * u128::from(work) / u128::from(millis.max(1));
                let most = match session.micro_vcpus.get() {
                    Some(micro_vcpus) => u128::from(micro_vcpus) * u128::from(work) / 1_000_000,
                    None => usual_most.max(as_used_over(session.millis.max(1_000))),
                };
                session.cpu_millis = u64::try_from(as_used_over(was).min(most)).ok().into();
            }
            session.millis = session.millis - was + work;
        }
    }

    /// Fewer vCPUs cannot give more CPU time than they have.
    fn slow_down_to(&mut self, vcpu: Decimal) {
        let (mut slowed, vcpu) = (0, vcpu.as_f64());
        for session in &mut self.sessions {
            let least = (session.cpu_millis.get().unwrap_or(0) as f64 / vcpu) as u64;
            let longer = least.saturating_sub(session.work_millis());
            session.millis = session.millis.saturating_add(longer);
            slowed += u64::from(longer > 0);
        }
        if slowed > 0 {
            let slowed = grouped(slowed);
            self.remark(format!(
                "That is too little CPU for {slowed} of the sessions, which are billed as running longer."
            ));
        }
    }

    fn cap_peaks_at(&mut self, memory: Decimal) {
        let (mut too_small, memory) = (0, memory.to_u64().unwrap_or(u64::MAX));
        for session in self.sessions.iter_mut().filter(|one| one.peak_memory_bytes.get() > Some(memory)) {
            (session.peak_memory_bytes, too_small) = (memory.into(), too_small + 1);
        }
        if too_small > 0 {
            let too_small = grouped(too_small);
            self.remark(format!(
                "That is less memory than {too_small} of the sessions used, so they may fail."
            ));
        }
    }

    /// A model goes to the sessions that have a GPU, or to all of them if none has.
    fn replace_gpus(&mut self, query: &Query, has_model: bool, has_count: bool) {
        let has_gpu = |session: &Session| session.gpu_count.map_or(session.gpu.is_some(), |count| count > 0);
        let is_for_all = query.workload.gpu.is_none() || !self.sessions.iter().any(has_gpu);
        let asked = query.workload.gpu.as_deref().map(Gpu::new);
        let is_other = Vec::from_iter(self.gpus.iter().map(|model| Some(Gpu::new(model)) != asked));
        let mut is_changed = false;
        for session in self.sessions.iter_mut().filter(|session| is_for_all || has_gpu(session)) {
            let before = (session.gpu, session.gpu_count);
            session.gpu = session.gpu.filter(|_| !has_model);
            session.gpu_count = match query.workload.gpus().to_u16() {
                _ if is_for_all => None,
                stated if has_count => stated,
                _ => session.gpu_count.or(Some(1)),
            };
            is_changed |= if is_for_all {
                before != (session.gpu, session.gpu_count)
            } else {
                // A model alone is one GPU.
                (has_model && before.0.is_some_and(|model| is_other[usize::from(model)]))
                    || before.1.or(Some(1)) != session.gpu_count
            };
        }
        if has_model {
            self.gpus.clear();
            self.sessions.iter_mut().for_each(|session| session.gpu = None);
        }
        if is_changed {
            let model = query.workload.gpu.as_deref().unwrap_or("no GPU");
            let count = if has_count { format!("{} × ", query.workload.gpus()) } else { String::new() };
            self.notes.what_ifs.push(format!("{count}{model} in place of the trace's GPUs"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn what_ifs(models: &[&str], flags: &[&str], count: Option<u64>) -> Vec<String> {
        let with = |model| Session { millis: 1, gpu: Some(model), ..Session::default() };
        let sessions = Vec::from_iter((0..models.len() as u16).map(with));
        let mut trace =
            Trace { gpus: models.iter().map(|&model| model.to_owned()).collect(), ..sessions.into() };
        let mut query = Query::default();
        (query.workload.gpu, query.workload.gpu_count) = (Some("H100".to_owned()), count);
        trace.apply_flags(&query, flags).unwrap();
        trace.notes.what_ifs
    }

    #[test]
    fn the_gpu_that_a_trace_already_has_is_no_what_if() {
        assert_eq!(what_ifs(&["H100", "NVIDIA h100"], &["gpu"], None), [""; 0]);
        assert_eq!(what_ifs(&["H100"], &["gpu", "gpu-count"], Some(1)), [""; 0]);
        assert_eq!(what_ifs(&["H100", "A100"], &["gpu"], None), ["H100 in place of the trace's GPUs"]);
        assert_eq!(what_ifs(&["H100"], &["gpu-count"], Some(2)), ["2 × H100 in place of the trace's GPUs"]);
    }
}
