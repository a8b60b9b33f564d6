//! Fits a job to a target: its image, its size and its secrets, or why it cannot run there.

use std::collections::BTreeMap;

use secrecy::SecretString;

use super::output::SHORTEST_PIECE;
use super::{Job, OVERHEAD};
use crate::options::{check_size_is_stated, implied_vcpus, size_or_usual, sized};
use crate::plan::runs_scripts;
use crate::{Capabilities, Egress};
use crate::{DriverInfo, Error, NotAllowed, Result, Settings, Size, Target, Teardown};

/// What a driver can do with a job's image and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobSupport {
    /// It has no shell that lasts from one step to the next.
    None,
    /// It runs the host's programs at the host's size.
    OnHost,
    /// The image fixes the size, and no price depends on it, so none is stated.
    Unsized,
    /// The image fixes the size, and the provider takes no request for another.
    SizedByImage,
    /// An image that the user names fixes the size. Without one, it takes a size.
    SizedByImageOrAsked,
    /// It takes a size, but without one the image or the provider decides.
    SizedIfAsked,
    /// It takes any image at any of its sizes, so a job that states none gets the usual one.
    Sized,
}

/// The values of a job's secrets, by name.
pub type Secrets = BTreeMap<String, SecretString>;

const NO_SHELL: &str =
    "it has no shell that lasts from one step to the next; choose a sandbox, such as e2b or local";

impl Job {
    /// Why the target of this name could never run the job. It needs no key, and starts no driver.
    pub fn check_driver(&self, name: &str, info: &DriverInfo) -> Result<(), NotAllowed> {
        match (info.jobs, self.image_on(name, info)) {
            (JobSupport::None, _) => Err(self.refusal(name, NO_SHELL)),
            (JobSupport::OnHost, Some(image)) => Err(self.refusal(
                name,
                &format!(
                    "it runs this host's programs, and not the image {image}. Probe `docker`, or add \
                     `images: {{{name}: default}}` to the job if this host has what the steps need"
                ),
            )),
            _ => Ok(()),
        }
    }

    /// In place of [`Target::build`]: the target with the job's image, size and secrets.
    pub fn target(&self, name: &str, info: &DriverInfo, settings: &Settings) -> Result<Target> {
        self.check_driver(name, info).map_err(|why| Error::setup(why.to_string()))?;
        let own_size = settings.options.size;
        let own_image = settings.options.image.as_deref();
        let image = self.image_on(name, info).or(own_image);
        let stated = if self.size == Size::default() { own_size } else { self.size };
        let mut fitted = settings.clone();
        fitted.options.image = image.map(str::to_owned);
        fitted.options.size = match (info.jobs, image) {
            // The reservation is priced by this, so only whoever named the image can say what its size is.
            (JobSupport::SizedByImage | JobSupport::SizedByImageOrAsked, Some(_)) => {
                let (size, whose) =
                    if image == own_image { (own_size, "target") } else { (self.size, "job") };
                check_size_is_stated(size)
                    .map_err(|error| Error::setup(format!("{}, in the {whose}", error.message)))?;
                size
            }
            (JobSupport::None | JobSupport::OnHost | JobSupport::Unsized | JobSupport::SizedByImage, _) => {
                own_size
            }
            (JobSupport::SizedByImageOrAsked | JobSupport::SizedIfAsked, _) => stated,
            (JobSupport::Sized, _) => completed(stated),
        };
        let mut target = Target::build(info, &fitted)?;
        let ordinary = Target::build(info, settings).map(|ordinary| ordinary.driver.placement().size);
        target.ordinary_size = ordinary.ok().filter(|size| *size != Size::default()).unwrap_or(own_size);
        target.is_sized_by_image = info.jobs == JobSupport::SizedByImage;
        target.secrets = self.read_secrets(settings)?;
        Ok(target)
    }

    /// Reads each secret from `NAME` or `NAME_FILE`, and has it redacted from now on.
    pub fn read_secrets(&self, settings: &Settings) -> Result<Secrets> {
        let read = |name: &String| {
            let value = settings.optional(name)?.ok_or_else(|| {
                let job = &self.name;
                Error::setup(format!(
                    "the job {job} needs a secret: set {name}, or {name}_FILE to a file that holds it"
                ))
            })?;
            settings.redactor.withhold_bodies();
            // A step may print one line of a key by itself.
            let lines = value.lines().filter(|line| line.trim().len() >= SHORTEST_PIECE);
            lines.chain([value.as_str()]).for_each(|part| settings.redactor.register(part));
            Ok((name.clone(), value.into()))
        };
        self.secrets.iter().map(read).collect()
    }

    /// Why a prepared target cannot run the job.
    pub(crate) fn check_target(&self, target: &Target) -> Result<(), NotAllowed> {
        let capabilities = target.driver.capabilities();
        let is_local = target.driver.placement().is_local();
        let expiry = match capabilities.teardown {
            Teardown::SelfExpiring { after } => Some(after),
            _ => None,
        };
        if let Some(longest) =
            capabilities.longest_lifetime.or(expiry).filter(|longest| self.lifetime() > *longest)
        {
            let [longest, overhead] = [longest, OVERHEAD].map(|time| time.as_secs() / 60);
            let why = format!(
                "its sandboxes live for at most {longest} minutes, and the job needs its `timeout` and {overhead} more; \
                 shorten the timeout"
            );
            return Err(self.refusal(&target.name, &why));
        }
        let why = match self.network {
            _ if !runs_scripts(&capabilities) => NO_SHELL,
            Some(true) if is_local && !capabilities.egress_block => {
                "it can share this host's network only as root; probe bubblewrap or docker"
            }
            Some(false) if !is_local && !capabilities.egress_block => {
                "it has no way to block the network; take `network: false` out of the job"
            }
            _ if self.secrets.iter().any(|name| !target.secrets.contains_key(name)) => {
                "its secrets were not read"
            }
            _ => return Ok(()),
        };
        Err(self.refusal(&target.name, why))
    }

    /// What a create asks for. A target with no such switch has only its usual network.
    pub(crate) fn egress(&self, capabilities: &Capabilities) -> Egress {
        match self.network.filter(|_| capabilities.egress_block) {
            Some(true) => Egress::Open,
            Some(false) => Egress::Blocked,
            None => Egress::Default,
        }
    }

    /// `None` leaves the target with its own image.
    fn image_on(&self, name: &str, info: &DriverInfo) -> Option<&str> {
        self.images.get(name).or(self.images.get(info.target)).unwrap_or(&self.image).as_deref()
    }

    fn refusal(&self, target: &str, why: &str) -> NotAllowed {
        NotAllowed::Job { target: target.to_owned(), job: self.name.clone(), why: why.to_owned() }
    }
}

/// Fills in what a size leaves out, alike for every driver.
fn completed(size: Size) -> Size {
    let (vcpu, memory_mib) = size_or_usual(Size { vcpu: implied_vcpus(size), ..size });
    sized(vcpu, memory_mib)
}
