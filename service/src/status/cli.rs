//! `status`.

use sanderling_advisor::status::State;
use sanderling_catalog::list;

use super::{OfferingStatus, Statuses, of_named};
use crate::{
    backend::Backend,
    failure::{Failure, Result},
    globals::Globals,
    output::minute,
    output::{Output, table},
};

const NOTHING_PROBED: &str = "No offering is probed yet. To get a status:
  sanderling probe run local    time a sandbox on this machine, for free
  sanderling probe targets      see which providers you can probe with your keys
  sanderling serve              run the `schedules` of sanderling.yaml
";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sanderling status
  sanderling status e2b modal --format json
  sanderling status e2b --check")]
pub struct Args {
    /// Only these offerings [default: all that are probed or scheduled]
    #[arg(value_name = "OFFERING", value_delimiter = ',')]
    offerings: Vec<String>,
    /// Exit with 3 unless every offering shown is up
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args, globals: &Globals) -> Result<()> {
    let statuses = of_named(&Backend::Command(globals.clone()), &args.offerings).await?;
    args.output.show(&statuses, text)?;
    if args.check { check(&statuses.offerings) } else { Ok(()) }
}

fn check(offerings: &[OfferingStatus]) -> Result<()> {
    let not_up = offerings.iter().filter(|one| one.state != State::Up);
    match &Vec::from_iter(not_up.map(|one| format!("{} is {}", one.offering, one.state.name())))[..] {
        _ if offerings.is_empty() => Err(Failure::DoesNotHold("no offering is probed".to_owned())),
        [] => Ok(()),
        faults => Err(Failure::DoesNotHold(list(faults, "and"))),
    }
}

fn text(statuses: &Statuses) -> String {
    if statuses.offerings.is_empty() {
        return NOTHING_PROBED.to_owned();
    }
    let row = |one: &OfferingStatus| {
        [one.offering.clone(), one.state.name().to_owned(), one.since_in_words(), one.why.clone()]
    };
    table(&["offering", "state", "since", "why"], statuses.offerings.iter().map(row))
}

impl OfferingStatus {
    pub fn since_in_words(&self) -> String {
        match (self.since, self.state) {
            (Some(since), _) => minute(since),
            (None, State::Unknown) => "-".to_owned(),
            (None, _) => "over 4 weeks ago".to_owned(),
        }
    }
}
