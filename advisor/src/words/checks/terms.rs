//! Checks of the product and of the keys under `require` and `prefer`.

use indexmap::IndexSet;
use sanderling_catalog::{
    Claim, Class, Dimension, Key, Place, PlaceReading, Value, list, profile::Evidence, units::Usd,
};

use super::{Wording, Writer};
use crate::{
    check::{CheckStatus, Location, Product, Terms},
    query::{Region, Subject},
    words::{
        bills::{cost_range, open_points},
        fact_name,
        hosts::left_out,
        in_brackets, sentence,
        workload::summary,
    },
};

impl Writer<'_> {
    pub(super) fn product(&self, detail: Product<'_>) -> Wording {
        let (configuration, class) = (self.configuration, self.configuration.offering.class);
        match detail {
            Product::OnSale => Wording::new("a service on sale", self.value_as(|status| self.status(status))),
            Product::BeforeEvidence { first } => Wording::new(
                format!("its service as early as {}", self.inputs.day),
                format!("the earliest evidence is of {first}"),
            ),
            Product::LeftOut => Wording::new("the offerings named", "left out by the query"),
            Product::ClassNotAdmitted if class == Class::SelfRun => Wording::new(
                "a sandbox or a machine",
                "you would run it yourself, and self-hosting was not asked for",
            ),
            Product::ClassNotAdmitted => {
                Wording::new("a sandbox or a machine", format!("it is an {class}, which was not asked for"))
            }
            Product::Class(wanted) => Wording::new(
                list(&Vec::from_iter(wanted.iter().copied().map(a_class)), "or"),
                format!("it is {}", a_class(class)),
            ),
            Product::OtherDeployment { wanted } => {
                Wording::new(wanted.name(), configuration.deployment.name())
            }
            Product::Commercial => Wording::new("commercial use", self.value()),
            Product::NotSold(claim) => Wording {
                evidence: Some(Evidence::of(
                    claim,
                    &configuration.fact(Key::Offered),
                    configuration.offering,
                )),
                ..Wording::new("this combination", format!("not sold{}", in_brackets(claim.note.as_deref())))
            },
            Product::SaleUnconfirmed(claim) => self.unconfirmed_sale(claim),
        }
    }

    /// Names what the claim singles out: a plan, a region, a size, or the whole offering.
    fn unconfirmed_sale(&self, claim: &Claim) -> Wording {
        let shapes = self.evaluation.cost.sizes.iter().map(|size| size.parts()).collect();
        let configuration = self.configuration.with(shapes);
        let kinds =
            [Dimension::Runtime, Dimension::Plan, Dimension::Region, Dimension::Gpu, Dimension::Shape];
        let parts = kinds.into_iter().flat_map(|kind| configuration.parts(kind));
        let named = parts.filter(|part| part.bit.overlaps(claim.scope.parts()));
        let names = Vec::from_iter(named.map(|part| format!("the {} {}", part.name, part.dimension)));
        let asked = if names.is_empty() { "access".to_owned() } else { names.join(" with ") };
        Wording {
            evidence: Some(Evidence::of(claim, &configuration.fact(Key::Offered), configuration.offering)),
            ..Wording::new(
                format!("{asked} for new customers"),
                format!("its sale is limited or unconfirmed{}", in_brackets(claim.note.as_deref())),
            )
        }
    }

    pub(super) fn terms(&self, detail: Terms<'_>) -> Wording {
        let commitment = |longest| format!("a commitment of at most {longest}");
        match detail {
            Terms::Isolation(least) => Wording::new(
                format!("{} isolation or stronger", least.label()),
                self.value_as(|value| {
                    self.configuration.isolation().map_or(value, |known| known.label().to_owned())
                }),
            ),
            Terms::Region(wanted, location) => self.region(wanted, location),
            Terms::PauseMemory(memory) => Wording::new(
                format!("a pause that keeps {memory} of memory"),
                self.value_as(|limit| format!("up to {limit}")),
            ),
            Terms::Retention(time) => Wording::new(format!("state kept for {time}"), self.limit("")),
            Terms::Listed(word) if self.finding.status == CheckStatus::Failed => Wording::new(
                self.listed(word),
                self.value_as(|listed| format!("not listed; it lists {listed}")),
            ),
            Terms::Listed(word) => Wording::new(self.listed(word), self.value()),
            Terms::NotByoc(cloud) => {
                Wording::new(self.listed(cloud), self.value_as(|_| self.configuration.deployment.to_string()))
            }
            Terms::SelfHostedOn(cloud) => {
                Wording::new(format!("hosts at {}", self.spelled(cloud)), "you choose the hosts")
            }
            Terms::Part { asked, found } => Wording::new(
                format!("the {} {asked}", self.finding.id.subject),
                found.map_or("not listed", |part| &part.name),
            ),
            Terms::SelfServeImplied { is_quoted } => Wording::new(
                fact_name(Key::SelfServe),
                if is_quoted { "priced by quote" } else { "you run it yourself" },
            ),
            Terms::Commitment(longest) => Wording::new(commitment(longest), self.value()),
            Terms::MonthlyCommitment(longest) => {
                Wording::new(commitment(longest), "self-serve and billed monthly, with no term on record")
            }
            Terms::NeedsAddOn(key, add_on) => {
                Wording::new(fact_name(key), format!("only with the add-on {}", add_on.name))
            }
            Terms::Together { key, other, pair } => {
                let works = pair.works.resolve(self.configuration.setting);
                let is_ruled_out = self.finding.status == CheckStatus::Failed;
                let offered =
                    if is_ruled_out { "they cannot be combined" } else { "using both is unconfirmed" };
                let cite = |claim| Evidence::of(claim, &works, self.configuration.offering);
                Wording {
                    evidence: works.survivors().next().map(cite),
                    ..Wording::new(
                        format!("{} together with {}", fact_name(key), fact_name(other)),
                        format!("{offered}{}", in_brackets(works.notes())),
                    )
                }
            }
            Terms::Budget(budget) => self.budget(budget),
        }
    }

    fn budget(&self, budget: Usd) -> Wording {
        let (cost, is_unproven) = (&self.evaluation.cost, self.finding.status == CheckStatus::Unproven);
        let (name, work) = (&self.configuration.offering.name, || summary(self.inputs.demand));
        let (doubt, question) = if is_unproven && cost.unsized_hosts().is_some() {
            (", if hosts whose size was not given in full can carry the peak".to_owned(), None)
        } else if cost.fleet.is_some() && cost.high.is_some() {
            let doubt = if !is_unproven {
                String::new()
            } else if cost.low > budget {
                " with the hosts on all month at list prices; fewer or cheaper ones may fit".to_owned()
            } else {
                format!(", which leaves too little for {}", left_out(self.evaluation))
            };
            // No vendor can settle what the user's own hosts cost.
            (doubt, Some(format!("Which hosts, disks and services would {name} need for {}?", work())))
        } else if is_unproven && cost.is_speed_guessed && cost.high.is_some() {
            (
                ", at a speed that is not measured".to_owned(),
                Some(format!("How fast does {name} run your own job?")),
            )
        } else {
            let question = is_unproven.then(|| {
                let open = open_points(self.evaluation).join("; ");
                format!("What would {name} cost a month for {}? Still open: {open}", work())
            });
            (String::new(), question)
        };
        let asked = format!("a bill of at most {} a month", budget.pretty());
        Wording { question, ..Wording::new(asked, cost_range(self.evaluation) + &doubt) }
    }

    /// `closed on 2026-11-14`, where the catalog has the day.
    fn status(&self, status: String) -> String {
        let since = self.fact.iter().flat_map(|fact| fact.survivors()).find_map(|claim| claim.from);
        match (status.as_str(), since) {
            ("closed", Some(day)) => format!("closed on {day}"),
            ("not-hosted", _) => "no hosted service is sold".to_owned(),
            ("preview", _) => "in preview".to_owned(),
            _ => status,
        }
    }

    fn listed(&self, word: &str) -> String {
        let noun = match self.finding.id.subject {
            Subject::Cloud => "BYOC on",
            Subject::Os => "the operating system",
            Subject::Arch => "the architecture",
            Subject::Sdk => "an SDK for",
            Subject::Language => "a runtime for",
            Subject::Api => "the API of",
            Subject::Platform => "part of the platform",
            other => other.name(),
        };
        format!("{noun} {}", self.spelled(word))
    }

    fn spelled(&self, word: &str) -> String {
        match word {
            "aws" | "gcp" | "oci" | "php" => word.to_uppercase(),
            "macos" => "macOS".to_owned(),
            _ if matches!(self.finding.id.subject, Subject::Arch | Subject::Api) => word.to_owned(),
            _ => sentence(word).trim_end_matches('.').to_owned(),
        }
    }

    fn region(&self, wanted: Region<'_>, location: Location) -> Wording {
        let typed = wanted.typed;
        let asked = match wanted.reading {
            Some(PlaceReading::Named(place)) => format!("a region in {place}"),
            Some(PlaceReading::CloudRegion { cloud, place }) => {
                format!("a region in {place} (where {cloud} has {typed})")
            }
            Some(PlaceReading::Around { city, place }) => format!("a region in {place} (for {city})"),
            None => format!("the region that a vendor calls {typed}"),
        };
        let own_id = self.configuration.id(Dimension::Region).unwrap_or_default();
        let is_pinned = wanted.pinned_in(self.configuration.offering).is_some();
        let offered = match location {
            Location::OwnHosts => "wherever your hosts are".to_owned(),
            Location::OwnCloud => self.value_as(|value| format!("a region of your choice: {value}")),
            Location::Unpublished => "no regions are published".to_owned(),
            Location::MaybeInside if is_pinned => {
                self.value_as(|place| format!("its own {own_id}, in {place}"))
            }
            Location::MaybeInside if self.configuration.is_in(wanted).is_none() => {
                self.value_as(|place| format!("{own_id}, somewhere in {place}"))
            }
            Location::MaybeInside => self.value_as(|place| format!("{own_id} in {place}")),
            Location::Outside if wanted.reading.is_none() && !is_pinned => {
                "it has no region of that name; name a city, a country or an area to compare vendors"
                    .to_owned()
            }
            Location::Outside => format!("not listed; {}", self.places_sold(wanted.place())),
        };
        Wording::new(asked, offered)
    }

    /// Those in the smallest area around the place that has any, or else the first few countries.
    fn places_sold(&self, wanted: Option<Place>) -> String {
        const MOST_NAMED: usize = 5;
        let sold = self.configuration.sold_with_each(Dimension::Region);
        let sold = sold.flat_map(|(_, placed)| Vec::from_iter(placed.fact(Key::Place).values()));
        let sold = Vec::from_iter(sold.filter_map(|value| match value {
            Value::Place(place) if *place != Place::ANYWHERE => Some(*place),
            _ => None,
        }));
        let mut areas = wanted.into_iter().flat_map(Place::outwards);
        let (lead, names): (String, IndexSet<&str>) = match areas
            .find(|&area| sold.iter().any(|place| place.is_within(area)))
        {
            Some(area) => {
                let inside = sold.iter().filter(|place| place.is_within(area));
                (format!(", and nowhere else in {area}"), inside.map(|place| place.name()).collect())
            }
            None => {
                let countries = sold.iter().filter_map(|place| place.outwards().find(|area| area.is_area()));
                (String::new(), countries.map(Place::name).collect())
            }
        };
        let mut named: Vec<String> = names.iter().take(MOST_NAMED).map(|&name| name.to_owned()).collect();
        named.extend((names.len() > MOST_NAMED).then(|| format!("{} more", names.len() - MOST_NAMED)));
        match named.as_slice() {
            [] => "the location cannot be chosen".to_owned(),
            named => format!("it is sold in {}{lead}", list(named, "and")),
        }
    }
}

fn a_class(class: Class) -> &'static str {
    match class {
        Class::Sandbox => "a sandbox",
        Class::Machine => "a raw machine",
        Class::Interpreter => "an interpreter",
        Class::Isolate => "an isolate",
        Class::SelfRun => "software that you run yourself",
    }
}
