"""Changes the inputs of forecasts' workbooks, recalculates them, and holds them to fresh forecasts.

Usage: recalculate_forecast.py PATH_TO_SANDERLING
"""

import copy
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.worksheet.worksheet import Worksheet
from spreadsheets import formulas, recalculate

Json = dict[str, Any]

CATALOG = Path(__file__).resolve().parent / "forecast_catalog"
PROGRAM = Path(sys.argv[1]).resolve()
CENT = 0.010001
# A changed month scales figures that were rounded to the cent, and is then rounded again.
CHANGED_MONTH = 3 * CENT
PARTS = {
    "Use": "usage",
    "Fees": "fees",
    "Offers": "offers",
    "Own costs (fixed)": "own_costs",
    "Moving": "moving",
}

AGENT = {
    "workload": {"sessions": 40000, "duration": "15m", "vcpu": 4, "memory": "8GiB", "concurrency": 90},
    "require": {"compliance": ["soc2"]},
    "growth": "10%",
    "incumbent": "stepped",
}
EVALS = {
    "workload": {"duration": "20m", "vcpu": 2, "memory": "4GiB", "concurrency": 50},
    "volumes": [9000, 12000, 0, 15000, 15000, 9000, 20000, 20000, 9000, 9000, 30000, 9000],
    "incumbent": "stepped",
}
ANNUAL = {"offering": "stepped", "discount": "20%", "commit": 50000, "term": "12mo"}


def file(workloads: Json, offers: Json | None = None, **more: Any) -> Json:
    return {"as_of": "2026-12-25", "start": "2027-01", "workloads": workloads, "offers": offers or {}, **more}


FILES = {
    "commit": file({"agent": AGENT}, {"annual": ANNUAL}),
    "capped": file({"agent": AGENT}, {"annual": ANNUAL | {"commit": 30000, "discount_beyond": False}}),
    # Two terms, with months at list prices before and after them.
    "prepaid": file(
        {"agent": AGENT},
        {
            "annual": {"offering": "stepped", "discount": "10%", "prepaid": 15000, "credit": 17000}
            | {
                "from": "2027-03",
                "term": "4mo",
                "renews": True,
                "discount_beyond": False,
                "discount_fees": True,
            }
        },
        start="2027-02",
    ),
    "credit and commit": file({"agent": AGENT}, {"annual": ANNUAL | {"prepaid": 20000, "credit": 24000}}),
    "shared": file(
        {"agent": AGENT, "evals": EVALS | {"require": AGENT["require"]}}, {"annual": ANNUAL}, title="=4+4"
    ),
    "stretches": file(
        {
            "agent": AGENT
            | {
                "changes": [
                    {"from": "2027-05", "growth": "3%"},
                    {"from": "2027-09", "workload": {"sessions": 30000}},
                ]
            }
        }
    ),
    "split": file(
        {
            "agent": AGENT,
            "=5+5": AGENT | {"require": {}, "moving_cost": 4000, "from": "2027-03", "until": "2027-11"},
        },
        {"annual": ANNUAL, "=6+6": {"offering": "plain", "discount": "5%", "commit": 9000, "term": "12mo"}},
        vendor_cost=100,
    ),
    "always on": file(
        {
            "pool": AGENT
            | {
                "workload": {"always_on": 20, "vcpu": 2, "memory": "4GiB"},
                "changes": [{"from": "2027-07", "workload": {"always_on": 60}}],
            }
        }
    ),
    "outgrown": file({"agent": AGENT | {"growth": "50%"}}, {"annual": ANNUAL}),
    "five years": file({"agent": AGENT | {"growth": "2%"}}, {"annual": ANNUAL | {"renews": True}}, months=60),
}


@dataclass
class Change:
    """An edit of a workbook, and the same edit of its file."""

    file: str
    # By label on the Budget sheet, or by the position of a listed month.
    cells: dict[str | int, float]
    keys: dict[str, Any]
    warns: bool = False
    # What the fresh forecast must show, for the case to test what it is meant to.
    shows: Callable[[Json], bool] = field(default=lambda _: True)
    # How many months keep their plan, if not all do.
    same_plan: int | None = None


def offer_has(key: str) -> Callable[[Json], bool]:
    return lambda forecast: float(forecast["offers"][0][key]) > 0


def goes_beyond(forecast: Json) -> bool:
    months = forecast["options"][forecast["offers"][0]["option"]]["accounts"][0]["months"]
    return any(float(month["discounted"]) < float(month["paid"]) < float(month["list"]) for month in months)


def at_minimum(forecast: Json) -> bool:
    month = forecast["options"][0]["accounts"][0]["months"][0]
    return float(month["list"]) == float(month["minimum"])


SESSIONS, GROWTH = "agent: sessions in Jan 2027", "agent: growth a month, Feb 2027 to Dec 2027"
DISCOUNT, COMMIT = "Offer annual: discount", "Offer annual: commitment for each term"
LATER_GROWTH = "agent: growth a month, Mar 2027 to Jan 2028"
CHANGES = [
    Change("commit", {GROWTH: 0.02}, {"workloads.agent.growth": "2%"}, shows=offer_has("shortfall")),
    Change("commit", {GROWTH: -0.07}, {"workloads.agent.growth": "-7%"}, shows=offer_has("shortfall")),
    Change("commit", {GROWTH: 0.135}, {"workloads.agent.growth": "13.5%"}, warns=True),
    Change("commit", {GROWTH: 0.3}, {"workloads.agent.growth": "30%"}, warns=True, same_plan=10),
    Change("commit", {SESSIONS: 51234}, {"workloads.agent.workload.sessions": 51234}, warns=True),
    Change("commit", {SESSIONS: 2000}, {"workloads.agent.workload.sessions": 2000}, shows=at_minimum),
    Change("commit", {DISCOUNT: 0.125}, {"offers.annual.discount": "12.5%"}),
    Change("commit", {DISCOUNT: 0.45}, {"offers.annual.discount": "45%"}, shows=offer_has("shortfall")),
    Change("commit", {COMMIT: 90000}, {"offers.annual.commit": 90000}, shows=offer_has("shortfall")),
    Change("capped", {GROWTH: 0.06}, {"workloads.agent.growth": "6%"}, shows=goes_beyond),
    Change("capped", {DISCOUNT: 0.35}, {"offers.annual.discount": "35%"}, shows=goes_beyond),
    Change("capped", {COMMIT: 80000}, {"offers.annual.commit": 80000}, shows=offer_has("shortfall")),
    Change("prepaid", {LATER_GROWTH: 0}, {"workloads.agent.growth": "0%"}, shows=offer_has("unused_credit")),
    Change("prepaid", {DISCOUNT: 0.25}, {"offers.annual.discount": "25%"}),
    Change(
        "prepaid",
        {"Offer annual: prepaid for each term": 8000},
        {"offers.annual.prepaid": 8000, "offers.annual.credit": 10000},
    ),
    Change(
        "credit and commit", {GROWTH: 0.04}, {"workloads.agent.growth": "4%"}, shows=offer_has("shortfall")
    ),
    Change(
        "shared",
        {1: 4000, 6: 26000},
        {"workloads.evals.volumes.1": 4000, "workloads.evals.volumes.6": 26000},
        warns=True,
    ),
    Change(
        "stretches",
        {"agent: growth a month, May 2027 to Dec 2027": 0.01, "agent: sessions in Sep 2027": 25000},
        {"workloads.agent.changes.0.growth": "1%", "workloads.agent.changes.1.workload.sessions": 25000},
    ),
    Change(
        "stretches", {"agent: growth a month, Feb 2027 to Apr 2027": 0.05}, {"workloads.agent.growth": "5%"}
    ),
    Change(
        "split",
        {"=5+5: cost of moving": 6500, "Offer =6+6: discount": 0.08},
        {"workloads.=5+5.moving_cost": 6500, "offers.=6+6.discount": "8%"},
    ),
    Change(
        "always on", {"pool: growth a month, Feb 2027 to Dec 2027": 0.04}, {"workloads.pool.growth": "4%"}
    ),
    Change(
        "always on",
        {"pool: sandboxes always on in Jan 2027": 31},
        {"workloads.pool.workload.always_on": 31},
        warns=True,
    ),
    Change(
        "five years", {"agent: growth a month, Feb 2027 to Dec 2031": 0.01}, {"workloads.agent.growth": "1%"}
    ),
]


def run(path: Path, contents: Json, *arguments: str | Path) -> str:
    path.write_text(json.dumps(contents))
    command = [PROGRAM, "forecast", path, "--catalog", CATALOG, *arguments]
    done = subprocess.run(command, env={"HOME": str(path.parent)}, capture_output=True, text=True)
    assert done.returncode == 0, (path.name, done.stderr)
    return done.stdout


def forecast_of(path: Path, contents: Json) -> Json:
    return json.loads(run(path, contents, "--format", "json"))


def with_keys(contents: Json, keys: dict[str, Any]) -> Json:
    contents = copy.deepcopy(contents)
    for path, value in keys.items():
        *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        node = contents
        for key in parents:
            node = node[key]
        node[last] = value
    return contents


def edit(path: Path, to: Path, cells: dict[str | int, float]) -> Path:
    """Saving drops the stored values, so LibreOffice must work them out."""
    workbook = openpyxl.load_workbook(path)
    inputs = {row[0].value: row[1] for row in workbook["Budget"]}
    listed = [row for row in workbook["Volumes"] if row[0].value == "Live, sessions"]
    for key, value in cells.items():
        cell = inputs[key] if isinstance(key, str) else listed[-1][2 + key]
        assert cell.data_type == "n" and cell.font.color.rgb.endswith("0000FF"), key
        cell.value = value
    workbook.save(to)
    return to


def rows_from(sheet: Worksheet, label: str) -> dict[str, tuple[Any, ...]]:
    """The figures of the first row with each label, from this label on."""
    rows = list(sheet.iter_rows(values_only=True))
    start = [row[0] for row in rows].index(label)
    return {row[0]: row[1:] for row in reversed(rows[start:])}


class Comparison:
    """Holds a recalculated workbook of the forecast `written` to the forecast `fresh`."""

    def __init__(self, path: Path, written: Json, fresh: Json, each_month: float) -> None:
        self.name, self.written, self.fresh, self.each_month = path.name, written, fresh, each_month
        self.workbook = openpyxl.load_workbook(path, data_only=True)
        self.budget = rows_from(self.workbook["Budget"], "Options")
        self.months = len(fresh["workloads"][0]["months"])
        self.count = 0

    def agree(self, what: Any, found: float | None, expected: str, months: int) -> None:
        assert found is not None, (self.name, what)
        assert abs(found - float(expected)) <= self.each_month * months, (self.name, what, found, expected)
        self.count += 1

    def twin(self, option: Json) -> Json:
        twins = [
            other
            for other in self.fresh["options"]
            if (other["assignment"], other["offers"]) == (option["assignment"], option["offers"])
        ]
        assert twins, (self.name, option["label"])
        return twins[0]

    def options(self, same_plan: int | None = None) -> None:
        for number, option in enumerate(self.written["options"], 1):
            if not option["accounts"][0]["months"]:
                continue
            title, twin = f"{number}. {option['label']}", self.twin(option)
            rows = rows_from(self.workbook["Months"], title)
            for position, month in enumerate(twin["months"][:same_plan], 1):
                # A shortfall or the end of a credit gathers the rounding of its whole term.
                months = position if option["offers"] and self.each_month > CENT else 1
                self.agree((title, month["month"]), rows["Total"][position], month["amount"], months)
                for label, part in PARTS.items():
                    self.agree(
                        (title, label, position), rows[label][position], month["breakdown"][part], months
                    )
            if same_plan is None:
                self.totals(title, twin, rows["Quarter, in its last month"])
        if same_plan is None:
            self.quarters()
            self.offers()

    def totals(self, title: str, twin: Json, quarters: tuple[Any, ...]) -> None:
        self.agree(title, self.budget[title][0], twin["amount"], self.months)
        if twin["saving"] is not None and self.written["options"][self.written["as_today"]]["fit"] == "fails":
            assert self.budget[title][3] == "n/a", (self.name, title)
        elif twin["saving"] is not None:
            self.agree((title, "saving"), self.budget[title][3], twin["saving"], self.months)
        found = [figure for figure in quarters if figure is not None]
        for figure, quarter in zip(found, twin["quarters"], strict=True):
            self.agree((title, quarter["quarter"]), figure, quarter["amount"], self.months)

    def quarters(self) -> None:
        for quarter in self.twin(self.written["options"][0])["quarters"]:
            (row,) = [row for label, row in self.budget.items() if str(label).startswith(quarter["quarter"])]
            expected = [quarter["amount"], *(quarter["breakdown"][part] for part in PARTS.values())]
            for found, figure in zip(row, expected, strict=True):
                self.agree(quarter["quarter"], found, figure, self.months)

    def offers(self) -> None:
        for before, offer in zip(self.written["offers"], self.fresh["offers"], strict=True):
            (row,) = [
                row for label, row in self.budget.items() if str(label).startswith(f"{offer['id']}, in")
            ]
            assert (
                self.twin(self.written["options"][before["option"]]) == self.fresh["options"][offer["option"]]
            )
            for found, key in zip(row, ["saving", "shortfall", "unused_credit"], strict=False):
                self.agree((offer["id"], key), found, offer[key], self.months)

    def reversals(self) -> tuple[bool, bool]:
        """Whether an advised offer now loses, and whether another option has become cheaper."""
        loses = any(
            before["advised"] and float(offer["saving"]) < 0 <= float(before["saving"])
            for before, offer in zip(self.written["offers"], self.fresh["offers"], strict=True)
        )
        first, *others = [option for option in self.written["options"] if option["accounts"][0]["months"]]
        is_overtaken = any(
            float(other["amount"]) >= float(first["amount"])
            and float(self.twin(other)["amount"]) < float(self.twin(first)["amount"])
            for other in others
        )
        assert self.says("Warning: with these inputs an advised offer") == loses, self.name
        assert self.says("Warning: with these inputs another option") == is_overtaken, self.name
        return loses, is_overtaken

    def says(self, start: str) -> bool:
        return any(str(cell.value).startswith(start) for cell in self.workbook["Budget"]["A"])


def check_stored_values(original: Path, recalculated: Path) -> int:
    stored, found = formulas(original), formulas(recalculated)
    assert stored and stored.keys() == found.keys(), original.name
    for key, value in stored.items():
        same = found[key] == value if isinstance(value, str) else abs(found[key] - value) < 1e-5
        assert same, (original.name, key, found[key], value)
    return len(stored)


def check_remainders(path: Path) -> None:
    """A wrong formula would still open on the right figure, with a remainder of more than rounding."""
    for sheet in openpyxl.load_workbook(path, data_only=True):
        for label, *figures in sheet.iter_rows(values_only=True):
            if "remainder to the forecast" in str(label):
                figures = [figure for figure in figures[1:] if figure is not None] or figures[:1]
                assert all(abs(figure) <= 2 * CENT for figure in figures), (path.name, label, figures)


def check_text(books: dict[str, Path]) -> None:
    cells = [
        cell
        for name in ["split", "shared"]
        for sheet in openpyxl.load_workbook(books[name])
        for row in sheet
        for cell in row
    ]
    for text in ["=1+1", "=2+2", "=3+3", "=4+4", "=5+5", "=6+6"]:
        holding = [cell for cell in cells if text in str(cell.value)]
        assert holding and all(cell.data_type == "s" for cell in holding), text


def check_lower_bounds(path: Path, forecast: Json) -> None:
    workbook, option = openpyxl.load_workbook(path), forecast["options"][0]
    total = next(row for row in workbook["Months"] if row[0].value == "Total")
    expected = [True] + [month["total"] is None for month in option["months"]]
    assert ["at least" in cell.number_format for cell in total[1:]] == expected and not all(expected)
    first = next(row for row in workbook["Budget"] if str(row[0].value).startswith("1. "))
    assert "at least" in first[1].number_format


def main(folder: Path) -> None:
    books = {name: folder / f"{name}.xlsx" for name in FILES}
    written = {name: forecast_of(folder / "file.json", contents) for name, contents in FILES.items()}
    for name, book in books.items():
        run(folder / "file.json", FILES[name], "--out", book)
        check_remainders(book)
    check_text(books)
    check_lower_bounds(books["outgrown"], written["outgrown"])

    same = {name: edit(book, folder / f"same {name}.xlsx", {}) for name, book in books.items()}
    changed = [
        edit(books[change.file], folder / f"change {number} of {change.file}.xlsx", change.cells)
        for number, change in enumerate(CHANGES)
    ]
    recalculate([*same.values(), *changed], folder)

    count = 0
    for name, path in same.items():
        count += check_stored_values(books[name], folder / "done" / path.name)
        comparison = Comparison(folder / "done" / path.name, written[name], written[name], CENT)
        comparison.options()
        assert not comparison.says("Warning") and not comparison.says("Inputs have been changed"), name
        is_marked = comparison.says("This forecast holds your private terms for")
        assert is_marked == bool(FILES[name]["offers"]), name
        count += comparison.count
    reversals = set()
    for change, path in zip(CHANGES, changed, strict=True):
        fresh = forecast_of(folder / "file.json", with_keys(FILES[change.file], change.keys))
        assert change.shows(fresh) and fresh["options"] != written[change.file]["options"], path.name
        comparison = Comparison(folder / "done" / path.name, written[change.file], fresh, CHANGED_MONTH)
        comparison.options(change.same_plan)
        assert comparison.says("Warning: a month's peak") == change.warns, path.name
        assert comparison.says("Inputs have been changed"), path.name
        reversals.add(comparison.reversals())
        count += comparison.count
    assert {(True, True), (False, False)} <= reversals, reversals
    print(f"{count} values agree in {len(same) + len(changed)} recalculated workbooks of forecasts")


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
