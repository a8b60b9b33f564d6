"""The requests that both builds are sent."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from generated import Generator, as_document, as_parameters
from server import ROOT

EXAMPLES = ROOT / "examples"
OVERLAY = EXAMPLES / "overlay.yaml"
RECOMMEND, ESTIMATE = "/v1/recommendations", "/v1/estimates"
SWEPT = ["cpu_busy", "sessions", "duration", "idle"]


@dataclass
class Question:
    # What a reader needs, beside the URL, to ask it again.
    name: str
    url: str
    body: bytes = b""
    media_type: str = "application/yaml"


def in_every_way(name: str, body: bytes, parameters: dict[str, str]) -> Iterator[Question]:
    for route in [RECOMMEND, ESTIMATE]:
        yield Question(name, f"{route}?{urlencode(parameters)}", body)
    for variable in SWEPT:
        yield Question(name, f"{ESTIMATE}?{urlencode({**parameters, 'sweep': variable})}", body)


def with_trace(name: str, trace: bytes, parameters: dict[str, str]) -> Iterator[Question]:
    for route in [RECOMMEND, ESTIMATE]:
        yield Question(name, f"{route}?{urlencode(parameters)}", trace, "text/csv")


def ready_made(presets: list[str]) -> Iterator[Question]:
    for file in sorted(EXAMPLES.glob("*.yaml")) + sorted(EXAMPLES.glob("questions/*.yaml")):
        if file != OVERLAY:
            yield from in_every_way(str(file.relative_to(ROOT)), file.read_bytes(), {})
    for preset in presets:
        yield from in_every_way("a preset", b"", {"preset": preset})
    for file in sorted(EXAMPLES.glob("traces/*.csv")):
        for parameters in [{}, *({"preset": preset} for preset in presets)]:
            yield from with_trace(str(file.relative_to(ROOT)), file.read_bytes(), parameters)


def made_up(generator: Generator, count: int) -> Iterator[Question]:
    """Every query is ranked and priced. One in five is also swept, and one in ten given a trace."""
    draw = generator.draw
    for number in range(count):
        query = generator.query()
        text = json.dumps(as_document(query))
        yield Question(text, RECOMMEND, text.encode())
        yield Question(text, ESTIMATE, text.encode())
        if number % 5 == 0:
            sweep = {"sweep": draw.choice(SWEPT), "points": str(draw.randint(2, 5))}
            if not query.keys() & {"include", "exclude"}:
                sweep["offering"] = ",".join(draw.sample(generator.offerings, 6))
            yield Question(text, f"{ESTIMATE}?{urlencode(sweep)}", text.encode())
        if number % 10 == 1:
            yield from with_trace(f"the trace of query {number}", generator.trace(), as_parameters(query))
