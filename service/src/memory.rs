//! The allocator, and when it gives memory back.

use std::time::Duration;

use crossbeam_channel::Receiver;
use mimalloc::{MiMalloc, option_set, sys::mi_option_purge_delay};
use tokio::runtime::Handle;

/// A query makes thousands of small allocations, on which the system's allocator is much slower.
#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

const SERVICE_KEEPS_FOR: Duration = Duration::from_secs(1);

/// For a command, whose peak matters most.
pub fn give_back_at_once() {
    option_set(mi_option_purge_delay, 0);
}

/// For the service, where each answer would otherwise be written to pages that the kernel must supply afresh.
pub async fn give_back_regularly() {
    option_set(mi_option_purge_delay, SERVICE_KEEPS_FOR.as_millis() as _);
    loop {
        tokio::time::sleep(SERVICE_KEEPS_FOR).await;
        // The allocator acts on its delay only when it allocates, so an idle service would keep its peak.
        mimalloc::collect(true);
        // Each thread has pages that only it can give back. Over a few turns, every worker gets one of these.
        for _ in 0..Handle::current().metrics().num_workers() {
            tokio::spawn(async { mimalloc::collect(true) });
        }
    }
}

/// Waits for a thread's next job, and gives back its pages if the wait is long.
pub fn give_back_while_waiting<T>(queue: &Receiver<T>) -> Option<T> {
    queue.recv_timeout(SERVICE_KEEPS_FOR).ok().or_else(|| {
        mimalloc::collect(true);
        queue.recv().ok()
    })
}
