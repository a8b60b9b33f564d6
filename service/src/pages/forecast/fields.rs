//! The Forecast form's fields, and the key of the file that each stands for.

use sanderling_advisor::query::forecast::{MOST_OFFERS, MOST_WORKLOADS};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    /// What holds for the whole forecast.
    Whole,
    Workload,
    Offer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    Offering,
    StoredUsage,
    YesOrNo,
    /// See [`super::requirements`].
    Requirements,
    /// YAML.
    Lines,
}

pub struct Field {
    pub name: &'static str,
    /// Its path within its section of the file. Empty unless its value goes there as it is typed.
    pub key: &'static str,
    pub label: &'static str,
    /// What leaving it empty means.
    pub placeholder: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub is_folded: bool,
}

const fn text(name: &'static str, key: &'static str, label: &'static str) -> Field {
    Field { name, key, label, placeholder: "", help: "", kind: Kind::Text, is_folded: false }
}

impl Field {
    const fn or(self, placeholder: &'static str) -> Self {
        Self { placeholder, ..self }
    }

    const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    const fn of(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    const fn folded(self) -> Self {
        Self { is_folded: true, ..self }
    }
}

pub const NAME: &str = "name";
pub const REQUIRE: &str = "require";
pub const LATER: &str = "later";
pub const LATER_FROM: &str = "later-from";
pub const OTHER: &str = "other";

const fn other_keys(help: &'static str) -> Field {
    text(OTHER, "", "Other keys").of(Kind::Lines).help(help).folded()
}

const WHOLE: &[Field] = &[
    text("start", "start", "First month").or("The next to begin").help("Such as 2027-04"),
    text("months", "months", "Months").or("12"),
    text("title", "title", "Title").help("For the memo"),
    text("vendor-cost", "vendor_cost", "Cost of another vendor")
        .help("Yours, a month, for each after the first"),
    other_keys(
        "As in a forecast’s file. A question’s keys hold for every workload, such as “exclude: [modal]”",
    ),
];

const WORKLOAD: &[Field] = &[
    text(NAME, "", "Name"),
    text("sessions", "workload.sessions", "Sessions a month").or("10,000").help("In its first month"),
    text("duration", "workload.duration", "Mean length of a session").or("5 min"),
    text("growth", "growth", "Growth a month").or("None").help("Such as 15%, or 100% a year"),
    text("vcpu", "workload.vcpu", "vCPUs").or("2"),
    text("memory", "workload.memory", "Memory").or("4 GiB"),
    text("gpu", "workload.gpu", "GPU").or("None").help("Such as H100"),
    text("concurrency", "workload.concurrency", "Sandboxes at the peak").or("Estimated"),
    text("peaks-at", "peaks_at", "When it peaks").help("Such as night. Peaks at other times are not added"),
    text("incumbent", "incumbent", "In use today").of(Kind::Offering),
    text("moving-cost", "moving_cost", "Cost of moving").help("Yours, once, such as $20,000"),
    text("stored", "trace", "Stored usage").of(Kind::StoredUsage).help("Real sessions to start from"),
    text(REQUIRE, "", "Requirements")
        .of(Kind::Requirements)
        .help("One on each line, such as SOC 2 or “keeps: memory”"),
    text(LATER, "", "A later requirement").of(Kind::Requirements).help("Such as EU or HIPAA"),
    text(LATER_FROM, "", "Required from").help("Its first month, such as 2027-04"),
    other_keys("As in a forecast’s file, such as “until: 2027-09” or “workload: {disk: 20GiB}”"),
];

const OFFER: &[Field] = &[
    text(NAME, "", "Name"),
    text("offering", "offering", "Vendor").of(Kind::Offering),
    text("discount", "discount", "Discount").or("None").help("Off metered use, such as 20%"),
    text("commit", "commit", "Commitment").or("None").help("The least you will pay over the term"),
    text("term", "term", "Term").help("In months, such as 12"),
    text("prepaid", "prepaid", "Prepaid").or("None").help("Paid in the first month"),
    text("credit", "credit", "Credit").or("As prepaid").help("What invoices can draw on"),
    text("discount-beyond", "discount_beyond", "Discount beyond the commitment")
        .of(Kind::YesOrNo)
        .help("Yes, unless stated"),
    text("discount-fees", "discount_fees", "Discount on fees").of(Kind::YesOrNo).help("No, unless stated"),
    other_keys("As in a forecast’s file, such as “from: 2027-04” or “renews: true”"),
];

impl Section {
    /// Those that can be added to.
    pub const LISTS: [Self; 2] = [Self::Workload, Self::Offer];

    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::Whole => WHOLE,
            Self::Workload => WORKLOAD,
            Self::Offer => OFFER,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Whole => "forecast",
            Self::Workload => "workload",
            Self::Offer => "offer",
        }
    }

    /// The key of a list in the file.
    pub fn key(self) -> String {
        format!("{}s", self.noun())
    }

    pub fn most(self) -> usize {
        match self {
            Self::Whole => 1,
            Self::Workload => MOST_WORKLOADS,
            Self::Offer => MOST_OFFERS,
        }
    }

    pub fn fewest(self) -> usize {
        usize::from(self != Self::Offer)
    }
}
