//! How often a driver asks whether a state has been reached.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

/// Spaces the starts of a series of polls. A poll that the server holds is followed at once, so it
/// adds no error, and one that the server answers early does not become a busy loop.
pub struct Pace {
    spacing: Duration,
    due: Option<Instant>,
}

impl Pace {
    pub fn every(spacing: Duration) -> Self {
        Self { spacing, due: None }
    }

    pub async fn next(&mut self) {
        if let Some(due) = self.due.filter(|due| *due > Instant::now()) {
            sleep_until(due).await;
        }
        self.due = Some(Instant::now() + self.spacing);
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::every(Duration::from_millis(50))
    }
}
