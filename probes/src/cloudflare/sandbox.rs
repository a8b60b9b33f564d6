//! Cloudflare Sandboxes, on the container API of SDK 1.0. A sandbox's id is its tag.
//!
//! Snapshots are left out, because the API cannot delete one.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::json;

use super::Ran;
use crate::options::{USUAL_SIZE, accept_only, sized};
use crate::paging::all_pages;
use crate::transport::{Endpoint, segment};
use crate::{
    Capabilities, Driver, DriverInfo, Egress, Error, Installation, Output, Placement, ResourceKind, Tag,
};
use crate::{Resource, Result, Sandbox, Settings, Size, Variable};

const URL: &str = "CLOUDFLARE_SANDBOX_URL";
const SECRET: &str = "CLOUDFLARE_SANDBOX_SECRET";

pub const INFO: DriverInfo = DriverInfo {
    target: "cloudflare-sandbox",
    offering: "cloudflare-sandbox",
    runtime: None,
    variables: &[Variable::required(URL).address(&[super::WORKERS_DOMAIN]), Variable::required(SECRET)],
    paid: true,
    jobs: crate::JobSupport::Sized,
    verified: "It runs with its Worker on workerd, where a stand-in plays the container; it has not met the \
               live service.",
    build,
};

/// Name, vCPUs and MiB, smallest first.
const INSTANCES: [(&str, f64, u64); 5] = [
    ("lite", 0.0625, 256),
    ("standard-1", 0.5, 4096),
    ("standard-2", 1.0, 6144),
    ("standard-3", 2.0, 8192),
    ("standard-4", 4.0, 12288),
];

struct Containers {
    worker: Endpoint,
    image: String,
    instance: &'static str,
    size: Size,
}

fn build(settings: &Settings) -> Result<Arc<dyn Driver>> {
    accept_only(&settings.options, &["image"])?;
    let asked = if settings.options.size == Size::default() { USUAL_SIZE } else { settings.options.size };
    let fitting = INSTANCES
        .into_iter()
        .find(|(_, vcpu, mib)| *vcpu >= asked.vcpu.unwrap_or(0.0) && *mib >= asked.memory_mib.unwrap_or(0));
    let (instance, vcpu, mib) =
        fitting.ok_or_else(|| Error::setup("a Cloudflare sandbox has at most 4 vCPUs and 12 GiB"))?;
    Ok(Arc::new(Containers {
        worker: super::worker(settings, URL, SECRET)?,
        image: settings.options.image.clone().unwrap_or_else(|| "cloudflare/debian-trixie".into()),
        instance,
        size: sized(vcpu, mib),
    }))
}

#[derive(Deserialize)]
struct Named {
    id: String,
}

#[derive(Deserialize)]
struct State {
    running: bool,
}

#[derive(Deserialize)]
struct Page {
    ids: Vec<String>,
    next: Option<String>,
}

fn path(id: &str) -> String {
    format!("/v1/sandboxes/{}", segment(id))
}

#[async_trait]
impl Driver for Containers {
    fn capabilities(&self) -> Capabilities {
        // The Worker refuses a longer one.
        let longest_lifetime = Some(std::time::Duration::from_secs(3600));
        Capabilities { files: true, egress_block: true, longest_lifetime, ..Capabilities::default() }
    }

    fn is_named_by_tag(&self, _kind: ResourceKind) -> bool {
        true
    }

    fn placement(&self) -> Placement {
        Placement { image: Some(self.image.clone()), size: self.size, ..Placement::default() }
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.worker)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        let body = json!({
            "image": self.image,
            "instance": self.instance,
            "lifetime_seconds": sandbox.spec.lifetime.as_secs(),
            "internet": match sandbox.spec.egress {
                // A job has a network at every other provider.
                Egress::Default => sandbox.spec.runs_job,
                egress => egress == Egress::Open,
            },
        });
        sandbox
            .id
            .set(self.worker.put(&path(sandbox.spec.tag.as_str())).json(&body).fetch::<Named>().await?.id)
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let request = self.worker.post(&format!("{}/exec", path(&sandbox.id))).json(&json!({"script": code}));
        Ok(request.fetch::<Ran>().await?.into())
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.worker.delete(&path(&resource.id)).done().await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        Ok(self.worker.get(&path(&resource.id)).fetch::<State>().await?.running)
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let fetch = |after| async move {
            let query = [("prefix", Some(Installation::prefix_of(only))), ("after", after)];
            let Page { ids, next } = self.worker.get("/v1/sandboxes").query(&query).fetch().await?;
            Ok((ids, next.into()))
        };
        all_pages(fetch, found, |id: String| Some(Resource::sandbox(&id, Tag::parse(&id)?))).await
    }
}
