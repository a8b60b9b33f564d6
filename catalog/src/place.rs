//! Where a region is. The UK, Switzerland and Norway are in Europe and not in the EU.

use std::{collections::BTreeMap, fmt, str::FromStr, sync::LazyLock};

use crate::{fold, suggestion};

/// An id, its other spellings (the first is its name), and the place that contains it.
type Row = (&'static [&'static str], &'static str);

#[rustfmt::skip]
const PLACES: &[Row] = &[
    (&["anywhere", "anywhere", "global"], ""),
    (&["north-america", "North America"], ""), (&["south-america", "South America", "latam"], ""),
    (&["europe", "Europe"], ""), (&["apac", "Asia-Pacific", "asia", "ap"], ""),
    (&["middle-east", "the Middle East"], ""), (&["africa", "Africa"], ""),
    (&["eu", "the EU", "European Union"], "europe"),
    (&["us", "the US", "usa", "United States"], "north-america"),
    (&["ca", "Canada"], "north-america"), (&["mx", "Mexico"], "north-america"),
    (&["br", "Brazil"], "south-america"), (&["cl", "Chile"], "south-america"),
    (&["gb", "the UK", "uk", "United Kingdom", "Britain"], "europe"),
    (&["ch", "Switzerland"], "europe"), (&["no", "Norway"], "europe"), (&["is", "Iceland"], "europe"),
    (&["at", "Austria"], "eu"), (&["be", "Belgium"], "eu"), (&["cz", "Czechia"], "eu"), (&["de", "Germany"], "eu"),
    (&["dk", "Denmark"], "eu"), (&["es", "Spain"], "eu"), (&["fi", "Finland"], "eu"), (&["fr", "France"], "eu"),
    (&["gr", "Greece"], "eu"), (&["ie", "Ireland"], "eu"), (&["it", "Italy"], "eu"),
    (&["nl", "the Netherlands", "Netherlands"], "eu"), (&["pl", "Poland"], "eu"), (&["pt", "Portugal"], "eu"),
    (&["ro", "Romania"], "eu"), (&["se", "Sweden"], "eu"),
    (&["au", "Australia"], "apac"), (&["cn", "China"], "apac"), (&["hk", "Hong Kong"], "apac"),
    (&["id", "Indonesia"], "apac"), (&["in", "India"], "apac"), (&["jp", "Japan"], "apac"),
    (&["kr", "South Korea", "Korea"], "apac"), (&["my", "Malaysia"], "apac"), (&["nz", "New Zealand"], "apac"),
    (&["sg", "Singapore"], "apac"), (&["th", "Thailand"], "apac"), (&["tw", "Taiwan"], "apac"),
    (&["ae", "the UAE", "uae"], "middle-east"), (&["bh", "Bahrain"], "middle-east"), (&["il", "Israel"], "middle-east"),
    (&["qa", "Qatar"], "middle-east"), (&["sa", "Saudi Arabia"], "middle-east"),
    (&["za", "South Africa"], "africa"),
];

/// A country or a larger area, as its position in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(usize);

impl Place {
    pub const ANYWHERE: Self = Self(0);

    pub fn ids() -> impl Iterator<Item = &'static str> {
        PLACES.iter().map(|row| row.0[0])
    }

    /// As parsing does, for where text that is no place is not a mistake.
    pub fn find(text: &str) -> Option<Self> {
        static BY_SPELLING: LazyLock<BTreeMap<String, Place>> = LazyLock::new(|| {
            let rows = PLACES.iter().enumerate();
            rows.flat_map(|(index, row)| row.0.iter().map(move |name| (fold(name), Place(index)))).collect()
        });
        BY_SPELLING.get(&fold(text)).copied()
    }

    pub fn id(self) -> &'static str {
        PLACES[self.0].0[0]
    }

    pub fn name(self) -> &'static str {
        PLACES[self.0].0[1]
    }

    /// True if everything in this place is also in `area`.
    pub fn is_within(self, area: Place) -> bool {
        static PARENTS: LazyLock<Vec<Option<Place>>> =
            LazyLock::new(|| PLACES.iter().map(|row| Place::find(row.1)).collect());
        area == Self::ANYWHERE
            || std::iter::successors(Some(self), |place| PARENTS[place.0]).any(|place| place == area)
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::find(text).ok_or_else(|| {
            format!("`{text}` is not a known place; {}", suggestion(text, &Vec::from_iter(Self::ids())))
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
