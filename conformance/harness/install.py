"""Installs pinned packages under `target/`, once for each set of pins."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .provider import TARGET, Failure

UV = "uv==0.13.15"
# Only the SDKs are pinned by version. Ignoring later releases pins what they depend on.
RELEASED_BEFORE = "2026-12-25T00:00:00Z"


def install(jobs: list[tuple[Path, Path]]) -> None:
    """For each pair, installs the first folder's `requirements.txt` and `package.json` into the second."""
    uv = ensure_uv()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda job: install_one(uv, *job), jobs))


def ensure_uv() -> Path:
    home = TARGET / "conformance" / UV.replace("==", "-")
    if not (home / "bin" / "uv").exists():
        run(sys.executable, "-m", "pip", "install", "--quiet", "--target", home, UV)
    return home / "bin" / "uv"


def install_one(uv: Path, source: Path, home: Path) -> None:
    requirements, package = source / "requirements.txt", source / "package.json"
    pins = RELEASED_BEFORE + "".join(path.read_text() for path in (requirements, package) if path.exists())
    stamp = home / "installed"
    if stamp.exists() and stamp.read_text() == pins:
        return
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir(parents=True)
    if requirements.exists():
        run(uv, "venv", "--python", sys.executable, home / "venv")
        only_wheels = ["--only-binary", ":all:", "--exclude-newer", RELEASED_BEFORE]
        run(uv, "pip", "install", "--python", home / "venv", *only_wheels, "--requirement", requirements)
    if package.exists():
        shutil.copy(package, home)
        quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
        # With this flag npm names the Node.js that a package needs, which would otherwise crash later.
        strict = ["--engine-strict"] if "engines" in json.loads(package.read_text()) else []
        run("npm", "install", "--prefix", home, "--before", RELEASED_BEFORE, *quiet, *strict)
    stamp.write_text(pins)


def run(*command: str | Path) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error}") from error
    if done.returncode != 0:
        raise Failure(f"{' '.join(map(str, command))} failed:\n{done.stderr}")


if __name__ == "__main__":
    install([(Path(sys.argv[1]), Path(sys.argv[2]))])
