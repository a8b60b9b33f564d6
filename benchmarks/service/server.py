"""`serve` on loopback, and the load put on it."""

import itertools
import os
import re
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import queries

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BINARIES = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
PROGRAM = BINARIES / "sanderling"
THREADS, CONNECTIONS = 2, 32
# More than any one machine is expected to answer; wrk's script says so if it is not.
QUERIES_A_SECOND = 4000 * (os.cpu_count() or 1)
UNITS = {"us": 0.001, "ms": 1.0, "s": 1000.0}
TOKEN = "made-up-for-the-benchmark"
NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Server:
    url: str
    pid: int
    home: Path
    start_up_seconds: float

    def fetch(self, path: str, body: str | None = None) -> bytes:
        headers = {"Authorization": f"Bearer {TOKEN}"}
        request = urllib.request.Request(self.url + path, body.encode() if body else None, headers)
        with NO_PROXY.open(request) as reply:
            return bytes(reply.read())

    def post(self, path: str, body: bytes, media_type: str) -> tuple[int, bytes]:
        """The status and body of the reply, even if it is a refusal."""
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": media_type}
        try:
            with NO_PROXY.open(urllib.request.Request(self.url + path, body, headers)) as reply:
                return reply.status, reply.read()
        except urllib.error.HTTPError as refusal:
            return refusal.code, refusal.read()

    def resident_mb(self) -> float:
        return figure(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.pid}/status").read_text()) * 1024 / 1e6

    def answer_rate(self, seconds: int, kinds: list[queries.Kind] = queries.KINDS) -> float:
        return figure(r"Requests/sec:\s+([\d.]+)", self.load(seconds, kinds, CONNECTIONS))

    def median_ms(self, seconds: int, clients: int) -> float:
        printed = self.load(seconds, queries.KINDS, clients)
        scale = next(ms for unit, ms in UNITS.items() if re.search(rf"50%\s+[\d.]+{unit}", printed))
        return scale * figure(r"50%\s+([\d.]+)", printed)

    def load(self, seconds: int, kinds: list[queries.Kind], clients: int) -> str:
        """What wrk prints. Every request must succeed."""
        threads = min(THREADS, clients)
        files = [self.home / f"queries-{thread}.jsonl" for thread in range(threads)]
        for file in files:
            lines = itertools.islice(queries.lines(kinds), seconds * QUERIES_A_SECOND // THREADS)
            file.write_text("".join(lines))
        wrk = ["wrk", f"-t{threads}", f"-c{clients}", f"-d{seconds}s", "--timeout", "30s", "--latency"]
        wrk += ["--header", f"Authorization: Bearer {TOKEN}", "--script", str(HERE / "post.lua")]
        wrk += [self.url + "/v1/recommendations", "--", *map(str, files)]
        printed = subprocess.run(wrk, check=True, capture_output=True, text=True).stdout
        if re.search("Non-2xx|Socket errors|Repeated queries", printed):
            raise SystemExit(printed)
        return printed


def figure(pattern: str, text: str) -> float:
    found = re.search(pattern, text)
    if not found:
        raise SystemExit(f"no figure in:\n{text}")
    return float(found[1])


def environment(home: Path) -> dict[str, str]:
    own = {"SANDERLING_DATABASE_URL": f"sqlite://{home}/store.db", "SANDERLING_TOKEN": TOKEN}
    return {"PATH": os.environ["PATH"], "HOME": str(home), **own}


def run(home: Path, *arguments: str, program: Path = PROGRAM) -> None:
    command = [str(program), *arguments]
    subprocess.run(command, cwd=home, env=environment(home), check=True, capture_output=True)


@contextmanager
def serving(home: Path, *flags: str, schedules: str = "[]", program: Path = PROGRAM) -> Iterator[Server]:
    """Serves the store in `home`, which is made if need be."""
    home.mkdir(exist_ok=True)
    (home / "sanderling.yaml").write_text(f"retention: 1000d\nschedules: {schedules}\n")
    command = [str(program), "serve", "--listen", "127.0.0.1:0", *flags]
    began = time.perf_counter()
    with (
        (home / "log").open("w") as log,
        subprocess.Popen(
            command, cwd=home, env=environment(home), stdout=subprocess.PIPE, stderr=log
        ) as process,
    ):
        try:
            listening = re.search(rb"http://\S+", process.stdout.readline() if process.stdout else b"")
            if not listening:
                raise SystemExit((home / "log").read_text())
            yield Server(listening[0].decode(), process.pid, home, time.perf_counter() - began)
        finally:
            process.terminate()
