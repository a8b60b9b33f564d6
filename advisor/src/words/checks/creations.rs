//! The limit on creations, and how long it makes sandboxes queue.

use rust_decimal::Decimal;
use sanderling_catalog::{
    Key,
    units::{Number, Seconds, grouped},
};

use super::{Wording, Writer, limits::sandboxes};
use crate::{
    answer::StartQueue,
    check::{Creations, Queue},
    evaluate::Evaluation,
    inputs::Inputs,
};

impl Writer<'_> {
    pub(super) fn creations(&self, detail: Creations) -> Wording {
        let unit = if self.finding.fact == Some(Key::CreateVcpuRate) { " in vCPUs" } else { "" };
        let limit = self.limit_and_ways_to_raise_it(unit);
        match detail {
            Creations::Rate { count, window } => {
                let asked = match window.0.checked_div(count).filter(|_| count < Decimal::ONE) {
                    Some(apart) => format!("an average of one new sandbox every {}", rough(Seconds(apart))),
                    None => format!(
                        "an average of {} new sandboxes in {window}",
                        Number(count.round_dp(u32::from(count < Decimal::TEN)).normalize())
                    ),
                };
                Wording::new(asked, limit)
            }
            Creations::Replayed(queue) => {
                let wait = match queue.most {
                    Some(most) if most.0.is_zero() => "no start would have queued; ".to_owned(),
                    None if queue.least.0.is_zero() => String::new(),
                    _ => format!("starts would have queued for {}; ", longest(queue)),
                };
                Wording::new("the pace of the trace's starts", wait + &limit)
            }
            Creations::Burst { size, within, queue, must_ramp_up } => {
                let cold = || self.configuration.fact(Key::ColdCreateVcpuRate).describe();
                let ramp = must_ramp_up.then(|| format!("; it starts at {} and ramps up", cold()));
                let takes = known_time(queue).map(|time| format!("takes {time}; "));
                let deadline = within.map_or("together".to_owned(), |time| format!("within {time}"));
                Wording {
                    probe: Some(format!("--mode burst --samples {size}")),
                    ..Wording::new(
                        format!("{} created {deadline}", sandboxes(size.into())),
                        takes.unwrap_or_default() + &limit + &ramp.unwrap_or_default(),
                    )
                }
            }
        }
    }
}

pub(crate) fn queue(inputs: Inputs<'_>, evaluation: &Evaluation<'_>) -> Option<StartQueue> {
    let (queue, name) = (evaluation.queue?, &evaluation.offering().name);
    let (time, text) = match (inputs.query.workload.burst.size.map(grouped), known_time(queue)) {
        (Some(size), Some(time)) => {
            let ramp = if queue.ramps_up {
                " The limit starts low and rises with use, so a burst from cold is slowest."
            } else {
                ""
            };
            let text =
                format!("At {name}, the limit on creations lets a burst of {size} through in {time}.{ramp}");
            (time, text)
        }
        (Some(size), None) => {
            ("unknown".to_owned(), format!("How long {name} takes to create a burst of {size} is not known."))
        }
        (None, _) => {
            let time = longest(queue);
            let text = format!("At {name}, the limit on creations would have queued starts for {time}.");
            (time, text)
        }
    };
    Some(StartQueue {
        least_seconds: queue.least.0.as_f64(),
        most_seconds: queue.most.map(|most| most.0.as_f64()),
        time,
        text,
    })
}

/// Ends that are within a second of each other are one figure.
fn known_time(Queue { least, most, .. }: Queue) -> Option<String> {
    Some(match most {
        None if least.0.is_zero() => return None,
        None => format!("at least {}", rough(least)),
        Some(most) if most.0 < Decimal::ONE => "under 1 s".to_owned(),
        Some(most) if most.0 - least.0 <= Decimal::ONE => format!("about {}", rough(most)),
        Some(most) if least.0.is_zero() => format!("at most {}", rough(most)),
        Some(most) => format!("{} to {}", rough(least), rough(most)),
    })
}

fn longest(queue: Queue) -> String {
    queue
        .most
        .map_or_else(|| format!("{} or more", rough(queue.least)), |most| format!("up to {}", rough(most)))
}

/// `102 s`, `25 min`, `3.5 h`.
fn rough(time: Seconds) -> String {
    let (count, unit, decimals) = match time.0 {
        seconds if seconds < Decimal::ONE => (seconds, "s", 2),
        seconds if seconds < 600.into() => (seconds, "s", 0),
        seconds if seconds < 7200.into() => (seconds / Decimal::from(60), "min", 0),
        seconds => (seconds / Decimal::from(3600), "h", 1),
    };
    format!("{} {unit}", Number(count.round_dp(decimals).normalize()))
}
