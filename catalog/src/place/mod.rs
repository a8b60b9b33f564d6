//! Where a region is. Norway is in the EEA and not in the EU; the UK and Switzerland are in neither.

mod clouds;
mod table;

use std::{collections::BTreeMap, fmt, str::FromStr, sync::LazyLock};

use table::{AREAS, LOCALITIES, OTHER_CITIES, Row};

use crate::{closest, fold, same_spelling};

/// An area, a country, a state or a city, as its position in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(usize);

/// How someone's name for a region is understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceReading {
    Named(Place),
    /// A cloud's region stands for the place where it is.
    CloudRegion {
        cloud: &'static str,
        place: Place,
    },
    /// A city that is not a place of its own stands for the place around it.
    Around {
        city: &'static str,
        place: Place,
    },
}

impl PlaceReading {
    pub fn of(text: &str) -> Option<Self> {
        let around = || {
            OTHER_CITIES.iter().find_map(|(cities, place)| {
                let city = cities.iter().find(|city| same_spelling(city, text))?;
                Some(Self::Around { city, place: Place::find(place)? })
            })
        };
        let in_cloud = || {
            let (cloud, place) = clouds::find(text)?;
            Some(Self::CloudRegion { cloud, place: Place::find(place)? })
        };
        Place::find(text).map(Self::Named).or_else(in_cloud).or_else(around)
    }

    pub fn place(self) -> Place {
        match self {
            Self::Named(place) | Self::CloudRegion { place, .. } | Self::Around { place, .. } => place,
        }
    }
}

fn rows() -> impl Iterator<Item = &'static Row> {
    AREAS.iter().chain(LOCALITIES)
}

impl Place {
    pub const ANYWHERE: Self = Self(0);

    /// Every spelling that is long enough to tell a slip from another place.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let cities = OTHER_CITIES.iter().flat_map(|(cities, _)| cities.iter());
        let names = rows().flat_map(|row| &row.0[1..]).chain(cities);
        names.copied().filter(|name| name.len() > 3 && !name.contains('('))
    }

    /// As parsing does, for where text that is no place is not a mistake.
    pub fn find(text: &str) -> Option<Self> {
        static BY_SPELLING: LazyLock<BTreeMap<String, Place>> = LazyLock::new(|| {
            let rows = rows().enumerate();
            rows.flat_map(|(index, row)| row.0.iter().map(move |name| (fold(name), Place(index)))).collect()
        });
        BY_SPELLING.get(&fold(text)).copied()
    }

    fn row(self) -> &'static Row {
        AREAS.get(self.0).unwrap_or_else(|| &LOCALITIES[self.0 - AREAS.len()])
    }

    pub fn id(self) -> &'static str {
        self.row().0[0]
    }

    pub fn name(self) -> &'static str {
        self.row().0[1]
    }

    /// True of a country, a union of countries or a continent.
    pub fn is_area(self) -> bool {
        self.0 < AREAS.len()
    }

    /// This place, then each that contains it.
    pub fn outwards(self) -> impl Iterator<Item = Place> {
        static PARENTS: LazyLock<Vec<Option<Place>>> =
            LazyLock::new(|| rows().map(|row| Place::find(row.1)).collect());
        std::iter::successors(Some(self), |place| PARENTS[place.0])
    }

    /// True if everything in this place is also in `area`.
    pub fn is_within(self, area: Place) -> bool {
        area == Self::ANYWHERE || self.outwards().any(|place| place == area)
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::find(text).ok_or_else(|| {
            let names: Vec<&str> = Self::names().filter(|name| Self::find(name).is_some()).collect();
            let hint =
                closest(text, &names).unwrap_or_else(|| "name a country or an area, such as de or eu".into());
            format!("`{text}` is not a known place; {hint}")
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_tables_means_one_place() {
        for (index, (names, parent)) in rows().enumerate() {
            assert!(names.iter().all(|name| Place::find(name) == Some(Place(index))), "{names:?}");
            assert!(parent.is_empty() || Place::find(parent).is_some(), "{names:?}");
        }
        for city in OTHER_CITIES.iter().flat_map(|(cities, _)| cities.iter()) {
            assert!(matches!(PlaceReading::of(city), Some(PlaceReading::Around { .. })), "{city}");
        }
        for (id, _) in clouds::CLOUDS.iter().flat_map(|(_, regions)| regions.iter()) {
            assert!(matches!(PlaceReading::of(id), Some(PlaceReading::CloudRegion { .. })), "{id}");
        }
    }
}
