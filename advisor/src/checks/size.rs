//! Whether one sandbox can be as big, as busy and as long-lived as the work needs.

use rust_decimal::Decimal;
use sanderling_catalog::{
    Deployment, Key, Shape,
    profile::Evidence,
    units::{Bytes, Memory, Number, Seconds, Share},
};

use super::{CheckStatus, Need, Sheet, Wording};
use crate::{
    WarningKind,
    quick::Quick,
    sizing::{Size, shapes},
};

/// One of vCPU, memory and disk.
struct Resource {
    requirement: Need,
    limit: Key,

    provisioned: fn(&Size<'_>) -> Decimal,
    of_shape: fn(&Shape) -> Option<Decimal>,

    show: fn(Decimal) -> String,
}

const VCPU: Resource = Resource {
    requirement: Need::Vcpu,
    limit: Key::MaxVcpu,
    provisioned: |size| size.vcpu,
    of_shape: |shape| shape.vcpu.map(|vcpu| vcpu.0),
    show: |vcpu| text!("{} vCPU", Number(vcpu)),
};
const MEMORY: Resource = Resource {
    requirement: Need::Memory,
    limit: Key::MaxMemory,
    provisioned: |size| size.memory,
    of_shape: |shape| shape.memory.map(|memory| memory.0),
    show: |bytes| text!("{} of memory", Memory(bytes)),
};
const DISK: Resource = Resource {
    requirement: Need::Disk,
    limit: Key::MaxDisk,
    provisioned: |size| size.disk,
    of_shape: |shape| shape.disk.map(|disk| disk.0),
    show: |bytes| text!("{} of disk", Bytes(bytes)),
};

impl Sheet<'_> {
    pub(super) fn check_size(&mut self) {
        let (demand, host) = (self.ask.demand, &self.ask.query.workload.host);
        let [vcpu, memory, disk] = self.ask.stated_size;
        let before = self.marks.len();
        let gpus = self.subject.configuration.gpus(demand.workload);
        let per = (!gpus.is_zero() && self.resolve(Key::SizesPerGpu).is_yes()).then_some(gpus);
        self.check_resource(&VCPU, vcpu, host.vcpu.map(|vcpu| vcpu.0), per);
        self.check_resource(&MEMORY, memory, host.memory.map(|memory| memory.0), per);
        self.check_resource(&DISK, disk, None, per);
        let is_explained = || self.marks[before..].iter().any(|&(_, status)| status == CheckStatus::Failed);
        if let Some(size) = self.subject.sizes.iter().find(|size| size.is_unlisted && !is_explained()) {
            self.record(Need::Shape, CheckStatus::Failed, |_| Wording {
                asked: size.describe(),
                offered: "not listed; no one shape is large enough in every way".to_owned(),
                ..Wording::default()
            });
        }
        if self.has_warnings
            && let Some(cut) = demand.groups.iter().zip(self.subject.sizes.iter()).find(|(group, size)| {
                !size.needed_vcpu.is_at_least(group.vcpu) || !size.needed_memory.is_at_least(group.memory.0)
            })
        {
            self.warn(WarningKind::Size, |_| {
                text!("It is smaller than the assumed size, so it is priced at {}.", cut.1.describe())
            });
        }
        self.check_throttle();
    }

    /// `stated` is the most that the user asks for, and `per` the GPUs that the limit is for each of.
    fn check_resource(
        &mut self,
        resource: &Resource,
        stated: Option<Decimal>,
        of_host: Option<Decimal>,
        per: Option<Decimal>,
    ) {
        let configuration = self.subject.configuration;
        let Resource { requirement, limit, show, .. } = *resource;
        let (ask, provisioned) = (self.ask, self.subject.sizes.most(resource.provisioned));
        let asked = || {
            ask.phrases.get(requirement, [provisioned], || match stated {
                Some(stated) if stated != provisioned => {
                    joined![show(stated), ", sold as ", show(provisioned)]
                }
                Some(stated) => show(stated),
                None => joined![show(provisioned), ", to go with the rest of the size"],
            })
        };
        if let Some(capacity) = of_host.filter(|_| configuration.deployment == Deployment::SelfHosted) {
            return self.record(requirement, Some(provisioned <= capacity).into(), |_| Wording {
                asked: show(provisioned),
                offered: text!("your host has {}", show(capacity)),
                ..Wording::default()
            });
        }
        let by_limit = self.allows(limit, per.map_or(provisioned, |gpus| provisioned / gpus));
        let sizes = self.subject.sizes;
        let is_unlisted = sizes.iter().any(|size| size.is_unlisted);
        let all_shaped =
            by_limit.is_none() && sizes.iter().all(|size| size.shape.and_then(resource.of_shape).is_some());
        let largest = is_unlisted
            .then(|| shapes(configuration).into_iter().max_by_key(|shape| (resource.of_shape)(shape)))
            .flatten();
        let too_small = largest
            .and_then(|shape| Some((shape, (resource.of_shape)(shape)?)))
            .filter(|&(_, most)| stated > Some(most));
        let cite = |shape: &Shape, value: String| {
            vec![Evidence::stated(value, configuration.offering.cite(&shape.source))].into()
        };
        match (too_small, by_limit) {
            (Some((shape, most)), _) => self.record(requirement, CheckStatus::Failed, |_| Wording {
                asked: stated.map(show).unwrap_or_default(),
                offered: text!("not listed; the largest shape has {}", show(most)),
                evidence: Some(cite(shape, show(most))),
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
                    Wording { asked: asked(), offered, evidence, ..Wording::default() }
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
        let memory = self.subject.sizes.most(|size| size.memory);
        let status = self.allows(Key::MaxMemory, memory).unwrap_or(CheckStatus::Unproven);
        self.record(Need::Disk, status, |sheet| {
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
        let busy = demand.groups.iter().zip(self.subject.sizes.iter()).filter_map(|(group, size)| {
            let used = group.runs.cpu_above(Decimal::ZERO, size.needed_vcpu.times(demand.cpu_busy.0));
            used.checked_div(group.runs.work().0.times(size.vcpu))
        });
        let busy = busy.max().unwrap_or_default().round_dp(6);
        let status = self.allows(Key::CpuBaseline, busy).unwrap_or(CheckStatus::Unproven);
        self.record(Need::CpuBusy, status, |sheet| {
            sheet.wording(Key::CpuBaseline, text!("{} of the CPU, sustained", Share(busy)), |share| {
                text!("throttled to {share}")
            })
        });
    }

    pub(super) fn check_duration(&mut self, idle: Seconds) {
        let (ask, demand) = (self.ask, self.ask.demand);
        let longest = if idle.0.is_zero() { demand.longest } else { Seconds(demand.longest.0.plus(idle.0)) };
        let asked = || ask.phrases.get(Need::Duration, [longest.0], || text!("a session of {longest}"));
        match self.allows(Key::MaxSession, longest.0) {
            None if demand.workload.restartable => {}
            None => self.unknown_limit(Need::Duration, Key::MaxSession, demand.stated.duration, asked),
            Some(CheckStatus::Met) if !demand.stated.duration => {}
            Some(status) => {
                if status == CheckStatus::Failed {
                    self.warn(WarningKind::SessionLimit, |sheet| {
                        text!("A session of {longest} is longer than the plan's limit, so it must be restarted every {}.", sheet.resolve(Key::MaxSession).describe())
                    });
                }
                let status = if demand.workload.restartable { CheckStatus::Met } else { status };
                self.record(Need::Duration, status, |sheet| {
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
