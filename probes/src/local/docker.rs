//! The Docker Engine API on a Unix socket, which podman also serves.

use std::io::Read;
use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use reqwest::{Client, Method, RequestBuilder};
use rustix::process::{Resource as Limit, getrlimit};
use serde_json::{Value, json};

use super::host;
use crate::common::if_found;
use crate::transport::{LARGEST_REPLY, install_tls};
use crate::{Capabilities, Driver, Egress, Error, ErrorKind, Installation, Keeps, Output, Placement};
use crate::{Resource, ResourceKind, Result, Sandbox, Settings, Snapshot, Tag};

const DEFAULT_IMAGE: &str = "docker.io/library/busybox:latest";
const SNAPSHOTS: &str = "localhost/sanderling-snapshot";

/// The socket is never assumed: whoever can reach it controls the host.
pub(super) fn build(settings: &Settings) -> Result<Arc<dyn Driver>> {
    let address = settings.optional("DOCKER_HOST")?.unwrap_or_default();
    let Some(socket) = address.strip_prefix("unix://") else {
        return Err(Error::setup(
            "set DOCKER_HOST to the engine's socket, such as unix:///var/run/docker.sock",
        ));
    };
    install_tls();
    let client = Client::builder()
        .unix_socket(socket)
        .no_proxy()
        .tls_certs_only([])
        .redirect(reqwest::redirect::Policy::none());
    Ok(Arc::new(Docker {
        client: client.build().map_err(|error| Error::setup(error.to_string()))?,
        socket: socket.to_owned(),
        placement: Placement {
            image: Some(settings.options.image.clone().unwrap_or_else(|| DEFAULT_IMAGE.into())),
            size: settings.options.size,
            ..host::placement()
        },
        can_pause: OnceLock::new(),
    }))
}

struct Docker {
    client: Client,
    socket: String,
    placement: Placement,
    can_pause: OnceLock<bool>,
}

impl Docker {
    /// Paths carry no version, since each engine accepts a different range of them.
    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("http://localhost{path}"))
    }

    fn on(&self, sandbox: &Sandbox, method: Method, action: &str) -> RequestBuilder {
        self.request(method, &format!("/containers/{}/{action}", sandbox.id.as_str()))
    }

    async fn send(&self, request: RequestBuilder) -> Result<Vec<u8>> {
        let broken = |error: reqwest::Error| match error.is_connect() {
            true => Error::new(
                ErrorKind::Unreachable,
                format!("nothing answers at {}, or this user may not use it", self.socket),
            ),
            false => Error::new(ErrorKind::CutStream, error.to_string()),
        };
        let mut reply = request.send().await.map_err(broken)?;
        let mut body = Vec::new();
        while let Some(chunk) = reply.chunk().await.map_err(broken)? {
            body.extend_from_slice(&chunk);
            if body.len() > LARGEST_REPLY {
                return Err(bad_reply("is too large"));
            }
        }
        if reply.status().is_success() {
            return Ok(body);
        }
        let said: Value = serde_json::from_slice(&body).unwrap_or_default();
        let message = format!("{}: {}", reply.status(), said["message"].as_str().unwrap_or_default());
        // podman answers 500 for a container that goes away during the request.
        let status = if message.ends_with("no such container") { 404 } else { reply.status().as_u16() };
        Err(Error::new(ErrorKind::from_status(status), message))
    }

    async fn json(&self, request: RequestBuilder) -> Result<Value> {
        serde_json::from_slice(&self.send(request).await?).map_err(|_| bad_reply("is not JSON"))
    }

    /// A snapshot inherits its source's labels, so its own tag is in its name.
    async fn listed(
        &self,
        kind: ResourceKind,
        only: Option<&Installation>,
        found: &mut Vec<Resource>,
    ) -> Result<()> {
        let (path, field, prefix) = match kind {
            ResourceKind::Sandbox => ("/containers/json?all=true", "Names", "/".to_owned()),
            ResourceKind::Snapshot => ("/images/json", "RepoTags", format!("{SNAPSHOTS}:")),
        };
        let label =
            only.map_or(Installation::LABEL.to_owned(), |only| format!("{}={only}", Installation::LABEL));
        let filters = [("filters", json!({"label": [label]}).to_string())];
        let listed = self.json(self.request(Method::GET, path).query(&filters)).await?;
        let names = items(&listed).flat_map(|item| items(&item[field])).filter_map(Value::as_str);
        let tags = names.filter_map(|name| Tag::parse(name.strip_prefix(&prefix)?));
        found.extend(tags.map(|tag| Resource { kind, id: tag.to_string(), tag }));
        Ok(())
    }

    async fn start(&self, image: &str, sandbox: &mut Sandbox) -> Result<()> {
        let (spec, size) = (&sandbox.spec, self.placement.size);
        // Real builds open many files. The engine is on this host, so it is granted what we are.
        let granted = getrlimit(Limit::Nofile).maximum.unwrap_or(u64::MAX);
        let files = if spec.runs_job { granted.min(65_536) } else { 1024 };
        let body = json!({
            "Image": image,
            // With AutoRemove, this is the lifetime.
            "Entrypoint": ["sleep"],
            "Cmd": [spec.lifetime.as_secs().to_string()],
            "Labels": Value::from_iter(spec.tag.labels()),
            "StopTimeout": 0,
            "HostConfig": {
                "AutoRemove": true,
                // On the host's network, a job could otherwise read the host's traffic.
                "CapDrop": if spec.runs_job { &["NET_RAW"][..] } else { &[] },
                "NetworkMode": if spec.egress == Egress::Open { "host" } else { "none" },
                "NanoCpus": size.vcpu.map_or(0, |vcpu| (vcpu * 1e9) as u64),
                "Memory": size.memory_mib.map_or(0, |mib| mib.saturating_mul(1 << 20)),
                // podman's defaults can exceed what its host grants.
                "Ulimits": [{"Name": "nofile", "Soft": files, "Hard": files}, {"Name": "nproc", "Soft": 4096, "Hard": 4096}],
            },
        });
        let create = self.request(Method::POST, "/containers/create").query(&[("name", spec.tag.as_str())]);
        self.send(create.json(&body)).await.map_err(|error| match error.kind {
            ErrorKind::NotFound => Error::setup(format!("the engine lacks the image {image}: pull it first")),
            _ => error,
        })?;
        sandbox.id.set(sandbox.spec.tag.as_str())?;
        self.send(self.on(sandbox, Method::POST, "start")).await.map(drop)
    }
}

fn bad_reply(why: &str) -> Error {
    Error::new(ErrorKind::BadReply, format!("the engine's reply {why}"))
}

/// Splits an exec's frames, each a stream byte, three zeros, a big-endian length and the bytes.
fn demultiplex(mut frames: &[u8]) -> Option<[String; 2]> {
    let mut streams = [Vec::new(), Vec::new()];
    while !frames.is_empty() {
        let (&[stream, _, _, _, ref length @ ..], rest) = frames.split_first_chunk::<8>()?;
        let (bytes, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        streams[usize::from(stream != 1)].extend_from_slice(bytes);
        frames = rest;
    }
    Some(streams.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

fn path_of(resource: &Resource) -> String {
    match resource.kind {
        ResourceKind::Sandbox => format!("/containers/{}", resource.tag),
        ResourceKind::Snapshot => format!("/images/{SNAPSHOTS}:{}", resource.tag),
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[async_trait]
impl Driver for Docker {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            files: true,
            pause: (self.can_pause.get() != Some(&false)).then_some(Keeps::Memory),
            snapshot: true,
            restore: true,
            egress_block: true,
            ..Capabilities::default()
        }
    }

    fn is_named_by_tag(&self, _kind: ResourceKind) -> bool {
        true
    }

    fn placement(&self) -> Placement {
        self.placement.clone()
    }

    /// Without root, only version 2 of cgroups can freeze a container.
    async fn prepare(&self) -> Result<()> {
        let info = self.json(self.request(Method::GET, "/info")).await?;
        let rootless = items(&info["SecurityOptions"]).any(|option| option == "name=rootless");
        self.can_pause.get_or_init(|| !rootless || info["CgroupVersion"] == "2");
        Ok(())
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.start(self.placement.image.as_deref().unwrap_or(DEFAULT_IMAGE), sandbox).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let body = json!({"Cmd": ["sh", "-c", code], "AttachStdout": true, "AttachStderr": true});
        let exec = self.json(self.on(sandbox, Method::POST, "exec").json(&body)).await?;
        let id = exec["Id"].as_str().ok_or_else(|| bad_reply("names no exec"))?;
        let start = self
            .request(Method::POST, &format!("/exec/{id}/start"))
            .json(&json!({"Detach": false, "Tty": false}));
        let cut = |why| Error::new(ErrorKind::CutStream, why);
        let [stdout, stderr] =
            demultiplex(&self.send(start).await?).ok_or_else(|| cut("the output ends within a frame"))?;
        // The stream can close just before the engine records the status.
        for wait in [0, 5, 20, 100, 500, 2000] {
            tokio::time::sleep(std::time::Duration::from_millis(wait)).await;
            let state = self.json(self.request(Method::GET, &format!("/exec/{id}/json"))).await?;
            if let Some(code) = state["ExitCode"].as_i64().filter(|_| state["Running"] == false) {
                return Ok(Output { exit_code: i32::try_from(code).unwrap_or(i32::MAX), stdout, stderr });
            }
        }
        Err(cut("the output ended with no exit status"))
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(0o644);
        let mut archive = tar::Builder::new(Vec::new());
        let packed = archive.append_data(&mut header, name, content).and_then(|()| archive.into_inner());
        let body = packed.map_err(host::failed("pack the file"))?;
        let put =
            self.on(sandbox, Method::PUT, "archive?path=/tmp").header("content-type", "application/x-tar");
        self.send(put.body(body)).await.map(drop)
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let packed = self.send(self.on(sandbox, Method::GET, &format!("archive?path=/tmp/{name}"))).await?;
        let (mut archive, mut content) = (tar::Archive::new(&packed[..]), Vec::new());
        let file = archive.entries().ok().and_then(|mut entries| entries.next()?.ok());
        file.and_then(|mut file| file.read_to_end(&mut content).ok())
            .ok_or_else(|| bad_reply("is no archive"))?;
        Ok(content)
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.send(self.on(sandbox, Method::POST, "pause")).await.map(drop)
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.send(self.on(sandbox, Method::POST, "unpause")).await.map(drop)
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        let query = [
            ("container", &*sandbox.id),
            ("repo", SNAPSHOTS),
            ("tag", snapshot.tag.as_str()),
            ("pause", "false"),
        ];
        self.send(self.request(Method::POST, "/commit").query(&query).json(&json!({}))).await?;
        snapshot.id.set(snapshot.tag.to_string())
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        self.start(&format!("{SNAPSHOTS}:{}", snapshot.tag), sandbox).await
    }

    /// `v` takes the anonymous volumes that an image may declare, and `noprune` spares the base image.
    async fn delete(&self, resource: &Resource) -> Result<()> {
        let query = if resource.kind == ResourceKind::Sandbox { "force=true&v=true" } else { "noprune=true" };
        self.send(self.request(Method::DELETE, &format!("{}?{query}", path_of(resource)))).await.map(drop)
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        Ok(if_found(self.send(self.request(Method::GET, &format!("{}/json", path_of(resource)))).await)?
            .is_some())
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        self.listed(ResourceKind::Sandbox, only, found).await
    }

    async fn list_snapshots(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        self.listed(ResourceKind::Snapshot, only, found).await
    }
}
