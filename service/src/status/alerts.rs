//! What a change of an offering's state says to a webhook.

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_advisor::status::State;
use serde_json::json;

use super::OfferingStatus;
use crate::deciding::Sighting;

/// How long a service that has just started has for its first probes, before old data is news.
const TO_WARM_UP: TimeDelta = TimeDelta::minutes(5);

/// `None` if there is nothing to tell, or not yet. `started` is when this service did.
pub fn sighting(status: &OfferingStatus, started: DateTime<Utc>, now: DateTime<Utc>) -> Option<Sighting> {
    let OfferingStatus { offering, why, .. } = status;
    let lapsed_while_stopped = status.state == State::Unknown && status.since < Some(started);
    if lapsed_while_stopped && now - started < TO_WARM_UP {
        return None;
    }
    let state = status.state.name();
    let is = if status.state == State::Unknown { "has no known state" } else { &format!("is {state}") };
    Some(Sighting {
        subject: format!("offering/{offering}"),
        state: state.to_owned(),
        // A replica with older samples or a slower clock has a lower one, and so cannot undo a change.
        version: status.last_event?.timestamp_millis(),
        event: format!("offering.{state}"),
        text: format!("{offering} {is}. {why}"),
        details: json!(status),
    })
}
