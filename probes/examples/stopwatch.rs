//! Our contenders in `benchmarks/stopwatch`, which explains the arguments and the output.
//!
//! It keeps its ledger in memory, so it is for stand-ins only.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use sanderling_probes::{
    Control, MemoryLedger, Mode, Plan, Settings, Suite, Target, Variables, drivers, run,
};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// The one that `sanderling` uses.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The runner's pace, which every contender keeps.
const BURST_SPACING: Duration = Duration::from_micros(250);

#[tokio::main]
async fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [contender, mode, count] = &arguments[..] else {
        return Err("usage: stopwatch CONTENDER MODE COUNT".into());
    };
    let (mode, count) = (mode.parse()?, count.parse()?);
    let settings = Settings { variables: Variables::from_process(), ..Settings::default() };
    let printed = match contender.as_str() {
        "sanderling" => json!(sanderling(&settings, mode, count).await?),
        "bare" => json!(Bare::new(&settings)?.measure(mode, count).await?),
        _ => return Err("the contender is `sanderling` or `bare`".into()),
    };
    println!("{printed}");
    Ok(())
}

/// The runner and the E2B driver, as `probe run` uses them. Each time comes with its stall.
async fn sanderling(settings: &Settings, mode: Mode, count: u32) -> Outcome<Vec<(f64, f64)>> {
    let info = drivers().into_iter().find(|info| info.target == "e2b").ok_or("no E2B driver")?;
    let (target, ledger) = (Target::build(&info, settings)?, Arc::new(MemoryLedger::default()));
    run(&target, &Plan::new(Suite::Start, Mode::Sequential, 1), ledger.clone(), Control::default()).await;
    let report = run(&target, &Plan::new(Suite::Start, mode, count), ledger, Control::default()).await;
    let times = report.samples.iter().map(|sample| match sample.tti_ms {
        Some(ms) => Ok((ms, sample.stalled_ms.unwrap_or_default())),
        None => Err(format!("{:?}", sample.error)),
    });
    Ok(times.collect::<Result<_, _>>()?)
}

/// The same two requests, written straight to sockets under the same connection policy: the floor that the
/// stand-in and the kernel set.
struct Bare {
    api: String,
    daemon: String,
    key: String,
}

impl Bare {
    fn new(settings: &Settings) -> Outcome<Arc<Self>> {
        let address = |name| settings.required(name).map(|url| url.replace("http://", ""));
        let (api, daemon) = (address("E2B_API_URL")?, address("E2B_SANDBOX_URL")?);
        Ok(Arc::new(Self { api, daemon, key: settings.required("E2B_API_KEY")? }))
    }

    async fn measure(self: Arc<Self>, mode: Mode, count: u32) -> Outcome<Vec<f64>> {
        let mut warm = self.clone().start(TcpStream::connect(&self.api).await?, None).await?;
        let mut times = Vec::new();
        if mode == Mode::Burst {
            let mut sockets = vec![(warm.api, Some(warm.daemon))];
            for _ in 1..count {
                sockets.push((TcpStream::connect(&self.api).await?, None));
            }
            let (began, mut starts) = (tokio::time::Instant::now(), Vec::new());
            for (place, (api, daemon)) in (0..).zip(sockets) {
                tokio::time::sleep_until(began + BURST_SPACING * place).await;
                starts.push(tokio::spawn(self.clone().start(api, daemon)));
            }
            for started in try_join_all(starts).await? {
                times.push(started?.ms);
            }
        } else {
            for _ in 0..count {
                warm = self.clone().start(warm.api, Some(warm.daemon)).await?;
                times.push(warm.ms);
            }
        }
        Ok(times)
    }

    async fn start(self: Arc<Self>, mut api: TcpStream, daemon: Option<TcpStream>) -> Outcome<Started> {
        let began = Instant::now();
        let headers = format!("x-api-key: {}\r\ncontent-type: application/json", self.key);
        let reply = post(&mut api, "/v2/sandboxes", &headers, br#"{"templateID":"base"}"#, "}").await?;
        let made: Value = serde_json::from_str(reply.split_once("\r\n\r\n").ok_or("no body")?.1)?;

        let mut daemon = match daemon {
            Some(open) => open,
            None => TcpStream::connect(&self.daemon).await?,
        };
        let member = |name: &str| made[name].as_str().ok_or("create failed");
        let headers = format!(
            "e2b-sandbox-id: {}\r\nx-access-token: {}\r\ne2b-sandbox-port: 49983\r\n\
             content-type: application/connect+json",
            member("sandboxID")?,
            member("envdAccessToken")?,
        );
        let command = br#"{"process":{"cmd":"sh","args":["-c","printf %s 0123456789abcdef0123456789abcdef | sha256sum"]}}"#;
        let body = sanderling_standins::frame::grpc::frame(command);
        let reply = post(&mut daemon, "/process.Process/Start", &headers, &body, "{}").await?;
        let ms = began.elapsed().as_secs_f64() * 1000.0;
        if reply.contains("exit status 0") { Ok(Started { ms, api, daemon }) } else { Err(reply.into()) }
    }
}

struct Started {
    ms: f64,
    api: TcpStream,
    daemon: TcpStream,
}

/// Sends one request and reads until the reply ends with `ending`, or is a JSON error.
async fn post(
    socket: &mut TcpStream,
    path: &str,
    headers: &str,
    body: &[u8],
    ending: &str,
) -> Outcome<String> {
    let head =
        format!("POST {path} HTTP/1.1\r\nhost: e2b\r\n{headers}\r\ncontent-length: {}\r\n\r\n", body.len());
    socket.write_all(&[head.as_bytes(), body].concat()).await?;
    let mut reply = Vec::with_capacity(1024);
    while !reply.ends_with(ending.as_bytes()) && !reply.ends_with(b"\"}") {
        if socket.read_buf(&mut reply).await? == 0 {
            return Err("the stand-in hung up".into());
        }
    }
    Ok(String::from_utf8_lossy(&reply).into_owned())
}
