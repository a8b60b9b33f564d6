//! The places that have names.

/// An id, its other spellings (the first is its name), and the place that contains it.
pub(super) type Row = (&'static [&'static str], &'static str);

/// Continents, unions and countries.
#[rustfmt::skip]
pub(super) const AREAS: &[Row] = &[
    (&["anywhere", "anywhere", "global"], ""),
    (&["north-america", "North America"], ""), (&["south-america", "South America", "latam"], ""),
    (&["europe", "Europe"], ""), (&["apac", "Asia-Pacific", "Asia", "ap"], ""),
    (&["middle-east", "the Middle East"], ""), (&["africa", "Africa"], ""),
    (&["eea", "the EEA", "European Economic Area"], "europe"), (&["eu", "the EU", "European Union"], "eea"),
    (&["us", "the US", "usa", "United States", "United States of America"], "north-america"),
    (&["ca", "Canada"], "north-america"), (&["mx", "Mexico"], "north-america"),
    (&["ar", "Argentina"], "south-america"), (&["br", "Brazil"], "south-america"),
    (&["cl", "Chile"], "south-america"), (&["co", "Colombia"], "south-america"),
    (&["gb", "the UK", "uk", "United Kingdom", "Britain", "Great Britain"], "europe"),
    (&["ch", "Switzerland"], "europe"), (&["ua", "Ukraine"], "europe"),
    (&["no", "Norway"], "eea"), (&["is", "Iceland"], "eea"), (&["li", "Liechtenstein"], "eea"),
    (&["be", "Belgium"], "eu-west"), (&["fr", "France"], "eu-west"), (&["ie", "Ireland"], "eu-west"),
    (&["lu", "Luxembourg"], "eu-west"), (&["nl", "the Netherlands", "Netherlands", "Holland"], "eu-west"),
    (&["at", "Austria"], "eu-central"), (&["cz", "Czechia", "Czech Republic"], "eu-central"),
    (&["de", "Germany", "Deutschland"], "eu-central"), (&["hu", "Hungary"], "eu-central"),
    (&["pl", "Poland"], "eu-central"), (&["si", "Slovenia"], "eu-central"), (&["sk", "Slovakia"], "eu-central"),
    (&["dk", "Denmark"], "eu-north"), (&["ee", "Estonia"], "eu-north"), (&["fi", "Finland"], "eu-north"),
    (&["lt", "Lithuania"], "eu-north"), (&["lv", "Latvia"], "eu-north"), (&["se", "Sweden"], "eu-north"),
    (&["cy", "Cyprus"], "eu-south"), (&["es", "Spain"], "eu-south"), (&["gr", "Greece"], "eu-south"),
    (&["it", "Italy"], "eu-south"), (&["mt", "Malta"], "eu-south"), (&["pt", "Portugal"], "eu-south"),
    (&["bg", "Bulgaria"], "eu"), (&["hr", "Croatia"], "eu"), (&["ro", "Romania"], "eu"),
    (&["au", "Australia"], "apac"), (&["cn", "China"], "apac"), (&["hk", "Hong Kong"], "apac"),
    (&["id", "Indonesia"], "apac"), (&["in", "India"], "apac"), (&["jp", "Japan"], "apac"),
    (&["kr", "South Korea", "Korea"], "apac"), (&["my", "Malaysia"], "apac"), (&["nz", "New Zealand"], "apac"),
    (&["ph", "the Philippines", "Philippines"], "apac"), (&["sg", "Singapore"], "apac"),
    (&["th", "Thailand"], "apac"), (&["tw", "Taiwan"], "apac"), (&["vn", "Vietnam"], "apac"),
    (&["ae", "the UAE", "uae", "United Arab Emirates"], "middle-east"), (&["bh", "Bahrain"], "middle-east"),
    (&["il", "Israel"], "middle-east"), (&["qa", "Qatar"], "middle-east"), (&["sa", "Saudi Arabia"], "middle-east"),
    (&["ke", "Kenya"], "africa"), (&["ng", "Nigeria"], "africa"), (&["za", "South Africa"], "africa"),
];

/// The clouds' customary zones, and the states and cities where their regions are.
#[rustfmt::skip]
pub(super) const LOCALITIES: &[Row] = &[
    (&["eu-west", "EU West (Ireland, France and Benelux)"], "eu"),
    (&["eu-central", "EU Central (Germany to Poland and Hungary)"], "eu"),
    (&["eu-north", "EU North (its Nordic and Baltic members)"], "eu"),
    (&["eu-south", "EU South (Portugal to Cyprus)"], "eu"),
    (&["us-east", "US East", "East US", "Eastern US", "East Coast", "US East Coast"], "us"),
    (&["us-central", "US Central", "Central US"], "us"),
    (&["us-west", "US West", "West US", "Western US", "West Coast", "US West Coast"], "us"),
    (&["virginia", "Virginia", "Northern Virginia", "North Virginia", "N. Virginia"], "us-east"),
    (&["ohio", "Ohio"], "us-east"), (&["new-jersey", "New Jersey"], "us-east"),
    (&["south-carolina", "South Carolina"], "us-east"),
    (&["illinois", "Illinois"], "us-central"), (&["iowa", "Iowa"], "us-central"), (&["texas", "Texas"], "us-central"),
    (&["oregon", "Oregon"], "us-west"), (&["california", "California"], "us-west"),
    (&["northern-california", "Northern California", "N. California", "Bay Area"], "california"),
    (&["los-angeles", "Los Angeles"], "california"),
    (&["montreal", "Montréal"], "ca"), (&["toronto", "Toronto"], "ca"), (&["sao-paulo", "São Paulo"], "br"),
    (&["london", "London"], "gb"), (&["zurich", "Zurich", "Zürich"], "ch"), (&["amsterdam", "Amsterdam"], "nl"),
    (&["dublin", "Dublin"], "ie"), (&["frankfurt", "Frankfurt", "Frankfurt am Main"], "de"), (&["milan", "Milan"], "it"),
    (&["paris", "Paris"], "fr"), (&["stockholm", "Stockholm"], "se"),
    (&["melbourne", "Melbourne"], "au"), (&["sydney", "Sydney"], "au"),
    (&["delhi", "Delhi", "New Delhi"], "in"), (&["hyderabad", "Hyderabad"], "in"), (&["mumbai", "Mumbai"], "in"),
    (&["osaka", "Osaka"], "jp"), (&["tokyo", "Tokyo"], "jp"), (&["seoul", "Seoul"], "kr"),
    (&["cape-town", "Cape Town"], "za"), (&["johannesburg", "Johannesburg"], "za"),
];

/// Cities and states that are read as the place around them. Washington's data centres are in Virginia.
#[rustfmt::skip]
pub(super) const OTHER_CITIES: &[(&[&str], &str)] = &[
    (&["Ashburn", "Washington, D.C."], "virginia"), (&["Cleveland", "Columbus"], "ohio"),
    (&["Newark", "Secaucus"], "new-jersey"),
    (&["New York", "New York City", "NYC", "Boston", "Atlanta", "Miami", "Philadelphia", "Florida"], "us-east"),
    (&["Chicago"], "illinois"), (&["Dallas", "Austin", "Houston"], "texas"), (&["Portland", "The Dalles"], "oregon"),
    (&["San Francisco", "San Jose", "Silicon Valley"], "northern-california"), (&["San Diego"], "california"),
    (&["Seattle", "Washington State", "Phoenix", "Arizona", "Las Vegas", "Nevada", "Salt Lake City", "Utah"], "us-west"),
    (&["Denver"], "us"), (&["Vancouver", "Calgary", "Ottawa", "Quebec"], "ca"), (&["Mexico City"], "mx"),
    (&["Rio de Janeiro"], "br"), (&["Santiago"], "cl"), (&["Buenos Aires"], "ar"), (&["Bogota"], "co"),
    (&["Manchester", "Edinburgh", "Cardiff", "England"], "gb"), (&["Geneva", "Bern"], "ch"), (&["Oslo"], "no"),
    (&["Reykjavik"], "is"), (&["Berlin", "Munich", "München", "Hamburg", "Nuremberg", "Cologne"], "de"),
    (&["Marseille", "Lyon"], "fr"), (&["Rotterdam"], "nl"), (&["Brussels"], "be"), (&["Vienna"], "at"),
    (&["Prague"], "cz"), (&["Warsaw"], "pl"), (&["Budapest"], "hu"), (&["Bucharest"], "ro"), (&["Copenhagen"], "dk"),
    (&["Helsinki"], "fi"), (&["Tallinn"], "ee"), (&["Madrid", "Barcelona"], "es"), (&["Lisbon"], "pt"),
    (&["Rome", "Turin"], "it"), (&["Athens"], "gr"),
    (&["Bangalore", "Bengaluru", "Chennai", "Pune"], "in"), (&["Beijing", "Shanghai", "Shenzhen"], "cn"),
    (&["Taipei"], "tw"), (&["Jakarta"], "id"), (&["Bangkok"], "th"), (&["Kuala Lumpur"], "my"), (&["Manila"], "ph"),
    (&["Auckland"], "nz"), (&["Brisbane", "Perth", "Canberra"], "au"),
    (&["Dubai", "Abu Dhabi"], "ae"), (&["Tel Aviv"], "il"), (&["Doha"], "qa"), (&["Riyadh"], "sa"),
    (&["Lagos"], "ng"), (&["Nairobi"], "ke"),
];
