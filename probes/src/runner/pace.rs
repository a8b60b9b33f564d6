//! Keeps room under the concurrency cap during an outage, so that a schedule can notice its end.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};

use crate::{Entry, Patience};

/// It takes this many failures to show an outage.
const TO_SHOW_AN_OUTAGE: u64 = 3;
/// For the sweeper to close an entry whose time has passed.
const TO_SWEEP: Duration = Duration::from_secs(60);
/// Assumed of an entry that no lifetime settles.
const WITHOUT_A_LIFETIME: Duration = Duration::from_secs(3600);

/// Whether the next create may go. Once entries that are not confirmed gone hold half of the cap, the other half is
/// spread over the time that such an entry stays open.
pub(super) fn allows(in_doubt: &[Entry], cap: u64, patience: Patience, now: DateTime<Utc>) -> bool {
    let unpaced = cap.div_ceil(2).max(TO_SHOW_AN_OUTAGE);
    let past = in_doubt.iter().filter(|entry| entry.opened_at <= now);
    let newest = past.max_by_key(|entry| entry.opened_at).filter(|_| in_doubt.len() as u64 >= unpaced);
    let Some(newest) = newest else { return true };
    let by_lifetime = newest.lifetime.map(|lifetime| patience.step + lifetime);
    let stays_open = by_lifetime.into_iter().chain(patience.unlisted).min().unwrap_or(WITHOUT_A_LIFETIME);
    let gap = (stays_open + TO_SWEEP).div_f64(cap.saturating_sub(unpaced).max(1) as f64);
    TimeDelta::from_std(gap).is_ok_and(|gap| now - newest.opened_at >= gap)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Installation, Tag, plan::START_LIFETIME};

    #[test]
    fn an_outage_of_any_length_leaves_room_and_is_tried_every_minute() {
        let (patience, installation, began) = (Patience::default(), Installation::random(), Utc::now());
        for (period, samples) in [(1, 10), (10, 10), (10, 20), (60, 1), (60, 10), (300, 10), (3600, 100)] {
            let (mut open, mut last_tried) = (Vec::<Entry>::new(), began);
            for second in (0..6 * 3600).step_by(period) {
                let now = began + TimeDelta::seconds(second);
                open.retain(|entry| entry.ends_by(patience).unwrap() + TimeDelta::seconds(30) > now);
                for _ in 0..samples {
                    if allows(&open, 20, patience, now) {
                        let entry = Entry::new(Tag::new(&installation, now), "acme", "run");
                        open.push(Entry { opened_at: now, lifetime: Some(START_LIFETIME), ..entry });
                        last_tried = now;
                    }
                }
                assert!(open.len() < 20, "every {period} s, at {second} s");
                assert!(now - last_tried < TimeDelta::seconds(48), "every {period} s, at {second} s");
            }
        }
    }
}
