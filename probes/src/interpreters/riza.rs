//! Riza: one call runs a script, and nothing outlives it.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::json;

use crate::options::accept_only;
use crate::transport::{Endpoint, Protocol};
use crate::{Capabilities, Driver, DriverInfo, Language, Output, Placement, Result, Sandbox, Settings, Size};
use crate::{Teardown, Variable};

const API_URL: &str = "https://api.riza.io";

pub const INFO: DriverInfo = DriverInfo {
    target: "riza",
    offering: "riza",
    runtime: None,
    variables: &[Variable::required("RIZA_API_KEY"), Variable::optional("RIZA_BASE_URL").address(&[API_URL])],
    paid: true,
    jobs: crate::JobSupport::None,
    verified: super::VERIFIED,
    build,
};

struct Riza {
    api: Endpoint,
    memory_mib: Option<u64>,
}

fn build(settings: &Settings) -> Result<Arc<dyn Driver>> {
    accept_only(&settings.options, &[])?;
    let key = settings.secret("RIZA_API_KEY")?;
    let api = Endpoint::configured(settings, "RIZA_BASE_URL", API_URL, Protocol::Http)?
        .bearer(&key)?
        .classify(super::untyped_refusal);
    Ok(Arc::new(Riza { api, memory_mib: settings.options.size.memory_mib }))
}

#[derive(Deserialize)]
struct Execution {
    exit_code: i32,
    stdout: String,
    stderr: String,
}

#[async_trait]
impl Driver for Riza {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            teardown: Teardown::Stateless,
            language: Language::Python,
            separate_create: false,
            warm_exec: false,
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        Placement { size: Size { vcpu: None, memory_mib: self.memory_mib }, ..Placement::default() }
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, _sandbox: &mut Sandbox) -> Result<()> {
        Ok(())
    }

    async fn exec(&self, _sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let mut body = json!({"language": "python", "code": code, "limits": {"execution_timeout": 30}});
        if let Some(memory_mib) = self.memory_mib {
            body["limits"]["memory_size"] = memory_mib.into();
        }
        let Execution { exit_code, stdout, stderr } =
            self.api.post("/v1/execute").json(&body).fetch().await?;
        Ok(Output { exit_code, stdout, stderr })
    }
}
