use std::collections::BTreeMap;

use sanderling_catalog::{
    Class, Finding, HostView, Key, Review, Revision, Source, State,
    profile::{Case, Evidence, Listing, PartView, Profile},
};
use sanderling_reports::shared::{counted, sentence, topic_heading};

use super::{bullets, revision, section, source_list};
use crate::{
    cli::catalog::{BillChange, Difference},
    output::{or_dash, paragraph, table},
};

/// With more than this, they are counted by file unless asked for.
const MOST_STALE_LISTED: usize = 20;
const FEES: [Key; 8] = [
    Key::Fee,
    Key::Minimum,
    Key::MonthlyCredit,
    Key::QuoteOnly,
    Key::AddOnFee,
    Key::AddOnShare,
    Key::CloudShare,
    Key::Discount,
];

fn status(listing: &Listing) -> String {
    listing.status.map_or_else(|| "unknown".to_owned(), |status| status.to_string())
}

pub fn listings(catalog: &Revision, listings: &[Listing]) -> String {
    let row = |listing: &Listing| {
        [
            listing.id.clone(),
            listing.name.clone(),
            listing.class.to_string(),
            status(listing),
            listing.isolation.clone(),
        ]
    };
    let table = table(&["id", "name", "class", "status", "isolation"], listings.iter().map(row));
    format!("{table}\n{} in {}.\n", counted(listings.len(), "offering"), revision(catalog))
}

pub fn hosts(hosts: &[HostView]) -> String {
    if hosts.is_empty() {
        return "This catalog lists no hosts, so your own cloud bill is not estimated.\n".to_owned();
    }
    let row = |host: &HostView| {
        [
            host.name.clone(),
            host.size.clone(),
            host.price.clone(),
            host.monthly.pretty(),
            host.source.id.clone(),
        ]
    };
    let sources = BTreeMap::from_iter(hosts.iter().map(|host| (&host.source.id, host.source.clone())));
    table(&["host", "size", "on demand>", "a month>", "source"], hosts.iter().map(row))
        + &section("Sources", source_list(&Vec::from_iter(sources.into_values())))
}

pub fn profile(profile: &Profile, verbose: bool) -> String {
    let listing = &profile.listing;
    let short = |id: &str| format!("@{}", id.split_once('/').map_or(id, |(_, key)| key));
    let mut out =
        format!("{} ({}, {})\n{}", listing.name, listing.class, status(listing), paragraph(&listing.summary));

    let sources =
        |ids: &[String]| Vec::from_iter(profile.sources.iter().filter(|source| ids.contains(&source.id)));
    // As a claim ages: by its newest date, or else by when it was read.
    let newest = |ids: &[String]| sources(ids).into_iter().max_by_key(|source| (source.date, source.read));
    out += &section("Prices", prices(profile, newest));
    if listing.class == Class::SelfRun {
        out += &section("Your hosts", host_needs(profile));
    }

    let claim = |claim: &Evidence| {
        let words = [
            Some(if claim.holds { claim.value.clone() } else { format!("set aside: {}", claim.value) }),
            Some(claim.sources.iter().map(|id| short(id)).collect::<Vec<_>>().join(" ")),
            newest(&claim.sources).map(|source| format!("[{}]", source.when())),
            claim.from.map(|day| format!("from {day}")),
            claim.until.map(|day| format!("until {day}")),
            claim.note.as_ref().map(|note| format!("({note})")),
            claim.overrules.as_ref().map(|reason| format!("Preferred to the others: {reason}")),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let row = |label: &str, case: &Case| {
        let outcome = (case.state != State::Known
            && case.claims.iter().all(|claim| claim.value != "unknown"))
        .then(|| case.value.clone());
        let claims = case.claims.iter().map(claim);
        let on = if case.on.is_empty() { String::new() } else { format!(" on {}", case.on.join(", ")) };
        [format!("{label}{on}"), outcome.into_iter().chain(claims).collect::<Vec<_>>().join("\n")]
    };
    for facts in profile.facts.chunk_by(|a, b| a.topic == b.topic) {
        let rows = facts.iter().flat_map(|fact| fact.cases.iter().map(|case| row(&fact.label, case)));
        out += &section(topic_heading(facts[0].topic), table(&["", ""], rows));
    }
    out += &section(
        "Shapes",
        bullets(
            profile.parts.iter().filter_map(|part| Some(format!("{}: {}", part.id, part.size.as_ref()?))),
        ),
    );
    let timings = profile.latency.iter().map(|run| {
        let context = [run.runtime.clone(), run.date.map(|date| date.to_string()), run.note.clone()];
        format!(
            "{}: {} {} {}",
            run.operation.label(),
            run.figures,
            short(&run.source),
            context.into_iter().flatten().collect::<Vec<_>>().join("; ")
        )
    });
    out += &section("Timings", bullets(timings));
    out += &section("Jobs", jobs(profile, verbose, short));
    out += &section(
        "Events",
        bullets(profile.events.iter().map(|event| {
            let state = if event.unresolved { "unresolved " } else { "" };
            format!("{}, {state}{}: {} {}", event.date, event.kind, event.text, short(&event.source))
        })),
    );
    out + &section("Sources", source_list(&profile.sources))
}

fn jobs(profile: &Profile, verbose: bool, cite: impl Fn(&str) -> String) -> String {
    let (jobs, mut out) = (&profile.jobs, String::new());
    for job in jobs {
        let version = if verbose { format!("@{}", job.version) } else { String::new() };
        let runtime = job.runtime.as_ref().map(|id| format!(" on {id}")).unwrap_or_default();
        let date = job.date.map(|date| format!(" {date}")).unwrap_or_default();
        let (name, source) = (&job.job, cite(&job.source));
        out += &bullets([format!(
            "{name}{version}{runtime} at {}: {} {source}{date}",
            job.size(),
            job.figures()
        )]);
        if verbose && !job.steps.is_empty() {
            let steps = job.steps.iter().map(|step| [format!("{name}/{}", step.name), step.time.to_string()]);
            out.extend(table(&["", ""], steps).lines().map(|line| format!("   {line}\n")));
        }
    }
    let cited = profile.sources.iter().filter(|source| jobs.iter().any(|job| job.source == source.id));
    out +=
        &bullets(cited.filter_map(|source| Some(format!("{}: {}", cite(&source.id), source.note.as_ref()?))));
    if !verbose && jobs.iter().any(|job| !job.steps.is_empty()) {
        out += "  Each time is a median, with its interval. --verbose lists the steps.\n";
    }
    out
}

/// What it needs of them, without the evidence that follows under Deployment.
fn host_needs(profile: &Profile) -> String {
    let facts =
        Key::OF_HOSTS.iter().flat_map(|key| profile.facts.iter().filter(|fact| fact.key == key.name()));
    let cases = facts.flat_map(|fact| fact.cases.iter().map(move |case| (fact, case)));
    bullets(cases.map(|(fact, case)| {
        let on = if case.on.is_empty() { String::new() } else { format!(" on {}", case.on.join(", ")) };
        format!("{}{on}: {}", sentence(&fact.label), case.value)
    }))
}

/// The rates and fees that hold, without the evidence that follows under Billing.
fn prices<'a>(profile: &Profile, newest: impl Fn(&[String]) -> Option<&'a Source>) -> String {
    let part = |id: &String| match profile.parts.iter().find(|part| part.id == *id) {
        Some(PartView { name, size: Some(size), .. }) => format!("{name} ({size})"),
        Some(part) => part.name.clone(),
        None => id.clone(),
    };
    let rates = profile.facts.iter().filter(|fact| {
        fact.key.starts_with("meters.")
            && (fact.key.ends_with(".price") || fact.key.contains(".price above "))
    });
    let fees = FEES.iter().flat_map(|key| profile.facts.iter().filter(|fact| fact.key == key.name()));
    let rows = rates.chain(fees).flat_map(|fact| fact.cases.iter().map(move |case| (fact, case)));
    let rows = Vec::from_iter(rows.filter_map(|(fact, case)| {
        let winner = case.claims.iter().find(|claim| claim.holds)?;
        let what = fact.label.trim_end_matches(", price");
        let on = Vec::from_iter(case.on.iter().map(part)).join(", ");
        Some([
            if on.is_empty() { sentence(what) } else { format!("{}, {on}", sentence(what)) },
            case.value.clone(),
            newest(&winner.sources)
                .map(|source| format!("{}, {}", source.who(), source.when()))
                .unwrap_or_default(),
        ])
    }));
    match profile.listing.class {
        _ if !rows.is_empty() => table(&["", "", ""], rows),
        Class::SelfRun => {
            "  You pay only for your own hosts. `catalog hosts` lists those that an estimate assumes.\n"
                .to_owned()
        }
        _ => "  None is known.\n".to_owned(),
    }
}

pub fn review(review: &Review, verbose: bool) -> String {
    let lines =
        |findings: &[Finding]| findings.iter().map(|finding| format!("  {finding}\n")).collect::<String>();
    let mut out = section("Problems", lines(&review.problems));
    out += &section("Warnings", lines(&review.warnings));
    if verbose || review.stale.len() <= MOST_STALE_LISTED {
        out += &section("Stale", lines(&review.stale));
    } else {
        let mut by_file: BTreeMap<&str, usize> = BTreeMap::new();
        for finding in &review.stale {
            *by_file.entry(finding.file.as_deref().unwrap_or_default()).or_default() += 1;
        }
        out += &section(
            "Stale facts by file (--verbose lists them)",
            by_file.iter().map(|(file, count)| format!("  {file}: {count}\n")).collect(),
        );
    }
    if verbose {
        out += &section("Disputed", lines(&review.disputed));
    }
    let Review { offerings, claims, problems, warnings, stale, disputed, undated } = review;
    let checked = format!("Checked {} in {}", counted(*claims, "claim"), counted(*offerings, "offering"));
    let (problems, stale, disputed) = (problems.len(), stale.len(), disputed.len());
    out += &format!("\n{checked}. Problems: {problems}. Warnings: {}.\n", warnings.len());
    out += &format!("Facts to look at again: {stale} stale, {undated} undated and {disputed} disputed.\n");
    out.trim_start().to_owned()
}

pub fn difference(difference: &Difference) -> String {
    let mut out =
        paragraph(&format!("From {} to {}.", revision(&difference.before), revision(&difference.after)));
    if difference.changes.is_empty() {
        out += "No fact, price or source changed.\n";
    }
    for changes in difference.changes.chunk_by(|a, b| a.offering == b.offering) {
        out += &section(&changes[0].offering, bullets(changes.iter().map(|change| &change.text)));
    }
    let row = |change: &BillChange| {
        let [before, after] = [&change.before, &change.after].map(|bill| {
            bill.as_ref().map_or("not on sale".to_owned(), |bill| match &bill.plan_name {
                Some(plan) => format!("{} ({plan})", bill.range()),
                None => bill.range(),
            })
        });
        let signed = change
            .difference
            .map(|by| format!("{}{}", if by.0.is_sign_negative() { "" } else { "+" }, by.pretty()));
        [change.offering.clone(), before, after, or_dash(signed)]
    };
    match &difference.bills {
        Some(bills) if bills.is_empty() => out + "\nNo bill changes for this query.\n",
        Some(bills) => {
            out + &section(
                "Monthly bills",
                table(&["offering", "before", "after", "change>"], bills.iter().map(row)),
            )
        }
        None => out,
    }
}
