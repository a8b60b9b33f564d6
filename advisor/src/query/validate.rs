//! Mistakes that no single value shows: impossible sizes, contradictions and names that nobody has.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{
    Catalog, Deployment, Dimension, Key, Place, Value,
    document::{Problem, same_key},
    fold, suggestion,
    units::{Bytes, GIB, Memory, Number, Seconds},
};

use super::{Gpu, Idle, Query, Requirements, Workload, same_word};

/// Models that are real, so that asking for one that nobody lists is a question and not a typo.
const REAL_GPUS: [&str; 22] = [
    "h100", "h200", "h20", "gh200", "b100", "b200", "b300", "gb200", "gb300", "a100", "a10", "a10g", "a40",
    "a6000", "l4", "l40", "l40s", "t4", "v100", "mi300x", "rtx-3090", "rtx-4090",
];
const REAL_LANGUAGES: [&str; 16] = [
    "python",
    "typescript",
    "go",
    "rust",
    "java",
    "kotlin",
    "ruby",
    "php",
    "csharp",
    "c",
    "c++",
    "swift",
    "elixir",
    "r",
    "julia",
    "bash",
];
const MOST_COUNTED: u64 = 10_000_000_000;
const LONGEST_LIST: usize = 200;
const TEN_YEARS: Seconds = Seconds(dec!(315360000));

fn fail(field: &str, message: impl Into<String>) -> Result<(), Problem> {
    Err(Problem::new(message).under(field))
}

impl Query {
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
            return fail("evidence.vendor_claims", "this contradicts `measured_only`; choose one");
        }
        if self.prefer.deployment.is_some() && self.require.deployment.is_some() {
            return fail("prefer.deployment", "a deployment is already required; keep one of the two");
        }
        if self.prefer.non_commercial {
            return fail("prefer.non_commercial", "this admits plans, so it belongs under `require`");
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
                    format!("`{name}` is neither a criterion nor a key under `prefer`; {hint}"),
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
        within("always_on", self.always_on, true, MOST_COUNTED / 1000)?;
        within("retained", self.retained, true, MOST_COUNTED)?;
        within("calls", self.calls, true, MOST_COUNTED / 1000)?;
        within("concurrency", self.concurrency, false, MOST_COUNTED)?;
        within("burst.size", self.burst.size, false, MOST_COUNTED)?;
        within("gpu_count", self.gpu_count, false, 1024)?;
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
            (exceeds(self.duration, self.longest), "longest", "this is shorter than the typical `duration`"),
            (exceeds(self.memory_used, self.memory), "memory_used", "this is more than `memory`"),
            (exceeds(self.disk_used, self.disk), "disk_used", "this is more than `disk`"),
            (self.burst.within.is_some() && self.burst.size.is_none(), "burst", "`size` is missing"),
            (
                self.gpu_count.is_some() && self.gpu.is_none(),
                "gpu_count",
                "name the `gpu` too, or write `gpu: any`",
            ),
        ];
        contradictions
            .into_iter()
            .find(|&(holds, ..)| holds)
            .map_or(Ok(()), |(_, field, message)| fail(field, message))
    }

    fn validate_names(&self, catalog: &Catalog) -> Result<(), Problem> {
        if let Some(gpu) = &self.gpu {
            let (wanted, listed) = (Gpu::new(gpu), || part_ids(catalog, Dimension::Gpu));
            if !REAL_GPUS.iter().any(|id| wanted.matches(id)) && !listed().iter().any(|id| wanted.matches(id))
            {
                let models: Vec<String> =
                    REAL_GPUS.into_iter().chain(listed()).map(str::to_uppercase).collect();
                return fail("gpu", format!("`{gpu}` is not a known GPU; {}", suggestion(gpu, &models)));
            }
        }
        if self.add_ons.len() > LONGEST_LIST {
            return fail("add_ons", format!("a list can hold at most {LONGEST_LIST} items"));
        }
        self.add_ons
            .iter()
            .try_for_each(|id| known_word("add_ons", id, "add-on", part_ids(catalog, Dimension::AddOn)))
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
        if self.cloud.is_some() && self.deployment.is_some_and(|deployment| deployment != Deployment::Byoc) {
            return fail("cloud", "a cloud can be chosen only with `deployment: byoc`");
        }
        if let Some(region) = self.region.as_ref().filter(|region| Place::find(region).is_none()) {
            let mut known: Vec<&str> = Place::ids().collect();
            known.extend(part_ids(catalog, Dimension::Region));
            known_word("region", region, "place or region", known)?;
        }
        for (field, id, dimension) in
            [("plan", &self.plan, Dimension::Plan), ("runtime", &self.runtime, Dimension::Runtime)]
        {
            id.iter().try_for_each(|id| known_word(field, id, field, part_ids(catalog, dimension)))?;
        }
        let words: [(&str, &[String], Key, &[&str]); 7] = [
            ("cloud", self.cloud.as_slice(), Key::ByocClouds, &["aws", "gcp", "azure", "oracle"]),
            ("os", self.os.as_slice(), Key::Os, &["linux", "windows", "macos", "android"]),
            ("arch", self.arch.as_slice(), Key::Arch, &["x86_64", "arm64"]),
            ("sdk", &self.sdk, Key::Sdks, &REAL_LANGUAGES),
            ("language", &self.language, Key::Languages, &REAL_LANGUAGES),
            ("api", self.api.as_slice(), Key::Apis, &[]),
            ("platform", self.platform.as_slice(), Key::Platform, &["aws", "gcp", "azure"]),
        ];
        for (field, asked, key, usual) in words.into_iter().filter(|(_, asked, ..)| !asked.is_empty()) {
            let mut known = usual.to_vec();
            for claim in catalog.offerings.iter().flat_map(|offering| offering.fact(key).claims()) {
                if let Value::Words(words) = &claim.value {
                    known.extend(words.iter().map(String::as_str));
                }
            }
            asked.iter().try_for_each(|word| known_word(field, word, field, known.clone()))?;
        }
        Ok(())
    }
}

fn part_ids(catalog: &Catalog, dimension: Dimension) -> Vec<&str> {
    let parts = catalog.offerings.iter().flat_map(|offering| offering.parts_of(dimension));
    parts.map(|part| part.id.as_str()).collect()
}

fn known_word(field: &str, typed: &str, what: &str, mut known: Vec<&str>) -> Result<(), Problem> {
    if known.iter().any(|word| same_word(word, typed)) {
        return Ok(());
    }
    known.sort_by_key(|word| fold(word));
    known.dedup();
    fail(field, format!("`{typed}` is not a known {what}; {}", suggestion(typed, &known)))
}
