"""Where two answers differ, in their figures or in anything."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

# Prose and citations. Any other field counts as a figure, so a new one is compared unless it is added here.
WORDS = frozenset(
    """advice asked by catalog detail errors evidence headline isolation label note notes offered probe query
    question sources start summary text unit why""".split()
)
# Lists of phrases, whose length is a figure.
COUNTED = frozenset(["gains", "loses", "may_lose", "sizes", "unpriced"])
AMOUNT = re.compile(r"-?\d+(\.\d+)?")


@dataclass
class Difference:
    path: str
    older: object
    newer: object

    def kind(self) -> str:
        return re.sub(r"\[[^]]*]", "[]", self.path)


def comparable(fields: dict[str, Any]) -> dict[str, Any]:
    """Without a request's id, and without a check's, which 0.1 does not give."""
    fields.pop("request_id", None)
    if "requirement" in fields and "status" in fields:
        fields.pop("id", None)
    return fields


def figures(fields: dict[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in comparable(fields).items() if key not in WORDS}
    return kept | {key: len(kept[key]) for key in COUNTED & kept.keys()}


def between(older: bytes, newer: bytes, with_words: bool) -> Iterator[Difference]:
    hook = comparable if with_words else figures
    return walk("", json.loads(older, object_hook=hook), json.loads(newer, object_hook=hook), with_words)


def walk(path: str, older: object, newer: object, is_exact: bool) -> Iterator[Difference]:
    if older == newer:
        return
    if isinstance(older, dict) and isinstance(newer, dict):
        for key in older | newer:
            yield from walk(f"{path}.{key}", older.get(key, "(absent)"), newer.get(key, "(absent)"), is_exact)
    elif isinstance(older, list) and isinstance(newer, list):
        names = [name_of(item, index) for index, item in enumerate(older)]
        new_names = [name_of(item, index) for index, item in enumerate(newer)]
        if names != new_names:
            yield Difference(f"{path} (items)", names, new_names)
            return
        for name, old, new in zip(names, older, newer, strict=True):
            yield from walk(f"{path}[{name}]", old, new, is_exact)
    elif is_exact or not is_same_number(older, newer):
        yield Difference(path, older, newer)


def name_of(item: object, index: int) -> object:
    """What tells an item from the others in its list, so that a change of order is one difference."""
    if isinstance(item, dict):
        return next((item[key] for key in ["offering", "requirement", "kind"] if key in item), index)
    return item if isinstance(item, str) and not AMOUNT.fullmatch(item) else index


def is_same_number(older: object, newer: object) -> bool:
    """An amount may gain or lose trailing zeros, and a score may be summed in another order."""
    if isinstance(older, str) and isinstance(newer, str):
        return bool(AMOUNT.fullmatch(older) and AMOUNT.fullmatch(newer)) and Decimal(older) == Decimal(newer)
    return isinstance(older, float) and isinstance(newer, float) and math.isclose(older, newer, rel_tol=1e-12)
