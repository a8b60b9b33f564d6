//! Whether one sandbox can be as big, as busy and as long-lived as the work needs.

use rust_decimal::Decimal;
use sanderling_catalog::{
    Deployment, Key, Shape,
    profile::Evidence,
    units::{Bytes, Memory, Number, Seconds, Share},
};

use super::{CheckStatus, Sheet, Wording};
use crate::{
    WarningKind,
    sizing::{Size, shapes},
};

/// One of vCPU, memory and disk.
struct Resource {
    requirement: &'static str,
    limit: Key,
    /// The most that any session asks for; `None` if the user did not say.
    stated: Option<Decimal>,
    provisioned: fn(&Size<'_>) -> Decimal,
    of_shape: fn(&Shape) -> Option<Decimal>,
    of_host: Option<Decimal>,
    show: fn(Decimal) -> String,
}

impl Sheet<'_> {
    pub(super) fn check_size(&mut self) {
        let (demand, host) = (self.ask.demand, &self.ask.query.workload.host);
        let groups = || demand.groups.iter();
        let resources = [
            Resource {
                requirement: "vcpu",
                limit: Key::MaxVcpu,
                stated: groups().map(|group| group.vcpu).max().filter(|_| demand.stated.vcpu),
                provisioned: |size| size.vcpu,
                of_shape: |shape| shape.vcpu.map(|vcpu| vcpu.0),
                of_host: host.vcpu.map(|vcpu| vcpu.0),
                show: |vcpu| text!("{} vCPU", Number(vcpu)),
            },
            Resource {
                requirement: "memory",
                limit: Key::MaxMemory,
                stated: groups().map(|group| group.memory.0).max().filter(|_| demand.stated.memory),
                provisioned: |size| size.memory,
                of_shape: |shape| shape.memory.map(|memory| memory.0),
                of_host: host.memory.map(|memory| memory.0),
                show: |bytes| text!("{} of memory", Memory(bytes)),
            },
            Resource {
                requirement: "disk",
                limit: Key::MaxDisk,
                stated: groups()
                    .filter_map(|group| group.disk)
                    .max()
                    .map(|disk| disk.0)
                    .filter(|disk| !disk.is_zero()),
                provisioned: |size| size.disk,
                of_shape: |shape| shape.disk.map(|disk| disk.0),
                of_host: None,
                show: |bytes| text!("{} of disk", Bytes(bytes)),
            },
        ];
        let before = self.marks.len();
        resources.iter().for_each(|resource| self.check_resource(resource));
        let is_explained = self.marks[before..].iter().any(|&(_, status)| status == CheckStatus::Failed);
        if let Some(size) = self.subject.sizes.iter().find(|size| size.is_unlisted && !is_explained) {
            self.record("shape", CheckStatus::Failed, |_| Wording {
                asked: size.describe(),
                offered: "not listed; no one shape is large enough in every way".to_owned(),
                ..Wording::default()
            });
        }
        if self.with_words
            && let Some(cut) = groups()
                .zip(self.subject.sizes)
                .find(|(group, size)| size.needed_vcpu < group.vcpu || size.needed_memory < group.memory.0)
        {
            self.warn(WarningKind::Size, |_| {
                text!("It is smaller than the assumed size, so it is priced at {}.", cut.1.describe())
            });
        }
        self.check_throttle();
        self.check_duration();
    }

    fn check_resource(&mut self, resource: &Resource) {
        let configuration = self.subject.configuration;
        let Resource { requirement, limit, stated, show, .. } = *resource;
        let provisioned = self.subject.sizes.iter().map(resource.provisioned).max().unwrap_or_default();
        let asked = || match stated {
            Some(stated) if stated != provisioned => {
                text!("{}, sold as {}", show(stated), show(provisioned))
            }
            Some(stated) => show(stated),
            None => text!("{}, to go with the rest of the size", show(provisioned)),
        };
        if let Some(capacity) =
            resource.of_host.filter(|_| configuration.deployment == Deployment::SelfHosted)
        {
            return self.record(requirement, Some(provisioned <= capacity).into(), |_| Wording {
                asked: show(provisioned),
                offered: text!("your host has {}", show(capacity)),
                ..Wording::default()
            });
        }
        let gpus = configuration.gpus(&self.ask.query.workload);
        let is_per_gpu = !gpus.is_zero() && self.resolve(Key::SizesPerGpu).is_yes();
        let by_limit = self.allows(limit, if is_per_gpu { provisioned / gpus } else { provisioned });
        let (is_unlisted, all_shaped) = (
            self.subject.sizes.iter().any(|size| size.is_unlisted),
            self.subject
                .sizes
                .iter()
                .all(|size| size.shape.is_some_and(|shape| (resource.of_shape)(shape).is_some())),
        );
        let largest = is_unlisted
            .then(|| shapes(configuration).into_iter().max_by_key(|shape| (resource.of_shape)(shape)))
            .flatten();
        let too_small = largest
            .and_then(|shape| Some((shape, (resource.of_shape)(shape)?)))
            .filter(|&(_, most)| stated > Some(most));
        let cite = |shape: &Shape, value: String| {
            Evidence::stated(value, configuration.offering.cite(&shape.source)).into()
        };
        match (too_small, by_limit) {
            (Some((shape, most)), _) => self.record(requirement, CheckStatus::Failed, |_| Wording {
                asked: stated.map(show).unwrap_or_default(),
                offered: text!("not listed; the largest shape has {}", show(most)),
                evidence: vec![cite(shape, show(most))],
                ..Wording::default()
            }),
            (None, Some(CheckStatus::Met)) if stated.is_none() => {}
            (None, Some(status)) => {
                let unit = if limit == Key::MaxVcpu { " vCPU" } else { "" };
                self.record(requirement, status, |sheet| sheet.limit_wording(limit, status, asked(), unit));
            }
            (None, None) if all_shaped && stated.is_some() => {
                self.record(requirement, CheckStatus::Met, |sheet| {
                    let size = sheet.subject.sizes.iter().max_by_key(|size| (resource.provisioned)(size));
                    let offered = size.map(Size::describe).unwrap_or_default();
                    let evidence = size.and_then(|size| size.shape).map(|shape| cite(shape, offered.clone()));
                    Wording {
                        asked: asked(),
                        offered,
                        evidence: Vec::from_iter(evidence),
                        ..Wording::default()
                    }
                })
            }
            (None, None) if all_shaped || is_unlisted || (limit == Key::MaxDisk && stated.is_none()) => {}
            (None, None) if limit == Key::MaxDisk && self.resolve(Key::DiskInMemory).known().is_some() => {
                self.check_disk_in_memory(asked)
            }
            (None, None) => self.unknown_limit(requirement, limit, stated.is_some(), asked),
        }
    }

    /// Where the disk lives in memory, the limit on memory is its limit too.
    fn check_disk_in_memory(&mut self, asked: impl FnOnce() -> String) {
        let memory = self.subject.sizes.iter().map(|size| size.memory).max().unwrap_or_default();
        let status = self.allows(Key::MaxMemory, memory).unwrap_or(CheckStatus::Unproven);
        self.record("disk", status, |sheet| {
            let limit = sheet.resolve(Key::MaxMemory).describe();
            sheet.wording(Key::DiskInMemory, asked(), |_| {
                text!("takes {} of memory, where the limit is {limit}", Memory(memory))
            })
        });
    }

    /// A throttled CPU must sustain the work on its baseline alone.
    fn check_throttle(&mut self) {
        let demand = self.ask.demand;
        if self.resolve(Key::CpuBaseline).most().is_none() {
            return;
        }
        let busy = demand.groups.iter().zip(self.subject.sizes).filter_map(|(group, size)| {
            let used = group.runs.cpu_above(Decimal::ZERO, size.needed_vcpu * demand.cpu_busy.0);
            used.checked_div(group.runs.work().0.saturating_mul(size.vcpu))
        });
        let busy = busy.max().unwrap_or_default().round_dp(6);
        let status = self.allows(Key::CpuBaseline, busy).unwrap_or(CheckStatus::Unproven);
        self.record("cpu_busy", status, |sheet| {
            sheet.wording(Key::CpuBaseline, text!("{} of the CPU, sustained", Share(busy)), |share| {
                text!("throttled to {share}")
            })
        });
    }

    fn check_duration(&mut self) {
        let demand = self.ask.demand;
        let longest = Seconds(demand.longest.0 + self.subject.configuration.idle(demand.workload).0);
        let asked = || text!("a session of {longest}");
        match self.allows(Key::MaxSession, longest.0) {
            None if demand.workload.restartable => {}
            None => self.unknown_limit("duration", Key::MaxSession, demand.stated.duration, asked),
            Some(CheckStatus::Met) if !demand.stated.duration => {}
            Some(status) => {
                if status == CheckStatus::Failed {
                    self.warn(WarningKind::SessionLimit, |sheet| {
                        text!("A session of {longest} is longer than the plan's limit, so it must be restarted every {}.", sheet.resolve(Key::MaxSession).describe())
                    });
                }
                let status = if demand.workload.restartable { CheckStatus::Met } else { status };
                self.record("duration", status, |sheet| {
                    let mut wording = sheet.limit_wording(Key::MaxSession, status, asked(), "");
                    if status == CheckStatus::Failed {
                        wording.offered += "; `restartable: true` accepts restarts";
                    }
                    wording
                });
            }
        }
    }
}
