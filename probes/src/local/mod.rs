//! Sandboxes on this host. Each driver's `prepare` finds out whether the host allows it.

mod disks;
mod docker;
mod gvisor;
mod host;
mod namespaces;
mod shell;

use std::sync::Arc;

use tokio::time::{Duration, Instant};

use self::namespaces::{Namespaces, Tool};
use crate::teardown::guarded;
use crate::{DriverInfo, Error, Result, Settings, Variable};

/// The targets that `local` chooses from, strongest isolation first.
pub const RUNTIMES: [&str; 3] = ["gvisor", "bubblewrap", "unshare"];

/// The targets of this module.
pub(crate) fn drivers() -> Vec<DriverInfo> {
    let info = |target, verified, build| DriverInfo {
        target,
        offering: target,
        runtime: None,
        variables: &[],
        paid: false,
        jobs: crate::JobSupport::OnHost,
        verified,
        build,
    };
    const DOCKER_HOST: &[Variable] = &[Variable::required("DOCKER_HOST").account()];
    vec![
        info("gvisor", "Tested on Debian 12's runsc; newer releases are untested.", gvisor::build),
        info("bubblewrap", "Tested on Debian 12's bubblewrap.", |settings| {
            Ok(Arc::new(Namespaces::new(Tool::Bubblewrap, settings)?))
        }),
        info("unshare", "Tested on Debian 12's util-linux.", |settings| {
            Ok(Arc::new(Namespaces::new(Tool::Unshare, settings)?))
        }),
        DriverInfo {
            variables: DOCKER_HOST,
            jobs: crate::JobSupport::Sized,
            ..info(
                "docker",
                "Tested on Debian 12's podman with runc; Docker Engine is untested.",
                docker::build,
            )
        },
    ]
}

/// The local runtime with the strongest isolation that starts a sandbox on this host.
pub async fn best(settings: &Settings) -> Result<DriverInfo> {
    refuse_other_systems(std::env::consts::OS)?;
    let mut reasons = String::new();
    for info in drivers().into_iter().filter(|info| RUNTIMES.contains(&info.target)) {
        let deadline = Instant::now() + Duration::from_secs(60);
        match guarded(deadline, async { (info.build)(settings)?.prepare().await }).await {
            Ok(()) => return Ok(info),
            Err(error) => {
                reasons += &format!("\n  {}: {}", info.target, settings.redactor.excerpt(&error.message))
            }
        }
    }
    Err(Error::setup(format!(
        "this host allows no local sandbox:{reasons}\nOn Linux, install one of these and allow user \
         namespaces. With Docker or podman, set DOCKER_HOST and probe `docker`."
    )))
}

fn refuse_other_systems(os: &str) -> Result<()> {
    if os == "linux" {
        return Ok(());
    }
    Err(Error::setup(format!(
        "`local` needs Linux, and this is {os}. Use the `docker` target: start Docker or podman, pull busybox, set \
         DOCKER_HOST to its unix:// socket, and run `sanderling probe run docker`"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_is_pointed_to_the_docker_target() {
        assert!(refuse_other_systems("linux").is_ok());
        assert!(refuse_other_systems("macos").unwrap_err().message.contains("sanderling probe run docker"));
    }
}
