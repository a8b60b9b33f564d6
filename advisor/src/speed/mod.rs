//! How fast each offering does one job, against a reference: see `docs/speed.md`.

mod choice;
pub(crate) mod name;

pub(crate) use choice::{Cohort, FEWEST_RUNS, JobSize, OtherVersion, Timed, WorkSize};
use rust_decimal::{Decimal, dec, prelude::FromPrimitive};
use sanderling_catalog::{Catalog, Dimension, Offering, Part, document::Problem, same_spelling, suggestion};

use crate::{job_summary::JobSummary, query::Query, summary::Estimate};

/// An unmeasured offering may be this many times faster or slower than the middle, however alike the measured ones
/// are. It is a rule of thumb, and about the spread of the published timings.
const LEAST_SPREAD: f64 = 2.0;

#[derive(Debug)]
pub(crate) struct Speeds<'a> {
    pub cohort: Cohort<'a>,
    pub reference: Reference<'a>,
    /// The work is of the size at which the job was timed.
    pub is_same_size: bool,
    /// Medians alone, taken at their word, for a quick look at what a job would change.
    pub is_rough: bool,
}

/// Where a session takes the time that the query states.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reference<'a> {
    /// At the median of the measured offerings.
    Middle,
    On {
        offering: &'a Offering,
        runtime: Option<&'a Part>,
        /// The offering's other runtimes have their own speeds. Only naming it with no runtime takes them all as stated.
        is_one_runtime: bool,
    },
}

/// What the busy part of a session is multiplied by on one configuration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Factors {
    /// Of the bill's lines: the median, or the slow end where the ratio is not measured.
    pub billed: Decimal,
    pub low: Decimal,
    pub high: Decimal,
    /// As in [`Scale`].
    pub vcpus: Decimal,
}

/// How the work on one configuration differs from the work as stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Scale {
    /// Multiplies the busy part of a session.
    pub busy: Decimal,
    /// Multiplies the vCPUs, where the measured speed took more than the other offerings' did.
    pub vcpus: Decimal,
}

impl Scale {
    pub const NONE: Self = Self { busy: Decimal::ONE, vcpus: Decimal::ONE };
}

/// What is known of the job on one configuration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Speed<'a> {
    pub timed: Option<Timed<'a>>,
    /// Set if half of the runs there failed, or more.
    pub failures: Option<&'a JobSummary>,
    pub is_reference: bool,
    pub factors: Factors,
}

impl Speed<'_> {
    /// Its range is only a rule of thumb.
    pub fn is_guessed(self) -> bool {
        self.timed.is_none() && !self.is_reference
    }
}

impl<'a> Reference<'a> {
    pub fn of(query: &Query, catalog: &'a Catalog) -> Result<Self, Problem> {
        let stated = query.workload.job_reference.as_deref();
        let Some(name) = stated.or(query.incumbent.as_deref()) else { return Ok(Self::Middle) };
        let fail = |message| Problem::new(message).under("workload.job_reference");
        let (name, named_runtime) = name.split_once('/').map_or((name, None), |(id, of)| (id, Some(of)));
        let offering = catalog.offering_called(name).map_err(fail)?;
        let runtimes = || offering.parts_of(Dimension::Runtime);
        let find = |id: &str| runtimes().find(|part| same_spelling(&part.id, id));
        let runtime = match named_runtime {
            None => query.require.runtime.as_deref().and_then(find).or(runtimes().next()),
            Some(id) => Some(find(id).ok_or_else(|| {
                let hint = suggestion(id, &Vec::from_iter(runtimes().map(|part| &part.id)));
                fail(format!("{} has no runtime `{id}`; {hint}", offering.name))
            })?),
        };
        Ok(Self::On { offering, runtime, is_one_runtime: named_runtime.is_some() || stated.is_none() })
    }
}

impl Factors {
    const UNCHANGED: Self =
        Self { billed: Decimal::ONE, low: Decimal::ONE, high: Decimal::ONE, vcpus: Decimal::ONE };

    /// That of the bill's lines, and then both ends if there is a range.
    pub fn each(self) -> impl Iterator<Item = Scale> {
        let all = [self.billed, self.low, self.high].map(|busy| Scale { busy, vcpus: self.vcpus });
        all.into_iter().take(if self.low == self.high { 1 } else { 3 })
    }
}

impl<'a> Speeds<'a> {
    /// `is_as_measured` is false of the user's own machines, and of a sandbox with a GPU.
    pub fn on(&self, offering: &Offering, runtime: Option<&str>, is_as_measured: bool) -> Speed<'a> {
        let timed = self.cohort.timed(&offering.id, runtime).filter(|_| is_as_measured);
        // Choosing a runtime that nobody timed must not hide how the job did on the others.
        let mut others = offering.parts_of(Dimension::Runtime).filter(|_| timed.is_none());
        let failures = (self.cohort.failures(offering, runtime))
            .or_else(|| others.find_map(|other| self.cohort.failures(offering, Some(&other.id))));
        let is_reference = match self.reference {
            Reference::Middle => false,
            Reference::On { offering: own, runtime: own_runtime, is_one_runtime } => {
                own.id == offering.id && (!is_one_runtime || own_runtime.map(|part| &*part.id) == runtime)
            }
        };
        Speed {
            timed,
            failures: failures.filter(|_| is_as_measured),
            is_reference,
            factors: if is_reference { Factors::UNCHANGED } else { self.factors(timed) },
        }
    }

    /// Every scale that [`Self::on`] can give, with repeats.
    pub fn all_scales(&self) -> impl Iterator<Item = Scale> {
        let each = self.cohort.timings.iter().copied().map(Some).chain([None]);
        each.flat_map(|timed| self.factors(timed).each())
    }

    /// `None` if the reference is an offering that is not measured. The middle is a definition, and has no interval.
    pub fn reference_time(&self) -> Option<Estimate> {
        match self.reference {
            Reference::Middle => {
                let value = self.cohort.middle_ms();
                Some(Estimate { value, low: value, high: value })
            }
            Reference::On { offering, runtime, .. } => {
                Some(self.cohort.timed(&offering.id, runtime.map(|part| &*part.id))?.time)
            }
        }
    }

    pub fn reference_ms(&self) -> Option<f64> {
        self.reference_time().map(|time| time.value)
    }

    /// The least and the most that a run is taken to last where nobody measured it.
    pub fn unmeasured_ms(&self) -> (f64, f64) {
        let (middle, times) = (self.cohort.middle_ms(), self.cohort.timings.iter().map(|timed| timed.time));
        let least = (middle / LEAST_SPREAD, middle * LEAST_SPREAD);
        times.fold(least, |(low, high), time| (low.min(time.low), high.max(time.high)))
    }

    fn factors(&self, timed: Option<Timed<'_>>) -> Factors {
        let (low, high) =
            timed.map_or_else(|| self.unmeasured_ms(), |timed| (timed.time.low, timed.time.high));
        let reference = self.reference_ms();
        let (fastest, slowest) =
            self.reference_time().map_or_else(|| self.unmeasured_ms(), |time| (time.low, time.high));
        let (low, high) = (ratio(low, slowest), ratio(high, fastest));
        let billed =
            timed.zip(reference).map_or(high, |(timed, reference)| ratio(timed.time.value, reference));
        let (low, high) = match (self.is_rough, self.is_same_size) {
            (true, _) => (billed, billed),
            (false, true) => (low, high),
            // At another size, a difference may carry over in full or not at all.
            (false, false) => (low.min(Decimal::ONE), high.max(Decimal::ONE)),
        };
        let bought = timed.and_then(|timed| {
            Some(ratio(timed.summary.billed_vcpu?.0.as_f64(), self.cohort.size.vcpu.0.as_f64()))
        });
        Factors { billed, low, high, vcpus: bought.unwrap_or(Decimal::ONE) }
    }
}

/// To three decimals, so that a reader can redo the bill.
fn ratio(amount: f64, reference: f64) -> Decimal {
    let (least, most) = (dec!(0.001), Decimal::ONE_THOUSAND);
    Decimal::from_f64(amount / reference).unwrap_or(most).round_dp(3).clamp(least, most).normalize()
}
