//! The shell scripts that run a job, and how their answers are read.
//!
//! One supervisor runs the steps back to back and times them inside the sandbox. It is detached from the exec that
//! starts it, so no limit on an exec ends a step, and neither the network nor the polling is part of a time.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use secrecy::ExposeSecret;

use super::{Job, Secrets};
use crate::common::shell_word;
use crate::driver::ENTER_HOME;
use crate::scripts::SIZE;

const WORK: &str = "sanderling-job";
/// Hidden, and beside the work folder, so that a step can clear that.
pub(crate) const CONTROL: &str = ".sanderling-job";

/// How much of the end of a step's output is fetched.
const TAIL_BYTES: usize = 8192;

/// Prints uploads and removes them. A driver puts them in `/tmp` or in the home folder.
const TAKE: &str = r#"take() { for name; do file=/tmp/$name; [ -f "$file" ] || file=../$name
    cat "$file" || return; rm -f "$file" 2>/dev/null; done; true; }"#;

/// Whether the process that a file names still runs. Many images have no init, so an ended one stays a zombie.
const ALIVE: &str = r#"alive() { read -r pid < $1 && kill -0 $pid && {
    state=; read -r skip skip state skip < /proc/$pid/stat; [ "$state" != Z ]; }; } 2>/dev/null"#;

/// `detach FILE COMMAND...` returns once the command has written its process id to the file, and so has left the
/// exec's session. It fails if that is not seen. `&` is the second choice, since it has every step ignore SIGINT.
const DETACH: &str = r#"detach() { file=$1; shift
    if setsid -f true; then setsid -f "$@"
    else command -v setsid || trap '' HUP; exec 3<&0; $(command -v setsid) "$@" <&3 3<&- & fi
    tries=0; until [ -s $file ] || [ $tries = 500 ]; do sleep 0.02 || sleep 1; tries=$((tries + 1)); done
    [ $tries != 500 ]; } >/dev/null 2>&1"#;

/// It reads the variables from its input, and only the steps get them. Each step has a session of its own, so that
/// `kill 0` in one spares the supervisor.
const SUPERVISOR: &str = r#"variables=$(base64 -d)
echo $$ > supervisor
clock() { uptime=; { read -r uptime idle < /proc/uptime; } 2>/dev/null; clock=$uptime,$(date +%s%N); }
step() {
    number=$1
    set -- $(command -v setsid) "$(command -v sh)" -c "$2"
    clock; began=$clock
    { (cd "../$work" && eval "$variables" && exec "$@"); status=$?; } </dev/null >>$number.log 2>&1
    clock
    echo "step$number=$status,$began,$clock" >> ended
    [ $status = 0 ] || exit 0
}
"#;

/// A script that writes the job's files and its supervisor, when run in the control folder.
pub(crate) fn payload(job: &Job) -> String {
    let write = |path: &str, bytes: &[u8]| {
        let encoded = STANDARD.encode(bytes);
        let lines = pieces(&encoded, 76).map(|line| format!("{line}\n")).collect::<String>();
        format!("base64 -d > {path} <<'.'\n{lines}.\n")
    };
    let steps = job.steps.iter().enumerate().map(|(n, step)| format!("step {n} {}\n", shell_word(&step.run)));
    let mut script =
        write("run", format!("work={WORK}\n{SUPERVISOR}{}", steps.collect::<String>()).as_bytes());
    for file in &job.files {
        let inside = |path: &str| shell_word(&format!("../{WORK}/{path}"));
        if let Some((folder, _)) = file.path.rsplit_once('/') {
            script += &format!("mkdir -p {}\n", inside(folder));
        }
        script += &write(&inside(&file.path), &file.bytes);
        if file.is_executable {
            script += &format!("chmod +x {}\n", inside(&file.path));
        }
    }
    // As base64 it is ASCII, which can be cut anywhere and which no file API alters.
    STANDARD.encode(script)
}

/// The steps' environment, as the supervisor reads it.
pub(crate) fn variables(job: &Job, secrets: &Secrets) -> String {
    let stated = job.env.iter().map(|(name, value)| (name, value.as_str()));
    let all = stated.chain(secrets.iter().map(|(name, value)| (name, value.expose_secret())));
    STANDARD
        .encode(all.map(|(name, value)| format!("export {name}={}\n", shell_word(value))).collect::<String>())
}

/// ASCII text in pieces of at most this length.
pub(crate) fn pieces(text: &str, length: usize) -> impl Iterator<Item = &str> {
    (0..text.len()).step_by(length).map(move |start| &text[start..text.len().min(start + length)])
}

/// Unpacks the payload, and prints its `digest=`, the work folder's `filesystem=` and the size. It leaves a witness
/// running, which shows whether a process can outlive its exec.
pub(crate) fn unpack(uploads: &[String]) -> String {
    let uploads = uploads.join(" ");
    format!(
        r#"for tool in base64 cat chmod date mkdir rm sleep tail; do
    command -v $tool >/dev/null || {{ echo $tool; exit 127; }}; done
{ENTER_HOME}; mkdir -p {WORK} {CONTROL} && cd {CONTROL} || exit 126
{TAKE}; {DETACH}
take {uploads} > payload || exit 1
echo digest=$(sha256sum < payload)
base64 -d < payload > unpack && sh -e unpack && rm payload unpack || exit 126
(detach witness sh -c 'echo $$ > witness; exec sleep 120' </dev/null)
echo filesystem=$(stat -f -c %T . 2>/dev/null); {SIZE}; true"#
    )
}

/// Starts the supervisor in the background if the witness has survived, and prints `detached=1` if so.
/// A first step may remove the control folder before the supervisor is seen, which is no fault of the provider's.
pub(crate) fn start(variables: &[String]) -> String {
    let variables = variables.join(" ");
    format!(
        "{ENTER_HOME}; cd {CONTROL} || exit 1\n{TAKE}; {ALIVE}; {DETACH}
if alive witness; then kill $pid; take {variables} | detach supervisor sh run || [ ! -e run ] && echo detached=1
else echo detached=0; fi"
    )
}

/// Runs the supervisor within one exec.
pub(crate) fn run_attached(variables: &[String]) -> String {
    format!("{ENTER_HOME}; cd {CONTROL} || exit 1\n{TAKE}\ntake {} | sh run", variables.join(" "))
}

/// Waits for the supervisor to end, but no longer than `hold`. Prints `running=`, and `stepN=` for each step that has
/// ended. Meanwhile it empties any log of over 64 MiB, so that endless output does not fill the disk.
pub(crate) fn wait(running_for: Duration, hold: Duration) -> String {
    let (mut pauses, mut waited) = (String::new(), Duration::ZERO);
    while waited < hold {
        // Each look takes CPU from the step, so they grow rarer.
        let pause = ((running_for + waited) / 4).clamp(Duration::from_millis(100), Duration::from_secs(2));
        let pause = pause.min(hold - waited);
        pauses += &format!(" {:.3}", pause.as_secs_f64());
        waited += pause;
    }
    format!(
        "{ENTER_HOME}; cd {CONTROL} || {{ echo running=0; exit; }}\n{ALIVE}
for pause in 0{pauses}; do
    alive supervisor || break
    [ $pause = 0 ] || sleep $pause 2>/dev/null || sleep 1
    for log in $(find . -name '*.log' -size +131072 2>/dev/null); do tail -c {TAIL_BYTES} $log > $log.old; true > $log; done
done
if alive supervisor; then echo running=1; else echo running=0; fi; cat ended 2>/dev/null; true"
    )
}

/// Prints the end of a step's output as `log=`, and as `old=` the end of what was emptied before it, both in base64.
pub(crate) fn output(number: usize) -> String {
    format!(
        "{ENTER_HOME}; end() {{ printf %s $1= $(tail -c {TAIL_BYTES} {CONTROL}/$2 2>/dev/null | base64); echo; }}
end old {number}.log.old; end log {number}.log"
    )
}

/// How a step ended.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Ended {
    pub exit_code: i32,
    pub took: Duration,
}

impl Ended {
    /// Reads the value of `stepN=`: the status, and then the uptime and the date at each end of the step.
    ///
    /// The date is the finer clock but can be set, so it counts only where the uptime bears it out.
    pub fn parse(text: &str) -> Option<Self> {
        const UPTIME_ERROR: Duration = Duration::from_millis(50);
        let [status, up_before, date_before, up_after, date_after] = text.split(',').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let between =
            |read: fn(&str) -> Option<Duration>, before, after| read(after)?.checked_sub(read(before)?);
        let by_uptime = between(uptime, up_before, up_after);
        let by_date = between(nanoseconds, date_before, date_after)
            .filter(|by_date| by_uptime.is_none_or(|by_uptime| by_uptime.abs_diff(*by_date) <= UPTIME_ERROR));
        let took = by_date.or(by_uptime).or_else(|| between(whole_seconds, date_before, date_after))?;
        Some(Self { exit_code: status.parse().ok()?, took })
    }
}

fn uptime(text: &str) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..1e12).contains(seconds))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// A `date` that does not know `%N` prints it as it is, or leaves it out.
fn nanoseconds(date: &str) -> Option<Duration> {
    date.parse().ok().filter(|_| date.len() > 10).map(Duration::from_nanos)
}

fn whole_seconds(date: &str) -> Option<Duration> {
    let seconds = date.trim_end_matches(['%', 'N']).parse::<u32>().ok()?;
    Some(Duration::from_secs(seconds.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_timed_by_the_finest_clock_that_can_be_trusted() {
        for (text, micros) in [
            ("0,10.00,1800000000000000000,12.50,1800000002503100000", Some(2_503_100)),
            // The date was set during the step, forwards or back.
            ("0,10.00,1800000000000000000,12.50,1800000900000000000", Some(2_500_000)),
            ("0,10.00,1800000000000000000,12.50,1700000000000000000", Some(2_500_000)),
            ("0,10.00,1800000000%N,12.50,1800000003%N", Some(2_500_000)),
            ("0,10.00,1800000000,12.50,1800000003", Some(2_500_000)),
            ("0,,1800000000000000000,,1800000002503100000", Some(2_503_100)),
            ("0,,1800000000N,,1800000003N", Some(3_000_000)),
            ("0,,,,", None),
            ("0,10.00,1800000000", None),
        ] {
            assert_eq!(Ended::parse(text).map(|ended| ended.took.as_micros()), micros, "{text}");
        }
    }
}
