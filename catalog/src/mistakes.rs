//! Mistakes in files that read well, and would give wrong answers. Loading and `catalog check` both refuse them.

use chrono::{Days, NaiveDate};

use crate::{
    Catalog, Claim, Class, Date, Dimension, File, Files, Key, Offering, Setting, SourceKind, Thing, Value,
    document::{Problem, parse},
    profile::cases,
};

/// A dotted field of an offering, and what is said of it.
pub(crate) type Remark = (String, String);

impl Catalog {
    /// Reads the files that a user gives, or lists every problem that `catalog check` would.
    pub fn load_checked(files: &Files, today: NaiveDate) -> Result<Self, Vec<Problem>> {
        match Self::load_with_mistakes(files, today) {
            (catalog, problems) if problems.is_empty() => Ok(catalog),
            (_, problems) => Err(problems),
        }
    }

    pub(crate) fn load_with_mistakes(files: &Files, today: NaiveDate) -> (Self, Vec<Problem>) {
        let (catalog, mut problems) = Self::load_what_reads(files);
        for offering in &catalog.offerings {
            let places = Places::of(offering, files);
            // What failed to read would be reported a second time.
            if problems.iter().any(|problem| places.holds(problem)) {
                continue;
            }
            // A slow clock must not make the program refuse its own catalog.
            let is_shipped = places.own.is_some_and(Files::is_built_in);
            let ahead = if is_shipped { Vec::new() } else { dates_ahead(offering, today) };
            problems.extend(ahead.into_iter().chain(gaps(offering)).map(|remark| places.at_field(remark)));
            let crossed = crossed_limits(offering, today).into_iter();
            problems.extend(crossed.map(|(claim, key, message)| places.at_claim(claim, key.name(), message)));
        }
        (catalog, problems)
    }
}

/// The files that describe one offering.
pub(crate) struct Places<'a> {
    id: &'a str,
    /// `None` for an offering that an overlay defines.
    own: Option<&'a File>,
    overlays: &'a [File],
}

impl<'a> Places<'a> {
    pub fn of(offering: &'a Offering, files: &'a Files) -> Self {
        let own = files.offerings.iter().find(|file| file.stem() == offering.id);
        Self { id: &offering.id, own, overlays: &files.overlays }
    }

    /// True of a problem in its own file, or in an overlay's section about it.
    pub fn holds(&self, problem: &Problem) -> bool {
        let section = problem.field.strip_prefix("offerings.").and_then(|rest| rest.split('.').next());
        section == Some(self.id) || self.own.is_some_and(|own| problem.file.as_ref() == Some(&own.name))
    }

    pub fn at_claim(&self, claim: &Claim, field: &str, message: String) -> Problem {
        let overlay = claim.layer.checked_sub(1).and_then(|index| self.overlays.get(index));
        let name = overlay.or(self.own).map_or(self.id, |file| &file.name);
        Problem::new(message).at(claim.line).under(field).in_file(name)
    }

    /// In the last file that has the field, or else in the one that defines the offering.
    pub fn at_field(&self, (field, message): Remark) -> Problem {
        let section = format!("offerings.{}", self.id);
        let own = self.own.and_then(|file| Some((file, parse(&file.text).ok()?, "")));
        let in_overlay =
            |file: &'a File| Some((file, parse(&file.text).ok()?.get(&section)?.clone(), &*section));
        let trees = Vec::from_iter(own.into_iter().chain(self.overlays.iter().filter_map(in_overlay)));
        let problem = Problem::new(message).under(&field);
        match trees.iter().rfind(|(_, tree, _)| tree.get(&field).is_some()).or(trees.first()) {
            Some((file, tree, within)) => {
                problem.at(tree.get(&field).unwrap_or(tree).line).under(within).in_file(&file.name)
            }
            None => problem,
        }
    }
}

/// Such a source would count as the newest, and never age. An overlay wins anyway, and may be a contract yet to start.
fn dates_ahead(offering: &Offering, today: NaiveDate) -> Vec<Remark> {
    // It is tomorrow already in some time zones.
    let latest = today + Days::new(1);
    let sources = offering.sources.values().filter(|source| source.kind != SourceKind::User);
    let sources = sources.map(|source| (format!("sources.{}", source.id), source.date.max(source.read)));
    let runs = offering.latency.iter().filter(|run| run.source.kind != SourceKind::User);
    let runs = runs.map(|run| ("latency".to_owned(), run.date));
    // A date taken from the source is judged as the source's.
    let jobs = offering.jobs.iter().filter(|timing| timing.date != timing.source.date);
    let jobs = jobs.map(|timing| ("jobs".to_owned(), timing.date));
    let ahead = |(field, date): (String, Option<Date>)| {
        date.filter(|date| date.day > latest).map(|date| (field, format!("{date} is in the future")))
    };
    sources.chain(runs).chain(jobs).filter_map(ahead).collect()
}

/// What the advisor cannot do without.
fn gaps(offering: &Offering) -> Vec<Remark> {
    let is_stated = |key| !offering.fact(key).claims().is_empty();
    let mut gaps = Vec::new();
    for (key, usual) in [(Key::Status, "live"), (offering.usual_deployment().key(), "yes")] {
        if !is_stated(key) {
            let name = key.name();
            gaps.push(("facts".to_owned(), format!("`{name}` is missing; it is usually `{name}: {usual}`")));
        }
    }
    if offering.fact(Key::PaysFor).claims().iter().any(|claim| !claim.scope.names(Dimension::AddOn)) {
        gaps.push(("facts".to_owned(), "`pays_for` belongs inside an add-on".to_owned()));
    }
    for region in offering.parts_of(Dimension::Region) {
        if !offering.fact(Key::Place).claims().iter().any(|claim| claim.scope.parts().overlaps(region.bit)) {
            gaps.push((format!("regions.{}", region.id), "`place` is missing".to_owned()));
        }
    }
    for meter in &offering.meters {
        let field = format!("meters.{}", meter.id);
        let per_core = meter.terms().flat_map(|(_, fact)| fact.claims()).any(|claim| {
            matches!(&claim.value, Value::Rate(rate) if rate.per.as_ref().is_some_and(|per| per.thing == Thing::Core))
        });
        if per_core && !is_stated(Key::VcpusPerCore) {
            gaps.push((field.clone(), "a price per core needs the fact `vcpus_per_core`".to_owned()));
        }
        if meter.regional && !is_stated(Key::PriceFactor) {
            gaps.push((field, "a regional meter needs the fact `price_factor`".to_owned()));
        }
    }
    if offering.class == Class::SelfRun && offering.parts_of(Dimension::Plan).next().is_some() {
        gaps.push((
            "plans".to_owned(),
            "a self-run offering is priced from the user's hosts, and has no plans".to_owned(),
        ));
    }
    gaps
}

fn crossed_limits(offering: &Offering, day: NaiveDate) -> Vec<(&Claim, Key, String)> {
    let pairs = [
        (Key::MinVcpu, Key::MaxVcpu),
        (Key::MinMemory, Key::MaxMemory),
        (Key::MinDisk, Key::MaxDisk),
        (Key::MinMemoryPerVcpu, Key::MaxMemoryPerVcpu),
    ];
    let mut crossed = Vec::new();
    for (least, most) in pairs {
        for (parts, _) in cases(offering, offering.fact(most), day) {
            let [floor, ceiling] = [least, most].map(|key| offering.resolve(key, Setting { parts, day }));
            if let Some(claim) = ceiling
                .survivors()
                .next()
                .filter(|_| ceiling.most().is_some() && floor.least() > ceiling.most())
            {
                crossed.push((
                    claim,
                    most,
                    format!("{} is below `{}`, {}", claim.value, least.name(), floor.describe()),
                ));
            }
        }
    }
    crossed
}
