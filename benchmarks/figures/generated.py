"""Seeded queries that use every key. A query is flat here: each key is a dotted path."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

Query = dict[str, object]
Values = dict[str, Sequence[object]]


class Several(list[str]):
    """The values of a key that takes a list."""


WORKLOAD: Values = {
    "sessions": [0, 1, 7, 100, 2_500, 29_500, 50_000, 333_333, 2_000_000, 40_000_000],
    "duration": ["300ms", "1001ms", "20s", "59s", "61s", "5m", "10m", "45m", "1h", "90m", "7h", "30h"],
    "job": ["better-auth", "better-auth/build", "mastra", "openclaw"],
    "job_share": ["60%", "85%", "100%"],
    "job_reference": ["e2b", "daytona", "modal"],
    "longest": ["2h", "9h", "30h", "8d"],
    "restartable": [True],
    "always_on": [1, 3, 40],
    "vcpu": [0.25, 0.5, 1, 2, 3, 4, 8, 16, 48, 128],
    "cpu_busy": ["0%", "5%", "15%", "33.3%", "60%", "100%"],
    "cpu_reserved": ["10%", "50%", "100%"],
    "memory_reserved": ["25%", "100%"],
    "memory": ["512MiB", "1GiB", "2GiB", "3GiB", "4GiB", "8GiB", "16GiB", "64GiB", "256GiB"],
    "memory_used": ["200MiB", "512MiB", "1GiB"],
    "disk": ["2GiB", "5GiB", "10GB", "50GiB", "500GiB"],
    "disk_used": ["100MB", "2GiB"],
    "gpu": ["any", "H100", "H200", "A100", "A100-80GB", "L4", "L40S", "T4", "B200", "V100"],
    "gpu_count": [1, 2, 8],
    "spot": [True],
    "concurrency": [1, 5, 20, 21, 100, 300, 1_000, 5_000, 50_000],
    "burst.size": [10, 150, 1_000, 20_000],
    "burst.within": ["1s", "30s", "10m"],
    "reuse": [True],
    "resumes": [1, 12],
    "paused": ["10m", "8h"],
    "idle": ["auto", "30s", "5m", "2h"],
    "kept": ["10m", "1d", "7d", "45d"],
    "retained": [1, 200, 10_000],
    "snapshots": ["1GiB", "100GiB", "20TB"],
    "volume": ["1GB", "14GB", "3TB"],
    "egress": ["20MB", "1GB"],
    "calls": [1, 30, 2_000],
    "add_ons": Several(["hipaa", "compliance", "pro-plus", "email-support", "dedicated-support"]),
    "cloud_bill": [0, 900, 25_000],
    "host.cost": [120, 1_500],
    "host.vcpu": [4, 16, 96],
    "host.memory": ["8GiB", "64GiB", "384GiB"],
    "host.gpus": [1, 8],
    "host.labour": [0, 800],
}

FEATURES = """fork snapshots memory-snapshots volumes shared-volumes docker compose nested-virtualisation
desktop pty interpreter custom-images mcp usage-api usage-per-sandbox usage-in-money size-delivered internet
open-by-default egress-block egress-cidr egress-domains egress-dns credential-injection fixed-ip preview-urls
websockets inbound-tcp open-source air-gapped""".split()
ATTESTATIONS = "soc2 soc2-type2 iso27001 hipaa gdpr fedramp pci zero-retention sla".split()
TIME_LIMITS: list[object] = [
    {"p50": "100ms"},
    {"p50": "500ms"},
    {"p50": "2s", "p99": "5s"},
    {"p90": "1s"},
    {"p95": "3s"},
    {"p50": "1s", "p90": "2s", "p95": "10s", "p99": "1m"},
]
REQUIREMENTS: Values = {
    "class": Several(["sandbox", "machine", "interpreter", "isolate", "self-run"]),
    "non_commercial": [True],
    "isolation": ["process", "isolate", "container", "gvisor", "microvm"],
    "deployment": ["managed", "byoc", "self-hosted"],
    "cloud": ["aws", "gcp", "azure", "oracle"],
    "compliance": Several(ATTESTATIONS),
    "region": ["eu", "us", "europe", "apac", "de", "uk", "jp", "br", "us-west", "iad1", "fra", "eu-west-1"],
    "residency": Several(["snapshots", "volumes", "images", "logs", "control-plane"]),
    "keeps": ["memory", "disk", "volume"],
    "retention": ["1h", "7d", "30d", "400d"],
    **{operation: TIME_LIMITS for operation in ["start", "resume", "exec", "restore", "unarchive"]},
    "snapshot_size": ["100MB", "10GB"],
    "success_rate": ["50%", "95%", "99.9%"],
    "features": Several(FEATURES),
    "os": ["linux", "windows", "macos"],
    "arch": ["x86_64", "arm64"],
    "sdk": Several(["python", "typescript", "go", "rust", "ruby"]),
    "language": Several(["python", "typescript", "bash", "r", "php"]),
    "api": ["e2b", "daytona", "modal", "docker", "oci"],
    "platform": ["aws", "azure", "cloudflare", "vercel", "openai"],
    "budget": [0, 20, 150, 500, 3_000, 50_000],
    "commitment": ["0s", "1mo", "12mo"],
    "self_serve": [True],
    "plan": ["hobby", "pro", "enterprise", "pay-as-you-go", "team", "tier-2"],
    "runtime": ["vm", "microvm", "container", "gvisor", "windows", "performance"],
}

EVIDENCE: Values = {
    "vendor_claims": [True],
    "measured_only": [True],
    "max_age": ["7d", "90d", "200d", "1000d"],
    "previews": [True, False],
    "unknowns": ["rank", "exclude"],
    "vantage": ["ComputeSDK", "Florida"],
}

# A key that is refused, or has no effect, without another.
COMPANIONS = {
    "workload.gpu_count": "workload.gpu",
    "workload.job_share": "workload.job",
    "workload.job_reference": "workload.job",
    "workload.spot": "workload.gpu",
    "workload.burst.within": "workload.burst.size",
    "workload.host.cost": "workload.host.vcpu",
    "workload.host.vcpu": "workload.host.memory",
    "require.residency": "require.region",
    "require.snapshot_size": "require.restore",
    "incumbent_plan": "incumbent",
    "risk.private_data": "risk.untrusted_input",
}
USUAL_KEYS = [f"workload.{key}" for key in ["sessions", "duration", "vcpu", "memory", "cpu_busy"]]


class Generator:
    def __init__(self, seed: int, offerings: list[str], presets: list[str]) -> None:
        self.draw, self.offerings = random.Random(seed), offerings
        # Each section with the mean number of its keys in a query. More would leave few offerings ranked.
        self.sections: list[tuple[float, Values]] = [
            (3.0, under("workload", WORKLOAD)),
            (1.8, under("require", REQUIREMENTS)),
            (1.0, under("prefer", REQUIREMENTS)),
            (0.5, under("evidence", EVIDENCE)),
            (0.2, under("risk", {"private_data": [True], "untrusted_input": [True]})),
            (0.2, {"risk.accept": Several(["failing", "legacy", "incident", "raw-machine", "slow-start"])}),
            (0.05, {"incumbent_plan": ["pro", "enterprise"]}),
            (0.6, {"incumbent": offerings, "weights": [None]}),
            (0.3, {"include": Several(offerings), "exclude": Several(offerings)}),
            (0.3, {"preset": presets, "title": ["Zoë's agent"], "as_of": ["2026-03-01", "2026-09-15"]}),
        ]
        self.values = {key: values for _, section in self.sections for key, values in section.items()}

    def query(self) -> Query:
        keys = [key for key in USUAL_KEYS if self.draw.random() < 0.6]
        for mean, section in self.sections:
            keys += [key for key in section if self.draw.random() < mean / len(section)]
        for key, companion in COMPANIONS.items():
            if key in keys:
                keys.append(companion)
        query = {key: self.value(self.values[key]) for key in keys}
        if "workload.host.cost" in query:
            query.setdefault("require.deployment", "self-hosted")
        if "workload.cloud_bill" in query or "require.cloud" in query:
            query.setdefault("require.deployment", "byoc")
        if "weights" in query:
            preferred = [key.removeprefix("prefer.") for key in query if key.startswith("prefer.")]
            criteria = self.draw.sample(["cost", "start", "resume", "exec", *preferred], 3)
            query["weights"] = {criterion: self.draw.randint(0, 5) for criterion in criteria}
        return query

    def value(self, values: Sequence[object]) -> object:
        if isinstance(values, Several):
            return self.draw.sample(values, self.draw.randint(1, 3))
        return self.draw.choice(values)

    def trace(self) -> bytes:
        """Sessions of several sizes, some of which cross the end of a month."""
        rows = ["start,duration_s,vcpu,memory_gb,cpu_seconds"]
        for _ in range(self.draw.randint(1, 40)):
            start = datetime(2026, 10, 31) + timedelta(seconds=self.draw.randrange(2 * 86_400))
            seconds, vcpu = self.draw.choice([2, 45, 600, 4_000, 100_000]), self.draw.choice([1, 2, 8])
            memory, busy = vcpu * self.draw.choice([1, 2, 4]), self.draw.randint(0, seconds * vcpu)
            rows.append(f"{start.isoformat()}Z,{seconds},{vcpu},{memory},{busy}")
        return "\n".join(rows).encode()

    def keep_to(self, schemas: dict[str, Any]) -> None:
        """Stops generating the keys that a query in these OpenAPI schemas lacks, as an older build's may."""
        for _, section in self.sections:
            for key in [key for key in section if not is_known(key, schemas)]:
                del section[key]

    def keys_left_out(self, schemas: dict[str, Any], name: str = "Query", prefix: str = "") -> list[str]:
        """The keys of a query in these OpenAPI schemas that are never generated."""
        left_out = []
        for key, schema in schemas[name]["properties"].items():
            inner = schema.get("$ref", "").rpartition("/")[2]
            if prefix + key in self.values:
                continue
            if "properties" in schemas.get(inner, {}):
                left_out += self.keys_left_out(schemas, inner, f"{prefix}{key}.")
            else:
                left_out.append(prefix + key)
        return left_out


def is_known(path: str, schemas: dict[str, Any]) -> bool:
    schema = schemas["Query"]
    for key in path.split("."):
        if key not in schema.get("properties", {}):
            return False
        schema = schemas.get(schema["properties"][key].get("$ref", "").rpartition("/")[2], {})
    return True


def under(section: str, values: Values) -> Values:
    return {f"{section}.{key}": choices for key, choices in values.items()}


def as_document(query: Query) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for path, value in query.items():
        *sections, key = path.split(".")
        inner = document
        for section in sections:
            inner = inner.setdefault(section, {})
        inner[key] = value
    return document


def as_parameters(query: Query) -> dict[str, str]:
    parameters: dict[str, str] = {}
    for path, value in query.items():
        if isinstance(value, dict):
            parameters |= {f"{path}.{key}": str(inner) for key, inner in value.items()}
        else:
            parameters[path] = ",".join(value) if isinstance(value, list) else str(value).lower()
    return parameters
