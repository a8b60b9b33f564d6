//! The parts that an offering is sold in, and which of them a claim is about.

use std::ops::{BitOr, BitOrAssign};

use chrono::NaiveDate;

word_enum! {
    /// A kind of part. A configuration has at most one part of each kind, except for add-ons.
    Dimension, "a kind of part" {
        Runtime = "runtime",
        Deployment = "deployment",
        Plan = "plan",
        Region = "region",
        AddOn = "add-on",
        Gpu = "GPU",
        Shape = "shape",
        AnyGpu = "any GPU",
        Spot = "spot",
    }
}

/// A set of one offering's parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts(u128);

impl Parts {
    pub const NONE: Self = Self(0);
    pub const MANAGED: Self = Self(1);
    pub const BYOC: Self = Self(1 << 1);
    pub const SELF_HOSTED: Self = Self(1 << 2);
    /// Some GPU is attached.
    pub const ANY_GPU: Self = Self(1 << 3);
    pub const SPOT: Self = Self(1 << 4);

    /// The ids and kinds of the five parts above, which every offering has.
    pub(crate) const BUILT_IN_IDS: [(&str, Dimension); 5] = [
        ("managed", Dimension::Deployment),
        ("byoc", Dimension::Deployment),
        ("self-hosted", Dimension::Deployment),
        ("gpu", Dimension::AnyGpu),
        ("spot", Dimension::Spot),
    ];

    /// The set of only the `index`th part, if a set has room for it.
    pub(crate) fn nth(index: usize) -> Option<Self> {
        1u128.checked_shl(u32::try_from(index).ok()?).map(Self)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Parts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Parts {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Their union.
impl FromIterator<Parts> for Parts {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::bitor)
    }
}

/// A runtime, plan, region, add-on, GPU or shape.
#[derive(Clone, Debug)]
pub struct Part {
    pub id: String,
    pub name: String,
    pub dimension: Dimension,
    pub bit: Parts,
}

/// Where a claim holds: for each kind of part that it names, any of the parts named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope(Vec<(Dimension, Parts)>);

impl Scope {
    pub(crate) fn with(mut self, part: &Part) -> Self {
        match self.0.iter_mut().find(|(dimension, _)| *dimension == part.dimension) {
            Some((_, parts)) => *parts |= part.bit,
            None => self.0.push((part.dimension, part.bit)),
        }
        self.0.sort_by_key(|&(dimension, _)| dimension);
        self
    }

    pub fn covers(&self, configuration: Parts) -> bool {
        self.0.iter().all(|(_, parts)| parts.overlaps(configuration))
    }

    /// Every part named.
    pub fn parts(&self) -> Parts {
        self.0.iter().fold(Parts::NONE, |all, &(_, parts)| all | parts)
    }

    pub fn names(&self, dimension: Dimension) -> bool {
        self.0.iter().any(|&(named, _)| named == dimension)
    }

    /// How many kinds of part it names.
    pub(crate) fn narrowness(&self) -> u8 {
        self.0.len() as u8
    }
}

/// One configuration on one day: what a fact is resolved for.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub parts: Parts,
    pub day: NaiveDate,
}

impl Setting {
    pub fn with(self, parts: Parts) -> Self {
        Self { parts: self.parts | parts, ..self }
    }
}
