//! Mistakes that no single value shows: impossible sizes, contradictions and names that nobody has.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{
    Catalog, Deployment, Dimension, Key, Place, PlaceReading, Value, closest,
    document::{Problem, same_key},
    same_spelling, suggestion,
    units::{Bytes, GIB, Memory, Number, Seconds},
};

use super::{
    Gpu, Idle, Query, Requirements, Workload,
    gpu::MODELS,
    same_word,
    terms::{ARCHITECTURES, CLOUDS, LANGUAGES, SYSTEMS},
};

pub(crate) const MOST_COUNTED: u64 = 10_000_000_000;
pub(crate) const MOST_ALWAYS_ON: u64 = MOST_COUNTED / 1000;
const LONGEST_LIST: usize = 200;
const TEN_YEARS: Seconds = Seconds(dec!(315360000));

fn fail(field: &str, message: impl Into<String>) -> Result<(), Problem> {
    Err(Problem::new(message).under(field))
}

impl Query {
    /// Replaces a short name, such as a vendor's, with the ids that it stands for.
    pub(super) fn name_offerings_in_full(&mut self, catalog: &Catalog) -> Result<(), Problem> {
        let is_short = |name: &String| catalog.offering(name).is_err();
        for names in [&mut self.include, &mut self.exclude] {
            // What is unknown stays, for `validate` to refuse.
            let in_full = |name: String| match is_short(&name).then(|| catalog.offerings_called(&name)) {
                Some(Ok(called)) => called.iter().map(|offering| offering.id.clone()).collect(),
                _ => vec![name],
            };
            if names.len() <= LONGEST_LIST {
                *names = std::mem::take(names).into_iter().flat_map(in_full).collect();
            }
        }
        if let Some(name) = self.incumbent.as_mut().filter(|name| is_short(name)) {
            let called =
                catalog.offering_called(name).map_err(|cause| Problem::new(cause).under("incumbent"))?;
            name.clone_from(&called.id);
        }
        Ok(())
    }

    pub fn validate(&self, catalog: &Catalog) -> Result<(), Problem> {
        self.workload.validate(catalog).map_err(|problem| problem.under("workload"))?;
        self.require.validate(catalog).map_err(|problem| problem.under("require"))?;
        self.prefer.validate(catalog).map_err(|problem| problem.under("prefer"))?;
        for (field, ids) in
            [("incumbent", self.incumbent.as_slice()), ("include", &self.include), ("exclude", &self.exclude)]
        {
            let most = LONGEST_LIST.max(catalog.offerings.len());
            if ids.len() > most {
                return fail(field, format!("a list can hold at most {most} items"));
            }
            ids.iter()
                .try_for_each(|id| catalog.offering(id).map(drop).or_else(|message| fail(field, message)))?;
        }
        if self.evidence.vendor_claims && self.evidence.measured_only {
            return fail(
                "evidence.vendor_claims",
                "vendors' claims cannot count when only measurements do; choose one",
            );
        }
        if self.prefer.deployment.is_some() && self.require.deployment.is_some() {
            return fail("prefer.deployment", "a deployment is already required; keep one of the two");
        }
        if self.prefer.non_commercial {
            return fail(
                "prefer.non_commercial",
                "this admits more plans, so it cannot be a preference; write `non_commercial: true`",
            );
        }
        if self.risk.accept.len() > LONGEST_LIST {
            return fail("risk.accept", format!("a list can hold at most {LONGEST_LIST} items"));
        }
        self.validate_incumbent_plan(catalog)?;
        self.validate_weights()
    }

    fn validate_incumbent_plan(&self, catalog: &Catalog) -> Result<(), Problem> {
        let Some(plan) = &self.incumbent_plan else { return Ok(()) };
        let Some(offering) = self.incumbent.as_ref().and_then(|id| catalog.offering(id).ok()) else {
            return fail("incumbent_plan", "name the incumbent too");
        };
        if self.incumbent_plan_of(offering).is_some() {
            return Ok(());
        }
        let plans = Vec::from_iter(offering.parts_of(Dimension::Plan).map(|plan| &plan.id));
        fail(
            "incumbent_plan",
            format!("{} has no plan `{plan}`; {}", offering.name, suggestion(plan, &plans)),
        )
    }

    fn validate_weights(&self) -> Result<(), Problem> {
        let preferred = self.prefer.stated();
        let known: Vec<&str> = ["cost", "start", "resume", "exec"].into_iter().chain(preferred).collect();
        for (name, weight) in &self.weights {
            let field = format!("weights.{name}");
            if !known.iter().any(|known| same_key(known, name)) {
                let hint = suggestion(name, &known);
                return fail(
                    &field,
                    format!("`{name}` is not cost, a time or one of your preferences; {hint}"),
                );
            }
            if weight.0 > Decimal::ONE_THOUSAND {
                return fail(&field, "a weight can be at most 1,000");
            }
        }
        if !self.weights.is_empty() && self.weights.values().all(|weight| weight.0.is_zero()) {
            return fail("weights", "at least one weight must be above zero");
        }
        Ok(())
    }
}

/// Refuses zero where it makes no sense, and sizes that no sandbox has.
fn within<T: PartialOrd + Default + std::fmt::Display>(
    field: &str,
    value: Option<T>,
    may_be_zero: bool,
    most: T,
) -> Result<(), Problem> {
    match value {
        Some(value) if value > most => {
            fail(field, format!("{value} is more than the most supported, {most}"))
        }
        Some(value) if !may_be_zero && value == T::default() => fail(field, "this must be more than zero"),
        _ => Ok(()),
    }
}

impl Workload {
    fn validate(&self, catalog: &Catalog) -> Result<(), Problem> {
        let (most_memory, most_bytes) = (Memory(GIB * dec!(65536)), Bytes(GIB * dec!(1048576)));
        within("sessions", self.sessions, true, MOST_COUNTED)?;
        within("always_on", self.always_on, true, MOST_ALWAYS_ON)?;
        within("retained", self.retained, true, MOST_COUNTED)?;
        within("calls", self.calls, true, MOST_COUNTED / 1000)?;
        within("resumes", self.resumes, true, 100_000)?;
        within("concurrency", self.concurrency, false, MOST_COUNTED)?;
        within("burst.size", self.burst.size, false, MOST_COUNTED)?;
        within("gpu_count", self.gpu_count, false, 1024)?;
        within("host.gpus", self.host.gpus, false, 1024)?;
        for (field, vcpu) in [("vcpu", self.vcpu), ("host.vcpu", self.host.vcpu)] {
            within(field, vcpu, false, Number(dec!(4096)))?;
            if vcpu.is_some_and(|vcpu| vcpu.0 < dec!(0.001)) {
                return fail(field, "this must be at least 0.001");
            }
        }
        for (field, memory) in
            [("memory", self.memory), ("memory_used", self.memory_used), ("host.memory", self.host.memory)]
        {
            within(field, memory, false, most_memory)?;
            if let Some(tiny) = memory.filter(|memory| memory.0 < dec!(1048576)) {
                return fail(field, format!("{tiny} is less than any sandbox has; was MiB or GiB meant?"));
            }
        }
        for (field, size) in [
            ("disk", self.disk),
            ("disk_used", self.disk_used),
            ("snapshots", self.snapshots),
            ("volume", self.volume),
            ("egress", self.egress),
        ] {
            within(field, size, true, most_bytes)?;
        }
        for (field, time) in
            [("duration", self.duration), ("longest", self.longest), ("burst.within", self.burst.within)]
        {
            within(field, time, false, TEN_YEARS)?;
        }
        within("kept", self.kept, true, TEN_YEARS)?;
        within("paused", self.paused, true, TEN_YEARS)?;
        within(
            "idle",
            self.idle.and_then(|idle| if let Idle::For(time) = idle { Some(time) } else { None }),
            true,
            TEN_YEARS,
        )?;
        self.validate_pairs()?;
        self.validate_names(catalog)
    }

    fn validate_pairs(&self) -> Result<(), Problem> {
        fn exceeds<T: PartialOrd>(part: Option<T>, whole: Option<T>) -> bool {
            part.zip(whole).is_some_and(|(part, whole)| part > whole)
        }
        let contradictions = [
            (exceeds(self.duration, self.longest), "longest", "this is shorter than the length of a session"),
            (exceeds(self.memory_used, self.memory), "memory_used", "this is more than the sandbox's memory"),
            (exceeds(self.disk_used, self.disk), "disk_used", "this is more than the sandbox's disk"),
            (
                self.burst.within.is_some() && self.burst.size.is_none(),
                "burst",
                "the number of sandboxes is missing; write `burst: 1000/30s`",
            ),
            (
                self.resumes > Some(0) && self.paused.is_none(),
                "resumes",
                "the time between a session's turns is missing; write `paused: 2h`",
            ),
            (
                self.resumes.unwrap_or(0) == 0 && self.paused.is_some_and(|time| !time.0.is_zero()),
                "paused",
                "this is the time between a session's turns; write `resumes: 3`, or `kept: 7d` for time after its last",
            ),
            (
                self.job.is_some() && exceeds(self.cpu_busy, self.job_share),
                "job_share",
                "this is less than the share of the CPU in use",
            ),
            (
                self.job_share.is_some() && self.job.is_none(),
                "job_share",
                "the job is missing; write `job: NAME`",
            ),
            (
                self.job_reference.is_some() && self.job.is_none(),
                "job_reference",
                "the job is missing; write `job: NAME`",
            ),
            (
                self.gpu_count.is_some() && self.gpu.is_none(),
                "gpu_count",
                "the model is missing; write `gpu: H100` or `gpu: any`",
            ),
        ];
        contradictions
            .into_iter()
            .find(|&(holds, ..)| holds)
            .map_or(Ok(()), |(_, field, message)| fail(field, message))
    }

    fn validate_names(&self, catalog: &Catalog) -> Result<(), Problem> {
        self.gpu.iter().try_for_each(|gpu| known_gpu(gpu, catalog))?;
        if self.add_ons.len() > LONGEST_LIST {
            return fail("add_ons", format!("a list can hold at most {LONGEST_LIST} items"));
        }
        self.add_ons
            .iter()
            .try_for_each(|id| known_word("add_ons", id, "add-on", &part_ids(catalog, Dimension::AddOn)))
    }
}

impl Requirements {
    fn validate(&self, catalog: &Catalog) -> Result<(), Problem> {
        let lists = [
            ("class", self.class.len()),
            ("compliance", self.compliance.len()),
            ("features", self.features.len()),
            ("residency", self.residency.len()),
            ("sdk", self.sdk.len()),
            ("language", self.language.len()),
        ];
        if let Some((field, _)) = lists.into_iter().find(|&(_, length)| length > LONGEST_LIST) {
            return fail(field, format!("a list can hold at most {LONGEST_LIST} items"));
        }
        if self.cloud.is_some() && self.deployment == Some(Deployment::Managed) {
            return fail(
                "cloud",
                "only sandboxes in your own cloud have a choice of cloud; write `deployment: byoc` or `self-hosted`",
            );
        }
        self.region.iter().try_for_each(|region| known_region(region, catalog))?;
        for (field, id, dimension) in
            [("plan", &self.plan, Dimension::Plan), ("runtime", &self.runtime, Dimension::Runtime)]
        {
            id.iter().try_for_each(|id| known_word(field, id, field, &part_ids(catalog, dimension)))?;
        }
        let words: [(&str, &[String], Key, &[&str]); 7] = [
            ("cloud", self.cloud.as_slice(), Key::ByocClouds, &[CLOUDS, &["oracle"]].concat()),
            ("os", self.os.as_slice(), Key::Os, SYSTEMS),
            ("arch", self.arch.as_slice(), Key::Arch, ARCHITECTURES),
            ("sdk", &self.sdk, Key::Sdks, LANGUAGES),
            ("language", &self.language, Key::Languages, LANGUAGES),
            ("api", self.api.as_slice(), Key::Apis, &[]),
            ("platform", self.platform.as_slice(), Key::Platform, CLOUDS),
        ];
        for (field, asked, key, usual) in words.into_iter().filter(|(_, asked, ..)| !asked.is_empty()) {
            let mut known = usual.to_vec();
            for claim in catalog.offerings.iter().flat_map(|offering| offering.fact(key).claims()) {
                if let Value::Words(words) = &claim.value {
                    known.extend(words.iter().map(String::as_str));
                }
            }
            let what = match key {
                Key::Os => "operating system",
                Key::Arch => "architecture",
                Key::Sdks => "language",
                Key::Apis => "API",
                _ => field,
            };
            asked.iter().try_for_each(|word| known_word(field, word, what, &known))?;
        }
        Ok(())
    }
}

fn part_ids(catalog: &Catalog, dimension: Dimension) -> Vec<&str> {
    let parts = catalog.offerings.iter().flat_map(|offering| offering.parts_of(dimension));
    parts.map(|part| part.id.as_str()).collect()
}

fn known_word(field: &str, typed: &str, what: &str, known: &[&str]) -> Result<(), Problem> {
    if known.iter().any(|word| same_word(word, typed)) {
        return Ok(());
    }
    fail(field, format!("`{typed}` is not a known {what}; {}", suggestion(typed, known)))
}

pub(crate) fn known_gpu(typed: &str, catalog: &Catalog) -> Result<(), Problem> {
    let (gpu, listed) = (Gpu::new(typed), part_ids(catalog, Dimension::Gpu));
    let mut models: Vec<&str> = MODELS.iter().map(|&(model, _)| model).collect();
    if gpu.is_any() || models.iter().chain(&listed).any(|model| gpu.is_model(model)) {
        return Ok(());
    }
    let is_new = |id: &&str| MODELS.iter().all(|(model, _)| !Gpu::new(id).is_model(model));
    models.extend(listed.into_iter().filter(is_new));
    let hint = closest(typed, &models).unwrap_or_else(|| "name a model such as H100 or L4, or `any`".into());
    fail("gpu", format!("`{typed}` is not a known GPU; {hint}"))
}

fn known_region(typed: &str, catalog: &Catalog) -> Result<(), Problem> {
    let is_a_vendors = || part_ids(catalog, Dimension::Region).iter().any(|id| same_spelling(id, typed));
    if PlaceReading::of(typed).is_some() || is_a_vendors() {
        return Ok(());
    }
    // Regions' ids are not suggested, since two that differ by a letter can be an ocean apart.
    let hint = closest(typed, &Vec::from_iter(Place::names())).unwrap_or_else(|| {
        "name an area, a country, a city or a cloud's region, such as EU, Germany, Frankfurt or us-east-1"
            .into()
    });
    fail("region", format!("`{typed}` is not a known place or region; {hint}"))
}
