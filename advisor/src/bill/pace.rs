//! The speeds at which a configuration is billed and checked.

use sanderling_catalog::Dimension;

use super::dearness_at;
use crate::{
    demand::Demand,
    expand::Configuration,
    size::{Size, size},
    speed::Speed,
};

/// The work at one speed, with each reading of the sizes that are sold.
pub(crate) struct Pace<'a> {
    pub demand: &'a Demand<'a>,
    pub readings: Vec<Vec<Size<'a>>>,
}

impl<'a> Pace<'a> {
    pub fn new(configuration: Configuration<'a>, demand: &'a Demand<'a>) -> Self {
        Self { demand, readings: size(&configuration, demand, dearness_at) }
    }
}

/// `None` if the work is not priced by the speed of a job.
pub(crate) fn speed_on<'a>(configuration: Configuration<'_>, demand: &Demand<'a>) -> Option<Speed<'a>> {
    let (speeds, runtime) = (demand.speeds.as_ref()?, configuration.id(Dimension::Runtime));
    Some(speeds.on(configuration.offering, runtime, configuration.is_as_measured()))
}

/// That of the bill's lines, and then the fastest and the slowest. With no job, there is only the work as stated.
pub(crate) fn paces<'a>(configuration: Configuration<'a>, demand: &'a Demand<'a>) -> Vec<Pace<'a>> {
    match speed_on(configuration, demand) {
        None => vec![Pace::new(configuration, demand)],
        Some(speed) => speed.factors.each().map(|scale| Pace::new(configuration, demand.at(scale))).collect(),
    }
}
