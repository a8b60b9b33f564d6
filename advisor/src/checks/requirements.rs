//! One check for each key under `require` or `prefer`.

use sanderling_catalog::{
    Deployment, Dimension, Key, Operation, State, Value, list, same_spelling,
    units::{Memory, Seconds, Usd},
};

use super::{CheckStatus, Requirement, Sheet, Wording};
use crate::{
    bill::range,
    configuration::Region,
    query::{Keeps, Limits, Requirements, same_word},
};

impl Sheet<'_> {
    pub(super) fn check_requirements(&mut self, wanted: &Requirements, region: Option<Region<'_>>) {
        if let Some(least) = wanted.isolation {
            let is_enough = |value: &Value| {
                if let Value::Isolation(offered) = value { Some(offered.is_at_least(least)) } else { None }
            };
            self.check_fact("isolation", Key::Isolation, is_enough, || {
                text!("{least} isolation or stronger")
            });
        }
        for standard in &wanted.compliance {
            self.check_support(Requirement::item("compliance", standard.0.name()), standard.0);
        }
        if let Some(region) = region {
            self.check_region(region);
        }
        for held in &wanted.residency {
            self.check_support(Requirement::item("residency", held.name()), held.0);
        }
        if let Some(keeps) = wanted.keeps {
            self.check_keeps(keeps);
        }
        if let Some(retention) = wanted.retention {
            self.check_retention(wanted.keeps, retention);
        }
        let resume = self.ask.query.resume_operation();
        let mut check_limits = |requirement, operation, limits: &Limits| {
            if limits.is_set() {
                for (rank, limit) in limits.ranks() {
                    self.check_latency(requirement, operation, rank, limit, wanted.snapshot_size);
                }
            }
        };
        check_limits("start", Operation::Start, &wanted.start);
        check_limits("resume", resume, &wanted.resume);
        check_limits("exec", Operation::Exec, &wanted.exec);
        check_limits("restore", Operation::Restore, &wanted.restore);
        check_limits("unarchive", Operation::Unarchive, &wanted.unarchive);
        if let Some(least) = wanted.success_rate {
            self.check_success_rate(least);
        }
        for feature in &wanted.features {
            self.check_support(Requirement::item("features", feature.0.name()), feature.0);
        }
        self.check_integration(wanted);
        self.check_commercial_terms(wanted);
    }

    fn check_fact(
        &mut self,
        requirement: &'static str,
        key: Key,
        test: impl Fn(&Value) -> Option<bool>,
        asked: impl FnOnce() -> String,
    ) {
        self.record(requirement, self.judge(key, test), |sheet| sheet.wording(key, asked(), |value| value));
    }

    fn check_integration(&mut self, wanted: &Requirements) {
        let mut check_each = |words: &[String], requirement, key, noun| {
            words.iter().for_each(|word| self.check_listed(requirement, key, noun, word));
        };
        check_each(wanted.cloud.as_slice(), "cloud", Key::ByocClouds, "BYOC on");
        check_each(wanted.os.as_slice(), "os", Key::Os, "the operating system");
        check_each(wanted.arch.as_slice(), "arch", Key::Arch, "the architecture");
        check_each(&wanted.sdk, "sdk", Key::Sdks, "an SDK for");
        check_each(&wanted.language, "language", Key::Languages, "a runtime for");
        check_each(wanted.api.as_slice(), "api", Key::Apis, "the API of");
        check_each(wanted.platform.as_slice(), "platform", Key::Platform, "part of the platform");
        if let Some(id) = &wanted.plan {
            self.check_part("plan", Dimension::Plan, id);
        }
        if let Some(id) = &wanted.runtime {
            self.check_part("runtime", Dimension::Runtime, id);
        }
    }

    fn check_listed(&mut self, requirement: &'static str, key: Key, noun: &str, word: &str) {
        let deployment = self.subject.configuration.deployment;
        let is_listed = |value: &Value| match value {
            Value::Words(listed) => {
                Some(listed.iter().any(|listed| listed == "any" || same_word(listed, word)))
            }
            _ => None,
        };
        let is_off_byoc = key == Key::ByocClouds && deployment != Deployment::Byoc;
        let status = if is_off_byoc { CheckStatus::Failed } else { self.judge(key, is_listed) };
        self.record(requirement, status, |sheet| {
            sheet.wording(key, text!("{noun} {word}"), |listed| match status {
                _ if is_off_byoc => deployment.to_string(),
                CheckStatus::Failed => text!("not listed; it lists {listed}"),
                _ => listed,
            })
        });
    }

    fn check_part(&mut self, requirement: &'static str, dimension: Dimension, id: &str) {
        let actual = self.subject.configuration.part(dimension).filter(|part| same_spelling(id, &part.id));
        self.record(requirement, Some(actual.is_some()).into(), |_| Wording {
            asked: text!("the {requirement} {id}"),
            offered: actual.map_or("not listed", |part| &part.name).to_owned(),
            ..Wording::default()
        });
    }

    fn check_commercial_terms(&mut self, wanted: &Requirements) {
        let is_self_hosted = self.subject.configuration.deployment == Deployment::SelfHosted;
        let is_quoted =
            (wanted.self_serve || wanted.commitment.is_some()) && self.resolve(Key::QuoteOnly).is_yes();
        if wanted.self_serve
            && self.resolve(Key::SelfServe).state() == State::Unknown
            && (is_quoted || is_self_hosted)
        {
            self.record("self_serve", Some(!is_quoted).into(), |sheet| Wording {
                offered: if is_quoted { "priced by quote" } else { "you run it yourself" }.to_owned(),
                ..sheet.wording(Key::QuoteOnly, Key::SelfServe.label().to_owned(), |value| value)
            });
        } else if wanted.self_serve {
            self.check_support("self_serve", Key::SelfServe);
        }
        if let Some(longest) = wanted.commitment {
            let asked = || text!("a commitment of at most {longest}");
            let is_open_to_all = self.resolve(Key::SelfServe).is_yes() && !is_quoted;
            // A plan that anyone can buy, with no term on record, renews with its monthly invoice.
            if self.resolve(Key::Commitment).state() == State::Unknown
                && is_open_to_all
                && longest.0 >= Seconds::DAY.0 * rust_decimal::dec!(28)
            {
                self.record("commitment", CheckStatus::Met, |sheet| Wording {
                    offered: "self-serve and billed monthly, with no term on record".to_owned(),
                    ..sheet.wording(Key::SelfServe, asked(), |value| value)
                });
            } else {
                self.check_fact(
                    "commitment",
                    Key::Commitment,
                    |value| value.amount().map(|term| term <= longest.0),
                    asked,
                );
            }
        }
        if let Some(budget) = wanted.budget {
            self.check_budget(budget.0);
        }
    }

    fn check_budget(&mut self, budget: Usd) {
        let cost = self.subject.cost;
        let fits = if cost.low > budget {
            Some(false)
        } else {
            cost.high.is_some_and(|high| high <= budget).then_some(true)
        };
        self.record("budget", fits.into(), |sheet| Wording {
            asked: text!("at most {} a month", budget.pretty()),
            offered: range(cost.low, cost.high),
            question: fits.is_none().then(|| {
                let (name, open_points) =
                    (&sheet.subject.configuration.offering.name, sheet.subject.order.open_points(cost));
                let work = sheet.ask.demand.summary();
                text!("What would {name} cost a month for {work}? Still open: {}", open_points.join("; "))
            }),
            ..Wording::default()
        });
    }

    fn check_region(&mut self, wanted: Region<'_>) {
        let configuration = self.subject.configuration;
        let asked = || match wanted {
            Region::Area(area) => text!("a region in {area}"),
            Region::Id(id) => text!("a region in {id}"),
        };
        let mut regions = configuration.offering.parts_of(Dimension::Region);
        match (configuration.deployment, configuration.part(Dimension::Region)) {
            (Deployment::SelfHosted, _) => self.record("region", CheckStatus::Met, |_| Wording {
                asked: asked(),
                offered: "wherever your hosts are".to_owned(),
                ..Wording::default()
            }),
            (Deployment::Byoc, _) => {
                // A limited choice of regions may still include the one asked for.
                let status = self.support(Key::ByocAnyRegion).min(CheckStatus::Unproven);
                self.record("region", status, |sheet| {
                    sheet.wording(Key::ByocAnyRegion, asked(), |value| {
                        text!("a region of your choice: {value}")
                    })
                });
            }
            (Deployment::Managed, None) if regions.next().is_none() => {
                self.record("region", CheckStatus::Unproven, |sheet| Wording {
                    offered: "no regions are published".to_owned(),
                    ..sheet.wording(Key::Place, asked(), |value| value)
                });
            }
            (Deployment::Managed, region) => {
                let is_inside =
                    region.map_or(Some(false), |region| configuration.region_is_in(region, wanted));
                let status = self.judge(Key::Place, |_| is_inside).max(is_inside.into());
                self.record("region", status, |sheet| {
                    let mut wording = sheet.wording(Key::Place, asked(), |place| {
                        text!("{} in {place}", region.map_or("", |region| &region.id))
                    });
                    if is_inside == Some(false) {
                        wording.offered = text!("not listed; {}", sheet.places_sold());
                        if let Region::Id(id) = wanted {
                            wording.offered += &text!(
                                "; `{id}` is one vendor's id, so name a country or area to compare vendors"
                            );
                        }
                    }
                    wording
                });
            }
        }
    }

    fn places_sold(&self) -> String {
        let unplaced = self.subject.configuration.without(&[Dimension::Region]);
        let is_sold_with = unplaced.is_sold_with();
        let sold = unplaced.offering.parts_of(Dimension::Region).filter(|region| is_sold_with(region.bit));
        let places: indexmap::IndexSet<String> = sold
            .map(|region| unplaced.with(region.bit).fact(Key::Place).describe())
            .filter(|place| place != "anywhere")
            .collect();
        match places.iter().collect::<Vec<_>>().as_slice() {
            [] => "the location cannot be chosen".to_owned(),
            places => text!("this configuration is sold in {}", list(places, "and")),
        }
    }

    pub(super) fn check_keeps(&mut self, keeps: Keeps) {
        let memory = self.subject.sizes.iter().map(|size| size.memory).max().unwrap_or_default();
        match self.allows(Key::MaxPauseMemory, memory).filter(|_| keeps == Keeps::Memory) {
            Some(status) if status > self.support(Key::KeepsMemory) => {
                self.record("keeps", status, |sheet| {
                    sheet.wording(
                        Key::MaxPauseMemory,
                        text!("a pause that keeps {} of memory", Memory(memory)),
                        |limit| text!("up to {limit}"),
                    )
                })
            }
            _ => self.check_support("keeps", keeps.key()),
        }
    }

    fn check_retention(&mut self, keeps: Option<Keeps>, time: Seconds) {
        let key = if keeps == Some(Keeps::Memory) { Key::MemoryRetention } else { Key::DiskRetention };
        let status = self.allows(key, time.0).unwrap_or(CheckStatus::Unproven);
        self.record("retention", status, |sheet| {
            sheet.limit_wording(key, CheckStatus::Met, text!("state kept for {time}"), "")
        });
    }

    /// What the workload and the resume limit take for granted.
    pub(super) fn check_kept_state(&mut self) {
        let (workload, require) = (&self.ask.query.workload, &self.ask.query.require);
        let kept = workload.kept.filter(|kept| !kept.0.is_zero());
        let implied = match () {
            () if require.resume.is_set() && self.ask.query.resume_operation() == Operation::Resume => {
                Some(Keeps::Memory)
            }
            () => (kept.is_some()
                || workload.retained.is_some_and(|count| count > 0)
                || require.resume.is_set())
            .then_some(Keeps::Disk),
        };
        if let Some(keeps) = implied.filter(|_| require.keeps.is_none()) {
            self.check_keeps(keeps);
        }
        let keeps = require.keeps.or(implied);
        if let Some(kept) = kept.filter(|&kept| {
            require.retention.is_none_or(|retention| retention < kept) && keeps != Some(Keeps::Volume)
        }) {
            self.check_retention(keeps, kept);
        }
        for (size, key) in [(workload.volume, Key::Volumes), (workload.snapshots, Key::Snapshots)] {
            let is_checked = require.features.iter().any(|feature| feature.0 == key);
            if size.is_some_and(|size| !size.0.is_zero()) && !is_checked {
                self.check_support(Requirement::item("features", key.name()), key);
            }
        }
    }
}
