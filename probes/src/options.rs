//! Reads a target's options. One that a provider cannot honour is refused, since a sample would
//! otherwise name a region or size that was never asked of it.

use crate::{Error, Options, Placement, Result, Size};

/// The size of the default workload, so that providers are measured alike.
pub const USUAL_VCPUS: f64 = 2.0;
const USUAL_MIB_PER_VCPU: u64 = 2048;
pub const USUAL_SIZE: Size = sized(USUAL_VCPUS, USUAL_VCPUS as u64 * USUAL_MIB_PER_VCPU);

/// The most that a target or a job may ask for. It keeps a driver's arithmetic on sizes from overflowing.
pub const MOST_VCPUS: f64 = 1024.0;
pub const MOST_TIB: u64 = 16;

/// The placement as the options give it. `extra` names the provider's own options.
pub fn placement(options: &Options, extra: &[&str]) -> Result<Placement> {
    if let Some(unknown) = options.extra.keys().find(|name| !extra.contains(&name.as_str())) {
        let known = if extra.is_empty() { "none".into() } else { extra.join(", ") };
        return Err(Error::setup(format!("unknown option `{unknown}`; this target's own options: {known}")));
    }
    let Size { vcpu, memory_mib } = options.size;
    if vcpu.is_some_and(|vcpu| !(vcpu > 0.0 && vcpu <= MOST_VCPUS)) {
        return Err(Error::setup(format!("the number of vCPUs must be above 0 and at most {MOST_VCPUS}")));
    }
    if memory_mib.is_some_and(|mib| !(1..=MOST_TIB << 20).contains(&mib)) {
        return Err(Error::setup(format!("the memory must be above 0 and at most {MOST_TIB} TiB")));
    }
    let (region, image) = (options.region.clone(), options.image.clone());
    Ok(Placement { region, image, size: options.size, ..Placement::default() })
}

/// For a driver that works out its own placement. `accepted` names its options, besides a size and a model.
pub fn accept_only(options: &Options, accepted: &[&str]) -> Result<()> {
    let general = [("region", &options.region), ("image", &options.image)];
    let given = general.into_iter().filter_map(|(name, value)| value.as_ref().map(|_| name));
    match given.chain(options.extra.keys().map(String::as_str)).find(|name| !accepted.contains(name)) {
        Some(name) => Err(Error::setup(format!("this target takes no `{name}` option"))),
        None => Ok(()),
    }
}

pub fn refuse_region(placement: &Placement, why: &str) -> Result<()> {
    match placement.region {
        Some(_) => Err(Error::setup(format!("this target takes no region: {why}"))),
        None => Ok(()),
    }
}

/// The vCPUs and MiB asked for, with the usual size for what was left out.
pub fn size_or_usual(size: Size) -> (f64, u64) {
    let vcpu = size.vcpu.unwrap_or(USUAL_VCPUS);
    (vcpu, size.memory_mib.unwrap_or((vcpu * USUAL_MIB_PER_VCPU as f64).ceil() as u64))
}

/// Fills in what a size leaves out from the usual one, and gives its vCPUs and MiB.
pub fn complete(size: &mut Size) -> (f64, u64) {
    let (vcpu, memory_mib) = size_or_usual(*size);
    *size = sized(vcpu, memory_mib);
    (vcpu, memory_mib)
}

/// Where an image fixes the size, the target has to state it, since the price depends on it.
pub fn check_size_is_stated(size: Size) -> Result<()> {
    match size.vcpu.and(size.memory_mib) {
        Some(_) => Ok(()),
        None => Err(Error::setup("the `image` sets the size, so give its `vcpu` and `memory` too")),
    }
}

pub const fn sized(vcpu: f64, memory_mib: u64) -> Size {
    Size { vcpu: Some(vcpu), memory_mib: Some(memory_mib) }
}

pub fn whole(vcpu: f64) -> Result<u64> {
    if vcpu.fract() == 0.0 {
        Ok(vcpu as u64)
    } else {
        Err(Error::setup(format!("this target needs a whole number of vCPUs, not {vcpu}")))
    }
}

/// The vCPUs that a size states, or else those that its memory takes at the usual ratio.
pub fn implied_vcpus(size: Size) -> Option<f64> {
    size.vcpu.or(size.memory_mib.map(|mib| mib.div_ceil(USUAL_MIB_PER_VCPU) as f64))
}

/// Fills in a size for a provider that always gives 2 GiB with each vCPU, and gives its vCPUs.
pub fn complete_at_usual_ratio(size: &mut Size) -> Result<u64> {
    let vcpus = whole(implied_vcpus(*size).unwrap_or(USUAL_VCPUS))?;
    let memory_mib = vcpus * USUAL_MIB_PER_VCPU;
    if let Some(mib) = size.memory_mib.filter(|mib| *mib != memory_mib) {
        return Err(Error::setup(format!(
            "this target gives 2 GiB with each vCPU, so not {mib} MiB with {vcpus}"
        )));
    }
    *size = sized(vcpus as f64, memory_mib);
    Ok(vcpus)
}
