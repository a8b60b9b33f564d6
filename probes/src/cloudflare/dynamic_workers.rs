//! Dynamic Workers. An isolate's code is fixed when it loads, so every exec is a start and there is no warm one.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::json;

use super::Ran;
use crate::options::accept_only;
use crate::transport::Endpoint;
use crate::{
    Capabilities, Driver, DriverInfo, Language, Output, Placement, Result, Sandbox, Teardown, Variable,
};

const URL: &str = "CLOUDFLARE_DYNAMIC_WORKERS_URL";
const SECRET: &str = "CLOUDFLARE_DYNAMIC_WORKERS_SECRET";

pub const INFO: DriverInfo = DriverInfo {
    target: "cloudflare-dynamic-workers",
    offering: "cloudflare-dynamic-workers",
    runtime: None,
    variables: &[Variable::required(URL).address(&[super::WORKERS_DOMAIN]), Variable::required(SECRET)],
    paid: true,
    jobs: crate::JobSupport::None,
    verified: "It runs with its Worker on workerd, Cloudflare's own runtime; it has not met the live service.",
    build: |settings| {
        accept_only(&settings.options, &[])?;
        Ok(Arc::new(DynamicWorkers(super::worker(settings, URL, SECRET)?)))
    },
};

struct DynamicWorkers(Endpoint);

#[async_trait]
impl Driver for DynamicWorkers {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            teardown: Teardown::Stateless,
            language: Language::JavaScript,
            separate_create: false,
            warm_exec: false,
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        Placement::default()
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.0)
    }

    async fn create(&self, _sandbox: &mut Sandbox) -> Result<()> {
        Ok(())
    }

    async fn exec(&self, _sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        Ok(self.0.post("/v1/run").json(&json!({"code": code})).fetch::<Ran>().await?.into())
    }
}
