//! Where the regions of the three large clouds are. Azure's `eastus`, `centralus` and `westus` spell places.

use crate::same_spelling;

/// Each region's id, and its place.
type Regions = &'static [(&'static str, &'static str)];

pub(super) const CLOUDS: [(&str, Regions); 3] = [("AWS", AWS), ("Google Cloud", GOOGLE), ("Azure", AZURE)];

/// The cloud and the place. Hyphens count, since `us-west-1` is in California and `us-west1` in Oregon.
pub(super) fn find(text: &str) -> Option<(&'static str, &'static str)> {
    let hyphenated = text.trim().to_lowercase().replace([' ', '_'], "-");
    let is_meant = |id: &str| if id.contains('-') { id == hyphenated } else { same_spelling(id, text) };
    CLOUDS.iter().find_map(|&(cloud, regions)| Some((cloud, regions.iter().find(|(id, _)| is_meant(id))?.1)))
}

#[rustfmt::skip]
const AWS: Regions = &[
    ("us-east-1", "virginia"), ("us-east-2", "ohio"), ("us-west-1", "northern-california"),
    ("us-west-2", "oregon"), ("ca-central-1", "montreal"), ("ca-west-1", "ca"), ("mx-central-1", "mx"),
    ("sa-east-1", "sao-paulo"), ("eu-central-1", "frankfurt"), ("eu-central-2", "zurich"),
    ("eu-north-1", "stockholm"), ("eu-south-1", "milan"), ("eu-south-2", "es"), ("eu-west-1", "ie"),
    ("eu-west-2", "london"), ("eu-west-3", "paris"), ("ap-east-1", "hk"), ("ap-east-2", "tw"),
    ("ap-northeast-1", "tokyo"), ("ap-northeast-2", "seoul"), ("ap-northeast-3", "osaka"),
    ("ap-south-1", "mumbai"), ("ap-south-2", "hyderabad"), ("ap-southeast-1", "sg"),
    ("ap-southeast-2", "sydney"), ("ap-southeast-3", "id"), ("ap-southeast-4", "melbourne"),
    ("ap-southeast-5", "my"), ("ap-southeast-6", "nz"), ("ap-southeast-7", "th"), ("af-south-1", "cape-town"),
    ("il-central-1", "il"), ("me-central-1", "ae"), ("me-south-1", "bh"),
];

#[rustfmt::skip]
const GOOGLE: Regions = &[
    ("us-central1", "iowa"), ("us-east1", "south-carolina"), ("us-east4", "virginia"), ("us-east5", "ohio"),
    ("us-south1", "texas"), ("us-west1", "oregon"), ("us-west2", "los-angeles"), ("us-west3", "us-west"),
    ("us-west4", "us-west"), ("northamerica-northeast1", "montreal"), ("northamerica-northeast2", "toronto"),
    ("northamerica-south1", "mx"), ("southamerica-east1", "sao-paulo"), ("southamerica-west1", "cl"),
    ("europe-central2", "pl"), ("europe-north1", "fi"), ("europe-north2", "stockholm"),
    ("europe-southwest1", "es"), ("europe-west1", "be"), ("europe-west2", "london"),
    ("europe-west3", "frankfurt"), ("europe-west4", "nl"), ("europe-west6", "zurich"), ("europe-west8", "milan"),
    ("europe-west9", "paris"), ("europe-west10", "de"), ("europe-west12", "it"), ("asia-east1", "tw"),
    ("asia-east2", "hk"), ("asia-northeast1", "tokyo"), ("asia-northeast2", "osaka"),
    ("asia-northeast3", "seoul"), ("asia-south1", "mumbai"), ("asia-south2", "delhi"), ("asia-southeast1", "sg"),
    ("asia-southeast2", "id"), ("australia-southeast1", "sydney"), ("australia-southeast2", "melbourne"),
    ("africa-south1", "johannesburg"), ("me-central1", "qa"), ("me-central2", "sa"), ("me-west1", "il"),
];

#[rustfmt::skip]
const AZURE: Regions = &[
    ("eastus2", "virginia"), ("northcentralus", "illinois"), ("southcentralus", "texas"),
    ("westcentralus", "us"), ("westus2", "us-west"), ("westus3", "us-west"), ("canadacentral", "toronto"),
    ("canadaeast", "ca"), ("mexicocentral", "mx"), ("brazilsouth", "br"), ("chilecentral", "cl"),
    ("austriaeast", "at"), ("francecentral", "paris"), ("francesouth", "fr"), ("germanynorth", "de"),
    ("germanywestcentral", "frankfurt"), ("italynorth", "milan"), ("northeurope", "ie"), ("norwayeast", "no"),
    ("norwaywest", "no"), ("polandcentral", "pl"), ("spaincentral", "es"), ("swedencentral", "se"),
    ("switzerlandnorth", "zurich"), ("switzerlandwest", "ch"), ("uksouth", "london"), ("ukwest", "gb"),
    ("westeurope", "nl"), ("australiacentral", "au"), ("australiaeast", "sydney"),
    ("australiasoutheast", "melbourne"), ("centralindia", "in"), ("southindia", "in"), ("westindia", "mumbai"),
    ("eastasia", "hk"), ("southeastasia", "sg"), ("indonesiacentral", "id"), ("japaneast", "tokyo"),
    ("japanwest", "osaka"), ("koreacentral", "seoul"), ("koreasouth", "kr"), ("malaysiawest", "my"),
    ("newzealandnorth", "nz"), ("israelcentral", "il"), ("qatarcentral", "qa"), ("uaenorth", "ae"),
    ("southafricanorth", "johannesburg"), ("southafricawest", "cape-town"),
];
