//! One check for each key under `require` or `prefer`.

use sanderling_catalog::{
    Deployment, Dimension, Isolation, Key, State, Value, list, same_spelling,
    units::{Memory, Seconds},
};

use super::{CheckStatus, Need, Sheet, Want, Wording};
use crate::{
    bill::range,
    configuration::Region,
    outcome::Priced,
    query::{Keeps, Monthly, Requirements, same_word},
};

impl Sheet<'_> {
    pub(super) fn check_wants(&mut self, wants: &[Want<'_>]) {
        for want in wants {
            match *want {
                Want::Isolation(least) => self.check_isolation(least),
                Want::Support(requirement, key) => self.check_support(requirement, key),
                Want::Region(region) => self.check_region(region),
                Want::Keeps(keeps) => self.check_keeps(keeps),
                Want::Retention(keeps, time) => self.check_retention(keeps, time),
                Want::Latency { need, operation, rank, limit, state } => {
                    self.check_latency(need, operation, rank, limit, state)
                }
                Want::SuccessRate(least) => self.check_success_rate(least),
                Want::Listed { need, key, noun, word } => self.check_listed(need, key, noun, word),
                Want::Part(need, dimension, id) => self.check_part(need, dimension, id),
                Want::SelfServe => self.check_self_serve(),
                Want::Commitment(longest) => self.check_commitment(longest),
            }
        }
    }

    fn check_isolation(&mut self, least: Isolation) {
        let is_enough = |value: &Value| {
            if let Value::Isolation(offered) = value { Some(offered.is_at_least(least)) } else { None }
        };
        self.check_fact(Need::Isolation, Key::Isolation, is_enough, || {
            joined![least.name(), " isolation or stronger"]
        });
    }

    fn check_fact(
        &mut self,
        requirement: Need,
        key: Key,
        test: impl Fn(&Value) -> Option<bool>,
        asked: impl FnOnce() -> String,
    ) {
        self.record(requirement, self.judge(key, test), |sheet| sheet.wording(key, asked(), |value| value));
    }

    fn check_listed(&mut self, requirement: Need, key: Key, noun: &str, word: &str) {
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
            let item = matches!(requirement, Need::Sdk | Need::Language).then(|| word.to_owned());
            Wording {
                item,
                ..sheet.wording(key, text!("{noun} {word}"), |listed| match status {
                    _ if is_off_byoc => deployment.to_string(),
                    CheckStatus::Failed => text!("not listed; it lists {listed}"),
                    _ => listed.to_owned(),
                })
            }
        });
    }

    fn check_part(&mut self, requirement: Need, dimension: Dimension, id: &str) {
        let actual = self.subject.configuration.part(dimension).filter(|part| same_spelling(id, &part.id));
        self.record(requirement, Some(actual.is_some()).into(), |_| Wording {
            asked: text!("the {} {id}", requirement.name()),
            offered: actual.map_or("not listed", |part| &part.name).to_owned(),
            ..Wording::default()
        });
    }

    fn check_self_serve(&mut self) {
        let is_self_hosted = self.subject.configuration.deployment == Deployment::SelfHosted;
        let is_quoted = self.resolve(Key::QuoteOnly).is_yes();
        if self.resolve(Key::SelfServe).state() == State::Unknown && (is_quoted || is_self_hosted) {
            self.record(Need::SelfServe, Some(!is_quoted).into(), |sheet| Wording {
                offered: if is_quoted { "priced by quote" } else { "you run it yourself" }.to_owned(),
                ..sheet.wording(Key::QuoteOnly, Key::SelfServe.label().to_owned(), |value| value)
            });
        } else {
            self.check_support(Need::SelfServe, Key::SelfServe);
        }
    }

    fn check_commitment(&mut self, longest: Seconds) {
        let asked = || text!("a commitment of at most {longest}");
        let is_open_to_all = self.resolve(Key::SelfServe).is_yes() && !self.resolve(Key::QuoteOnly).is_yes();
        // A plan that anyone can buy, with no term on record, renews with its monthly invoice.
        if self.resolve(Key::Commitment).state() == State::Unknown
            && is_open_to_all
            && longest.0 >= Seconds::DAY.0 * rust_decimal::dec!(28)
        {
            self.record(Need::Commitment, CheckStatus::Met, |sheet| Wording {
                offered: "self-serve and billed monthly, with no term on record".to_owned(),
                ..sheet.wording(Key::SelfServe, asked(), |value| value)
            });
        } else {
            self.check_fact(
                Need::Commitment,
                Key::Commitment,
                |value| value.amount().map(|term| term <= longest.0),
                asked,
            );
        }
    }

    pub(super) fn check_budget(&mut self, wanted: &Requirements, Priced { order, cost }: Priced<'_>) {
        let Some(Monthly(budget)) = wanted.budget else { return };
        let fits = if cost.low > budget {
            Some(false)
        } else {
            cost.high.is_some_and(|high| high <= budget).then_some(true)
        };
        self.record(Need::Budget, fits.into(), |sheet| Wording {
            asked: sheet
                .ask
                .phrases
                .get(Need::Budget, [budget.0], || joined!["at most ", budget.pretty(), " a month"]),
            offered: range(cost.low, cost.high),
            question: (fits.is_none() && sheet.has_questions).then(|| {
                let (name, open_points) =
                    (&sheet.subject.configuration.offering.name, order.open_points(cost));
                let work = sheet.ask.demand.summary();
                joined![
                    "What would ",
                    name,
                    " cost a month for ",
                    work,
                    "? Still open: ",
                    open_points.join("; ")
                ]
            }),
            ..Wording::default()
        });
    }

    fn check_region(&mut self, wanted: Region<'_>) {
        let configuration = self.subject.configuration;
        let asked = || match wanted {
            Region::Area(area) => joined!["a region in ", area.name()],
            Region::Id(id) => text!("a region in {id}"),
        };
        let mut regions = configuration.offering.parts_of(Dimension::Region);
        match (configuration.deployment, configuration.part(Dimension::Region)) {
            (Deployment::SelfHosted, _) => self.record(Need::Region, CheckStatus::Met, |_| Wording {
                asked: asked(),
                offered: "wherever your hosts are".to_owned(),
                ..Wording::default()
            }),
            (Deployment::Byoc, _) => {
                // A limited choice of regions may still include the one asked for.
                let status = self.support(Key::ByocAnyRegion).min(CheckStatus::Unproven);
                self.record(Need::Region, status, |sheet| {
                    sheet.wording(Key::ByocAnyRegion, asked(), |value| {
                        text!("a region of your choice: {value}")
                    })
                });
            }
            (Deployment::Managed, None) if regions.next().is_none() => {
                self.record(Need::Region, CheckStatus::Unproven, |sheet| Wording {
                    offered: "no regions are published".to_owned(),
                    ..sheet.wording(Key::Place, asked(), |value| value)
                });
            }
            (Deployment::Managed, region) => {
                let is_inside =
                    region.map_or(Some(false), |region| configuration.region_is_in(region, wanted));
                let status = self.judge(Key::Place, |_| is_inside).max(is_inside.into());
                self.record(Need::Region, status, |sheet| {
                    let mut wording = sheet.wording(Key::Place, asked(), |place| {
                        joined![region.map_or("", |region| &region.id), " in ", place]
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
        let places: indexmap::IndexSet<&str> = sold
            .map(|region| unplaced.with(region.bit).fact(Key::Place).describe())
            .filter(|&place| place != "anywhere")
            .collect();
        match places.iter().collect::<Vec<_>>().as_slice() {
            [] => "the location cannot be chosen".to_owned(),
            places => text!("this configuration is sold in {}", list(places, "and")),
        }
    }

    fn check_keeps(&mut self, keeps: Keeps) {
        let memory = self.subject.sizes.most(|size| size.memory);
        match (keeps == Keeps::Memory).then(|| self.allows(Key::MaxPauseMemory, memory)).flatten() {
            Some(status) if status > self.support(Key::KeepsMemory) => {
                self.record(Need::Keeps, status, |sheet| {
                    sheet.wording(
                        Key::MaxPauseMemory,
                        text!("a pause that keeps {} of memory", Memory(memory)),
                        |limit| text!("up to {limit}"),
                    )
                })
            }
            _ => self.check_support(Need::Keeps, keeps.key()),
        }
    }

    fn check_retention(&mut self, keeps: Option<Keeps>, time: Seconds) {
        let key = if keeps == Some(Keeps::Memory) { Key::MemoryRetention } else { Key::DiskRetention };
        let status = self.allows(key, time.0).unwrap_or(CheckStatus::Unproven);
        self.record(Need::Retention, status, |sheet| {
            let query = sheet.ask.query;
            let is_stated = [query.require.retention, query.prefer.retention].contains(&Some(time));
            Wording {
                item: (!is_stated).then(|| "kept".to_owned()),
                ..sheet.limit_wording(
                    key,
                    CheckStatus::Met,
                    sheet.ask.phrases.get(Need::Retention, [time.0], || text!("state kept for {time}")),
                    "",
                )
            }
        });
    }
}
