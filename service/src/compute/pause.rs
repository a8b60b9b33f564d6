//! Holds back long work for a probe's stopwatch. With only a low priority, reports can double a local sandbox's start.

use std::{
    future::pending,
    sync::{Arc, Weak},
    time::Duration,
};

use tokio::{
    sync::{Mutex, Semaphore, oneshot},
    time::{sleep, timeout},
};

/// For the last answers to be sent.
const SETTLE_FOR: Duration = Duration::from_millis(10);

/// No long work starts until this is dropped, or has lasted too long.
pub struct Pause(oneshot::Sender<()>);

pub(super) struct Pauses {
    place_count: u32,
    /// How long a probe waits for work that has begun. Other work waits at most twice that.
    patience: Duration,
    /// Probes that overlap have one in common.
    current: Mutex<Weak<Pause>>,
}

impl Pauses {
    pub fn new(place_count: usize, patience: Duration) -> Self {
        Self { place_count: place_count as u32, patience, current: Mutex::default() }
    }

    /// Takes all of the `places`. Their queue is fair, so waiting work has its turn between two pauses.
    pub async fn begin(&self, places: &'static Semaphore) -> Arc<Pause> {
        let (count, mut current) = (self.place_count, self.current.lock().await);
        if let Some(pause) = current.upgrade().filter(|pause| !pause.0.is_closed()) {
            return pause;
        }
        let was_busy = places.available_permits() < count as usize;
        let ((pause, dropped), (tell_idle, idle)) = (oneshot::channel(), oneshot::channel());
        let hold = async move {
            let _all = places.acquire_many(count).await;
            let _ = tell_idle.send(());
            pending::<()>().await;
        };
        tokio::spawn(timeout(2 * self.patience, async {
            tokio::select! { () = hold => {}, _ = dropped => {} }
        }));
        match timeout(self.patience, idle).await {
            Err(_) => tracing::warn!("a probe is timed beside a long computation, which may slow it"),
            Ok(_) if was_busy => sleep(SETTLE_FOR).await,
            Ok(_) => {}
        }
        let pause = Arc::new(Pause(pause));
        *current = Arc::downgrade(&pause);
        pause
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use super::*;

    const BRIEF: Duration = Duration::from_millis(30);

    fn two_places() -> &'static Semaphore {
        Box::leak(Box::new(Semaphore::new(2)))
    }

    #[tokio::test]
    async fn a_pause_waits_for_work_that_has_begun_and_holds_back_the_rest() {
        let (places, pauses) = (two_places(), Pauses::new(2, Duration::from_secs(3600)));
        let begun = places.acquire().await;
        let mut pausing = pin!(pauses.begin(places));
        assert!(timeout(BRIEF, &mut pausing).await.is_err());
        assert!(places.try_acquire().is_err());
        drop(begun);
        let (pause, shared) = (pausing.await, pauses.begin(places).await);
        drop(pause);
        assert!(timeout(BRIEF, places.acquire()).await.is_err());
        drop(shared);
        assert!(places.acquire_many(2).await.is_ok());
    }

    #[tokio::test]
    async fn neither_side_waits_for_ever() {
        let (places, pauses) = (two_places(), Pauses::new(2, BRIEF));
        let _endless = places.acquire().await;
        let overdue = pauses.begin(places).await;
        drop(places.acquire().await);
        assert!(!Arc::ptr_eq(&overdue, &pauses.begin(places).await));
    }
}
