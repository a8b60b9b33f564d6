//! The shapes of what the program is sent and what it answers.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Capabilities, Connection, Keeps, Language, Placement, ResourceKind, Size, Spec, Tag, Teardown};

/// Unknown members are refused, since a misspelt one would silently switch a step or a safeguard off.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hello {
    pub ping: bool,
    pub account: Option<String>,
    lifetime: bool,
    language: Language,
    files: bool,
    pause: Option<Keeps>,
    snapshot: bool,
    restore: bool,
    fork: bool,
    egress_block: bool,
    expires_after_seconds: Option<u32>,
    region: Option<String>,
    image: Option<String>,
    vcpu: Option<f64>,
    memory_mib: Option<u64>,
}

impl Hello {
    pub fn capabilities(&self) -> Capabilities {
        let expiry = self.expires_after_seconds.map(|seconds| Duration::from_secs(seconds.into()));
        Capabilities {
            teardown: expiry.map_or(Teardown::Deletable, |after| Teardown::SelfExpiring { after }),
            lifetime: self.lifetime || expiry.is_some(),
            language: self.language,
            files: self.files,
            pause: self.pause,
            snapshot: self.snapshot,
            restore: self.restore,
            fork: self.fork,
            egress_block: self.egress_block,
            ..Capabilities::default()
        }
    }

    /// Only what the program confirms, for it may ignore an option.
    pub fn placement(self) -> Placement {
        Placement {
            region: self.region,
            image: self.image,
            size: Size { vcpu: self.vcpu, memory_mib: self.memory_mib },
            connection: if self.ping { Connection::Warm } else { Connection::New },
        }
    }
}

/// What every new resource must carry.
pub fn marks(tag: &Tag, lifetime: Duration) -> Value {
    json!({"tag": tag.as_str(), "labels": BTreeMap::from(tag.labels()), "lifetime_seconds": lifetime.as_secs()})
}

pub fn order(spec: &Spec) -> Value {
    let mut order = marks(&spec.tag, spec.lifetime);
    order["persistent"] = spec.persistent.into();
    order["egress"] = json!(spec.egress);
    order
}

#[derive(Deserialize)]
pub struct Made {
    pub sandbox: String,
}

#[derive(Deserialize)]
pub struct Moved {
    pub sandbox: Option<String>,
}

#[derive(Deserialize)]
pub struct Saved {
    pub snapshot: String,
}

#[derive(Deserialize)]
pub struct Ran {
    pub exit_code: i32,
    pub stdout: String,
    #[serde(default)]
    pub stderr: String,
}

#[derive(Deserialize)]
pub struct Content {
    pub base64: String,
}

#[derive(Deserialize)]
pub struct Existence {
    pub exists: bool,
}

#[derive(Deserialize)]
pub struct Listing {
    pub resources: Vec<Listed>,
    /// Why there may be more.
    pub incomplete: Option<String>,
}

#[derive(Deserialize)]
pub struct Listed {
    pub kind: ResourceKind,
    pub id: String,
    pub tag: Option<String>,
}
