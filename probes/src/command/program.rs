//! One run of the user's program: its pipes, and the requests that await an answer.

use std::collections::HashMap;
use std::process::Stdio;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sanderling_catalog::document::decode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, Command};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::transport::{Exchange, LARGEST_REPLY, is_secret};
use crate::{Error, ErrorKind, Redactor, Result, Settings};

/// How long a program gets to exit, or to finish its last words, before it is killed.
const LAST_MOMENT: Duration = Duration::from_secs(2);
/// A shorter value is a setting such as `TOKENIZERS_PARALLELISM=false`, and masking it would garble messages.
const SHORTEST_SECRET: usize = 8;

/// Dropping it closes the program's standard input.
pub struct Program {
    requests: mpsc::UnboundedSender<String>,
    shared: Arc<Shared>,
}

struct Shared {
    redactor: Redactor,
    trace: Option<Exchange>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    last_id: u64,
    waiting: HashMap<u64, oneshot::Sender<Value>>,
    /// The last line that was no answer, which is usually why the program ended.
    last_words: String,
    ending: Option<String>,
}

impl Program {
    pub fn start(settings: &Settings) -> Result<Self> {
        let Settings { options, variables, redactor, trace_http } = settings;
        // Which of them the program uses is unknown, so all that look like credentials are redacted.
        for (_, value) in
            variables.iter().filter(|(name, value)| is_secret(name) && value.len() >= SHORTEST_SECRET)
        {
            redactor.register(value);
        }
        let (name, arguments) =
            options.command.split_first().ok_or_else(|| Error::setup("no command is set"))?;
        let mut child = Command::new(name)
            .args(arguments)
            .env_clear()
            .envs(variables.iter())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            // Ctrl-C must not reach the program: teardown still needs it.
            .process_group(0)
            .kill_on_drop(true)
            .spawn()
            .map_err(|error| Error::setup(format!("cannot start `{name}`: {error}")))?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(Error::new(ErrorKind::Internal, "the program has no pipes"));
        };

        let trace = trace_http.then(|| Exchange::new("command", redactor.clone()));
        let shared = Arc::new(Shared { redactor: redactor.clone(), trace, state: Mutex::default() });
        let (requests, queue) = mpsc::unbounded_channel();
        tokio::spawn(supervise(shared.clone(), child, feed(stdin, queue), stdout, stderr));
        Ok(Self { requests, shared })
    }

    pub fn is_running(&self) -> bool {
        self.shared.state().ending.is_none()
    }

    pub async fn call<T: DeserializeOwned>(&self, op: &str, params: Value) -> Result<T> {
        let (sender, answer) = oneshot::channel();
        let id = {
            let mut state = self.shared.state();
            if let Some(ending) = &state.ending {
                return Err(Error::new(ErrorKind::Internal, ending).with_outcome_unknown(false));
            }
            state.last_id += 1;
            let id = state.last_id;
            state.waiting.insert(id, sender);
            id
        };
        let line = json!({"id": id, "op": op, "params": params}).to_string();
        self.shared.trace('>', &line);
        // If the pipe is closed, the supervisor is about to drop the sender.
        self.requests.send(line + "\n").ok();
        match answer.await {
            Ok(answer) => self.interpret(op, answer),
            Err(_) => {
                Err(Error::new(ErrorKind::Internal, self.shared.state().ending.clone().unwrap_or_default()))
            }
        }
    }

    fn interpret<T: DeserializeOwned>(&self, op: &str, answer: Value) -> Result<T> {
        let excerpt = |text: &str| self.shared.redactor.excerpt(text);
        let error = &answer["error"];
        if !error.is_null() {
            let kind = ErrorKind::deserialize(&error["kind"]).unwrap_or(ErrorKind::Internal);
            let message = error["message"].as_str().map_or_else(|| error.to_string(), str::to_owned);
            let wait =
                error["retry_after_seconds"].as_f64().and_then(|wait| Duration::try_from_secs_f64(wait).ok());
            return Err(Error::new(kind, excerpt(&message)).with_retry_after(wait));
        }
        let nothing = json!({});
        T::deserialize(Some(&answer["result"]).filter(|result| !result.is_null()).unwrap_or(&nothing))
            .map_err(|error| {
                Error::setup(excerpt(&format!("the program's result for `{op}` is wrong: {error}")))
                    .with_outcome_unknown(true)
            })
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn trace(&self, direction: char, line: &str) {
        if let Some(trace) = &self.trace {
            trace.line(direction, line);
        }
    }

    /// SDKs print notices, so a line that answers no request is not an error.
    fn hear(&self, line: &str) {
        let answer: Value = serde_json::from_str(line).unwrap_or_default();
        let is_answer = answer.get("result").is_some() || answer.get("error").is_some();
        let sender =
            answer["id"].as_u64().filter(|_| is_answer).and_then(|id| self.state().waiting.remove(&id));
        match sender {
            Some(sender) => {
                self.trace('<', line);
                sender.send(answer).ok();
            }
            None => self.overhear(line),
        }
    }

    fn overhear(&self, line: &str) {
        if !line.is_empty() {
            self.trace('!', line);
            self.state().last_words = line.to_owned();
        }
    }
}

/// A task of its own does the writing, so that a call dropped at its deadline never leaves half a line.
async fn feed(mut stdin: ChildStdin, mut queue: mpsc::UnboundedReceiver<String>) {
    while let Some(line) = queue.recv().await {
        if stdin.write_all(line.as_bytes()).await.is_err() {
            return;
        }
    }
}

/// Reads to the end, and says whether it came before a line that is too long.
async fn each_line(pipe: impl AsyncRead + Unpin, hear: impl Fn(&str)) -> bool {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    loop {
        line.clear();
        match (&mut pipe).take(LARGEST_REPLY as u64).read_until(b'\n', &mut line).await {
            Ok(0) | Err(_) => return true,
            Ok(LARGEST_REPLY) => return false,
            // A line that is not text is neither an answer nor a message to show.
            Ok(_) => hear(decode(&line).unwrap_or_default().trim()),
        }
    }
}

async fn supervise(
    shared: Arc<Shared>,
    mut child: Child,
    feeding: impl Future<Output = ()>,
    stdout: impl AsyncRead + Unpin,
    stderr: impl AsyncRead + Unpin + Send + 'static,
) {
    let listener = shared.clone();
    let mut complaints = tokio::spawn(async move { each_line(stderr, |line| listener.overhear(line)).await });
    // Its own children may hold the pipes open, so their end alone is not enough to wait for.
    let over = async {
        tokio::select! {
            () = feeding => {}
            _ = child.wait() => {}
        }
        tokio::time::sleep(LAST_MOMENT).await;
    };
    let orderly = tokio::select! {
        orderly = each_line(stdout, |line| shared.hear(line)) => orderly,
        () = over => true,
    };
    let how = match timeout(LAST_MOMENT, child.wait()).await {
        _ if !orderly => format!("printed a line of more than {} MiB", LARGEST_REPLY >> 20),
        Ok(Ok(status)) => format!("ended ({status})"),
        _ => "closed its input or output".to_owned(),
    };
    child.kill().await.ok();
    timeout(LAST_MOMENT, &mut complaints).await.ok();
    complaints.abort();

    let mut state = shared.state();
    let ending = format!("the program {how}: {}", state.last_words);
    state.ending = Some(shared.redactor.excerpt(ending.trim_end_matches([':', ' '])));
    state.waiting.clear();
}
