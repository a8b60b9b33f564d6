//! A region as it was asked for: a place, one vendor's own name for a region, or both.

use sanderling_catalog::{Dimension, Offering, Part, Place, PlaceReading, same_spelling};

#[derive(Clone, Copy)]
pub(crate) struct Region<'q> {
    pub typed: &'q str,
    /// `None` for a name that only a vendor knows.
    pub reading: Option<PlaceReading>,
}

impl<'q> Region<'q> {
    pub fn new(typed: &'q str) -> Self {
        Self { typed, reading: PlaceReading::of(typed) }
    }

    pub fn place(self) -> Option<Place> {
        self.reading.map(PlaceReading::place)
    }

    /// The offering's own region of this name, which is then the one that is meant.
    pub fn pinned_in(self, offering: &Offering) -> Option<&Part> {
        let mut regions = offering.parts_of(Dimension::Region);
        match self.place() {
            // A vendor's `sa` may be South America, and its `us` only one of several regions in the US.
            Some(place) if place.is_area() && self.reading == Some(PlaceReading::Named(place)) => None,
            Some(_) => regions.find(|region| region.id.eq_ignore_ascii_case(self.typed)),
            None => regions.find(|region| same_spelling(&region.id, self.typed)),
        }
    }
}
