"""Asks two builds of sanderling the same questions, and exits 3 if any answer differs."""

import argparse
import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from differences import Difference, between
from generated import Generator
from questions import OVERLAY, Question, made_up, ready_made
from server import Server, run, serving

LONGEST_VALUE = 300


@dataclass
class Setting:
    """What both builds are started with."""

    name: str
    flags: list[str] = field(default_factory=list)
    measurements: Path | None = None

    @contextmanager
    def serving(self, program: Path) -> Iterator[Server]:
        with tempfile.TemporaryDirectory() as home:
            if self.measurements:
                run(Path(home), "import", "computesdk", str(self.measurements), program=program)
            with serving(Path(home), *self.flags, program=program) as server:
                yield server


def questions_for(server: Server, count: int, seed: int) -> list[Question]:
    offerings = [offering["id"] for offering in json.loads(server.fetch("/v1/offerings"))["offerings"]]
    presets = [preset["name"] for preset in json.loads(server.fetch("/v1/presets"))["presets"]]
    generator = Generator(seed, offerings, presets)
    schemas = json.loads(server.fetch("/openapi.json"))["components"]["schemas"]
    generator.keep_to(schemas)
    if left_out := generator.keys_left_out(schemas):
        raise SystemExit(f"generated.py has no values for {', '.join(left_out)}")
    return [*ready_made(presets), *made_up(generator, count)]


def compare(older: Server, newer: Server, questions: list[Question], with_words: bool, shown: int) -> bool:
    """Prints the differences by kind, and says whether there are none."""
    by_kind: dict[str, list[tuple[Question, Difference]]] = defaultdict(list)
    answered, differing = 0, 0
    with ThreadPoolExecutor(2) as clients:
        for question in questions:
            request = question.url, question.body, question.media_type
            replies = [clients.submit(server.post, *request) for server in (older, newer)]
            (old_status, old), (new_status, new) = (reply.result() for reply in replies)
            # A crash that both builds share is still no answer.
            if old_status != new_status or new_status >= 500:
                found = [Difference("(HTTP status)", old_status, new_status)]
            else:
                found = list(between(old, new, with_words))
            answered += old_status == new_status == 200
            differing += bool(found)
            for difference in found:
                by_kind[difference.kind()].append((question, difference))
    print(f"  {len(questions):,} compared, {answered:,} answered by both, {differing:,} differ", flush=True)
    for kind, cases in sorted(by_kind.items()):
        print(f"\n  {kind}: {len(cases):,}")
        # The shortest queries are the easiest to look into.
        for question, difference in sorted(cases, key=lambda case: len(case[0].url + case[0].name))[:shown]:
            print(f"    {question.url} {question.name}\n      {difference.path}")
            print(f"      older: {json.dumps(difference.older, ensure_ascii=False)[:LONGEST_VALUE]}")
            print(f"      newer: {json.dumps(difference.newer, ensure_ascii=False)[:LONGEST_VALUE]}")
    return answered > 0 and differing == 0


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).resolve()


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks/figures/run", description=__doc__)
    parser.add_argument("older", type=existing, help="a sanderling program")
    parser.add_argument("newer", type=existing, help="another")
    parser.add_argument("--words", action="store_true", help="compare the wording and citations too")
    parser.add_argument("--count", type=int, default=2000, help="of generated queries in each setting")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--measurements", type=existing, metavar="PATH", help="ComputeSDK's results")
    parser.add_argument("--show", type=int, default=3, metavar="N", help="differences of each kind")
    options = parser.parse_args()
    settings = [Setting("an empty store"), Setting("the example overlay", ["--overlay", str(OVERLAY)])]
    if options.measurements:
        settings.append(Setting("imported measurements", measurements=options.measurements))
    agree = True
    for seed, setting in enumerate(settings, options.seed):
        print(f"With {setting.name}", flush=True)
        with setting.serving(options.older) as older, setting.serving(options.newer) as newer:
            questions = questions_for(older, options.count, seed)
            agree &= compare(older, newer, questions, options.words, options.show)
    return 0 if agree else 3


if __name__ == "__main__":
    sys.exit(main())
