//! A joined run, `A+B`, repeats the samples of its parts without saying which are whose. Each is stored once, with
//! the earliest run that has it, so the order of imports does not matter.

use std::collections::HashMap;

use sanderling_probes::Sample;

use super::PUBLISHER;
use crate::measurements::changes::Changes;
use crate::values::millis;
use crate::{Result, Store, samples};

/// `content` is the same wherever the sample is repeated.
pub(super) fn id(run: &str, content: &str) -> String {
    format!("starsling:{run}:{content}")
}

fn run_and_content(id: &str) -> (&str, &str) {
    id.trim_start_matches("starsling:").split_once(':').unwrap_or_default()
}

fn share_a_run(one: &str, other: &str) -> bool {
    let runs = |id| run_and_content(id).0.split('+');
    runs(one).any(|run| runs(other).any(|its| its == run))
}

impl Store {
    /// Stores one file's samples, and gives how many were new.
    pub(super) async fn add_unless_repeated(&self, samples: &[Sample]) -> Result<u64> {
        let mut transaction = self.begin_exclusive("starsling").await?;
        let query = sqlx::query_as("SELECT started_at, id FROM samples WHERE publisher = $1").bind(PUBLISHER);
        let stored: Vec<(i64, String)> = query.fetch_all(&mut *transaction).await?;
        let mut by_content = HashMap::<&str, Vec<(i64, &str)>>::new();
        for (at, id) in &stored {
            by_content.entry(run_and_content(id).1).or_default().push((*at, id));
        }

        let (mut added, mut replaced) = (Vec::new(), Vec::new());
        for sample in samples {
            let mut alike = by_content.get(run_and_content(&sample.id).1).into_iter().flatten();
            match alike.find(|(_, id)| share_a_run(id, &sample.id)) {
                Some(&copy) if copy <= (millis(sample.started_at), sample.id.as_str()) => continue,
                Some(&(_, id)) => replaced.push(id.to_owned()),
                None => {}
            }
            added.push(sample);
        }
        let mut changes = Changes::default();
        let deleted = changes.delete(&mut transaction, &replaced).await?;
        let inserted = samples::insert(&mut transaction, &added).await?;
        if deleted > 0 {
            changes.publish(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(inserted.saturating_sub(deleted))
    }
}
