//! Writes a run's notes in the background, so that neither a stopwatch nor a delete waits for the store.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use chrono::{DateTime, Utc};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout};

use crate::ledger::HOLD;
use crate::{Entry, Id, Ledger, LedgerError, Limits, Note, Tag};

const HEARTBEAT: Duration = Duration::from_secs(10);

type Written = Result<(), LedgerError>;

enum Message {
    Note(Note),
    Flush(oneshot::Sender<Written>),
}

pub(super) struct Journal {
    ledger: Arc<dyn Ledger>,
    messages: mpsc::UnboundedSender<Message>,
    hold: Arc<Mutex<Hold>>,
    patience: Duration,
}

/// How long the run's entries are safe from other machines' sweepers.
struct Hold {
    until: DateTime<Utc>,
    lapsed_at: Option<DateTime<Utc>>,
}

impl Journal {
    pub fn start(ledger: Arc<dyn Ledger>, run: String, patience: Duration) -> Self {
        let (messages, inbox) = mpsc::unbounded_channel();
        let hold = Arc::new(Mutex::new(Hold { until: Utc::now() + HOLD, lapsed_at: None }));
        tokio::spawn(write(ledger.clone(), run, inbox, hold.clone(), patience));
        Self { ledger, messages, hold, patience }
    }

    pub fn note(&self, note: Note) {
        // If the writer has died, the next flush says so.
        let _ = self.messages.send(Message::Note(note));
    }

    /// An empty id that is noted each time a driver sets it. The driver does not wait for the write.
    pub fn id_of(&self, tag: &Tag) -> Id {
        let (messages, tag) = (self.messages.clone(), tag.clone());
        Id::watched(move |id| {
            let _ = messages.send(Message::Note(Note::Identified { tag: tag.clone(), id: id.to_owned() }));
        })
    }

    /// Commits entries, after every earlier note, so that closed entries no longer count.
    pub async fn open(&self, entries: &[Entry], limits: &Limits) -> Written {
        self.flush().await?;
        within(self.patience, self.ledger.open(entries, limits)).await
    }

    pub async fn unclosed(&self, target: &str) -> Result<Vec<Entry>, LedgerError> {
        self.flush().await?;
        within(self.patience, self.ledger.unclosed(target)).await
    }

    /// Whether a sweeper could have taken the run for dead at any time since then.
    pub fn lapsed_since(&self, then: DateTime<Utc>) -> bool {
        let hold = self.hold.lock().unwrap_or_else(PoisonError::into_inner);
        hold.until < Utc::now() || hold.lapsed_at.is_some_and(|at| at > then)
    }

    /// Writes what remains, giving a store that is away some time to come back.
    pub async fn finish(&self) -> Written {
        let deadline = Instant::now() + self.patience;
        loop {
            match self.flush().await {
                Err(_) if Instant::now() < deadline => sleep(self.patience / 20).await,
                written => return written,
            }
        }
    }

    async fn flush(&self) -> Written {
        let (reply, written) = oneshot::channel();
        let _ = self.messages.send(Message::Flush(reply));
        written.await.unwrap_or_else(|_| Err(LedgerError::Unavailable("the ledger's writer failed".into())))
    }
}

async fn within<T>(
    patience: Duration,
    call: impl Future<Output = Result<T, LedgerError>>,
) -> Result<T, LedgerError> {
    let silent = |_| Err(LedgerError::Unavailable("the store does not answer".into()));
    timeout(patience, call).await.unwrap_or_else(silent)
}

/// Notes that cannot be written stay queued for the next message or heartbeat.
async fn write(
    ledger: Arc<dyn Ledger>,
    run: String,
    mut inbox: mpsc::UnboundedReceiver<Message>,
    hold: Arc<Mutex<Hold>>,
    patience: Duration,
) {
    let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut messages, mut notes, mut waiting) = (Vec::new(), Vec::new(), Vec::new());
    let mut renewal = None;
    loop {
        tokio::select! {
            received = inbox.recv_many(&mut messages, 4096) => if received == 0 { return },
            _ = heartbeat.tick() => {
                let until = Utc::now() + HOLD;
                renewal = Some(until);
                notes.push(Note::Held { run: run.clone(), until });
            }
        }
        for message in messages.drain(..) {
            match message {
                Message::Note(note) => notes.push(note),
                Message::Flush(reply) => waiting.push(reply),
            }
        }
        let written = if notes.is_empty() { Ok(()) } else { within(patience, ledger.write(&notes)).await };
        if written.is_ok() {
            notes.clear();
            if let Some(until) = renewal.take() {
                let mut hold = hold.lock().unwrap_or_else(PoisonError::into_inner);
                let now = Utc::now();
                *hold = Hold { until, lapsed_at: (hold.until < now).then_some(now).or(hold.lapsed_at) };
            }
        }
        for reply in waiting.drain(..) {
            let _ = reply.send(written.clone());
        }
    }
}
