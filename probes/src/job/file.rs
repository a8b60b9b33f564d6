//! Reads a job from its file, or from a part of the configuration.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_catalog::document::{Content, Node, Problem, decode, parse};
use sanderling_catalog::same_spelling;
use sanderling_catalog::units::{Memory, Number, Seconds};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Job, JobStep, uploads};
use crate::Size;
use crate::files::read_at_most;
use crate::options::{MOST_TIB, MOST_VCPUS};

const SHIPPED: [(&str, &str); 2] =
    [("cpu", include_str!("../../jobs/cpu.yaml")), ("disk", include_str!("../../jobs/disk.yaml"))];

const USUAL_TIMEOUT: Duration = Duration::from_secs(600);
/// With the rest of its lifetime, this is within what every provider allows on some plan.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(5 * 3600);
const LARGEST_FILE: u64 = 256 * 1024;
const MOST_STEPS: usize = 100;
const LONGEST_NAME: usize = 64;
/// Linux refuses an argument or a variable of over 128 KiB.
const LONGEST_TEXT: usize = 64 * 1024;
/// Under `images`, it stands for whatever the target runs without a job.
const OWN_IMAGE: &str = "default";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "steps")]
    _steps: IgnoredAny,
    name: Option<String>,
    image: Option<String>,
    #[serde(default)]
    images: BTreeMap<String, String>,
    vcpu: Option<Number>,
    memory: Option<Memory>,
    timeout: Option<Seconds>,
    #[serde(default, rename = "files")]
    _files: IgnoredAny,
    #[serde(default)]
    env: BTreeMap<String, Option<String>>,
    #[serde(default)]
    secrets: Vec<String>,
    network: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStep {
    run: String,
    name: Option<String>,
}

impl Job {
    /// The names that [`Job::shipped`] takes.
    pub fn shipped_names() -> [&'static str; 2] {
        SHIPPED.map(|(name, _)| name)
    }

    /// A job that is built into the program.
    pub fn shipped(name: &str) -> Option<Self> {
        let (name, text) = SHIPPED.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Self::from_bytes(text.as_bytes(), Path::new(""), name).ok()
    }

    pub fn all_shipped() -> impl Iterator<Item = Self> {
        Self::shipped_names().into_iter().filter_map(Self::shipped)
    }

    /// Reads a job file and the files that it names.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        read_at_most(path, LARGEST_FILE)
            .map_err(|error| Problem::new(format!("cannot read the job: {error}")))
            .and_then(|bytes| bytes.ok_or_else(|| Problem::new("a job file may have at most 256 KiB")))
            .and_then(|bytes| Self::from_bytes(&bytes, path.parent().unwrap_or(path), &stem))
            .map_err(|problem| problem.in_file(path.display().to_string()))
    }

    fn from_bytes(bytes: &[u8], folder: &Path, usual_name: &str) -> Result<Self, Problem> {
        let text = decode(bytes)?;
        Self::refuse_tags(&text, None)?;
        Self::from_node(&parse(&text)?, folder, usual_name)
    }

    /// Reads a job whose `files` are relative to `folder`. `usual_name` serves if it states none.
    pub fn from_node(node: &Node, folder: &Path, usual_name: &str) -> Result<Self, Problem> {
        let written: Written = node.to()?;
        let at = |key: &'static str| {
            move |problem: Problem| problem.at(node.get(key).and_then(|value| value.line)).under(key)
        };
        let items = |key| node.get(key).map_or(&[][..], Node::items);
        let name = match written.name {
            Some(name) => checked_name(name, "").map_err(at("name"))?,
            None => name_from(usual_name),
        };
        let own_or = |image: String| (image != OWN_IMAGE).then_some(image);
        let env = environment(written.env).map_err(at("env"))?;
        let job = Self {
            name,
            version: String::new(),
            image: written.image.and_then(own_or),
            images: written.images.into_iter().map(|(target, image)| (target, own_or(image))).collect(),
            size: Size {
                vcpu: written.vcpu.map(vcpus).transpose().map_err(at("vcpu"))?,
                memory_mib: written.memory.map(mebibytes).transpose().map_err(at("memory"))?,
            },
            timeout: written.timeout.map_or(Ok(USUAL_TIMEOUT), timeout).map_err(at("timeout"))?,
            steps: steps(items("steps")).map_err(at("steps"))?,
            secrets: secrets(written.secrets, &env).map_err(at("secrets"))?,
            env,
            network: written.network,
            files: uploads::read(items("files"), folder).map_err(at("files"))?,
        };
        job.image.iter().try_for_each(|image| check_image(image)).map_err(at("image"))?;
        job.images.values().flatten().try_for_each(|image| check_image(image)).map_err(at("images"))?;
        Ok(Self { version: job.digest(), ..job })
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::new(otherwise)) }
}

fn vcpus(Number(vcpu): Number) -> Result<f64, Problem> {
    let vcpu = vcpu.to_f64().filter(|vcpu| *vcpu > 0.0 && *vcpu <= MOST_VCPUS);
    vcpu.ok_or_else(|| Problem::new(format!("it must be more than 0, and at most {MOST_VCPUS}")))
}

fn mebibytes(Memory(bytes): Memory) -> Result<u64, Problem> {
    let mib =
        (bytes / Decimal::from(1 << 20)).ceil().to_u64().filter(|mib| (1..=MOST_TIB << 20).contains(mib));
    mib.ok_or_else(|| Problem::new(format!("it must be more than 0, and at most {MOST_TIB} TiB")))
}

fn timeout(seconds: Seconds) -> Result<Duration, Problem> {
    let timeout = Duration::from_millis(seconds.millis());
    require((Duration::from_secs(1)..=LONGEST_TIMEOUT).contains(&timeout), "it must be from 1s to 5h")?;
    Ok(timeout)
}

fn check_image(image: &str) -> Result<(), Problem> {
    let is_word = (1..=512).contains(&image.len()) && image.bytes().all(|byte| byte.is_ascii_graphic());
    require(is_word, "expected the name of an image or a template, such as `node:22`")
}

fn check_text(text: &str) -> Result<(), Problem> {
    require(text.len() <= LONGEST_TEXT, "it is over 64 KiB; put it in a file, and list that under `files`")?;
    require(!text.contains('\0'), "it holds a zero byte")
}

fn is_in_names(c: char) -> bool {
    c.is_alphanumeric() || "._-".contains(c)
}

/// A name that can stand in `NAME@VERSION/STEP`, and on a command line without looking like a flag.
fn checked_name(name: String, also: &str) -> Result<String, Problem> {
    let is_fit = name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= LONGEST_NAME
        && name.chars().all(|c| is_in_names(c) || also.contains(c));
    let rule = format!("up to {LONGEST_NAME} letters, digits, dots, dashes and underscores");
    require(is_fit, &format!("`{name}` cannot be a name; use {rule}, and start with a letter or a digit"))?;
    Ok(name)
}

fn name_from(stem: &str) -> String {
    let kept = stem.trim_matches(|c: char| !c.is_alphanumeric()).chars().take(LONGEST_NAME);
    let name: String = kept.map(|c| if is_in_names(c) { c } else { '-' }).collect();
    if name.is_empty() { "job".into() } else { name }
}

fn steps(items: &[Node]) -> Result<Vec<JobStep>, Problem> {
    require((1..=MOST_STEPS).contains(&items.len()), &format!("a job has from 1 to {MOST_STEPS} steps"))?;
    let mut steps: Vec<JobStep> = Vec::new();
    for (number, item) in (1..).zip(items) {
        let step = step(item, number).map_err(|problem| problem.at(item.line))?;
        if let Some(other) = steps.iter().find(|other| same_spelling(&other.name, &step.name)) {
            return Err(Problem::new(format!("another step is already named `{}`", other.name)).at(item.line));
        }
        steps.push(step);
    }
    Ok(steps)
}

fn step(item: &Node, number: u32) -> Result<JobStep, Problem> {
    let WrittenStep { run, name } = match &item.content {
        Content::Text(run) => WrittenStep { run: run.clone(), name: None },
        Content::Map(entries) if entries.iter().any(|entry| entry.key.contains(' ')) => {
            return Err(Problem::new(
                "a command with `: ` in it, or with a comma inside {...}, has to be in quotes",
            ));
        }
        _ => item.to()?,
    };
    require(!run.trim().is_empty(), "a step has nothing to run")?;
    check_text(&run)?;
    let name = name.map_or_else(|| Ok(format!("step-{number}")), |name| checked_name(name, " :+"))?;
    // `run: |` ends a command with a line break, which is only layout.
    Ok(JobStep { name, run: run.trim_end_matches('\n').to_owned() })
}

/// The name is not quoted, in case a secret's value was put in its place.
fn check_variable(name: &str) -> Result<(), Problem> {
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    require(is_name, "expected only names of variables, such as NPM_TOKEN: letters, digits and underscores")
}

fn environment(written: BTreeMap<String, Option<String>>) -> Result<BTreeMap<String, String>, Problem> {
    let checked = |(name, value): (String, Option<String>)| {
        let value = value.unwrap_or_default();
        check_variable(&name)?;
        check_text(&value).map_err(|problem| problem.under(&name))?;
        Ok((name, value))
    };
    written.into_iter().map(checked).collect()
}

fn secrets(mut names: Vec<String>, env: &BTreeMap<String, String>) -> Result<Vec<String>, Problem> {
    for name in &names {
        check_variable(name)?;
        require(!env.contains_key(name), &format!("{name} is under `env` too"))?;
    }
    names.sort();
    names.dedup();
    Ok(names)
}
