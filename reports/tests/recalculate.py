"""Edits workbooks as a buyer would, recalculates them in LibreOffice, and checks the totals.

Usage: recalculate.py PATH_TO_SANDERLING
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl
from spreadsheets import formulas, recalculate

FIXTURE = Path(__file__).resolve().parent / "reports"
PROGRAM = Path(sys.argv[1]).resolve()


def write(path, *arguments):
    command = [PROGRAM, *map(str, arguments), "--as-of", "2026-12-25", "--out", path]
    subprocess.run(command, env={"HOME": str(path.parent)}, check=True, stderr=subprocess.DEVNULL)
    return path


def fixture(path, sessions):
    query = [FIXTURE / "query.yaml", "--sessions", sessions, "--add-ons", "support"]
    return write(path, "report", *query, "--catalog", FIXTURE / "catalog")


def totals(path):
    rows = openpyxl.load_workbook(path, data_only=True)["Summary"].iter_rows(values_only=True)
    return {row[0]: row[2] for row in rows if isinstance(row[2], (int, float))}


def edit(path, to, factor):
    """Multiplies each metered quantity. Saving drops the stored values, so LibreOffice must work them out."""
    workbook = openpyxl.load_workbook(path)
    for _, quantity, unit, *_ in workbook["Bills"].iter_rows():
        if quantity.data_type == "n" and quantity.value is not None and unit.value != "month":
            quantity.value *= factor
    workbook.save(to)
    return to


def main(folder):
    # Inside the allowance, under the minimum, on a whole priced unit, and well beyond all of them.
    volumes = [10, 300, 1000, 1500, 40001]
    written = {sessions: fixture(folder / f"{sessions}.xlsx", sessions) for sessions in volumes}
    changed = [
        (edit(written[start], folder / f"{start}-to-{end}.xlsx", end / start), written[end])
        for start in volumes
        for end in volumes
        if start != end
    ]
    market = write(folder / "market.xlsx", "compare", "--egress", "2GB", "--kept", "1d")
    paced = write(folder / "paced.xlsx", "compare", "daytona", "e2b", "modal", "--job", "better-auth/build")
    assert "Job" in openpyxl.load_workbook(paced).sheetnames
    originals = [*written.values(), market, paced]
    unchanged = [(edit(path, folder / f"same-{path.name}", 1), path) for path in originals]

    recalculate([path for path, _ in changed + unchanged], folder)

    checked = 0
    for pairs, read in [(changed, totals), (unchanged, formulas)]:
        for edited, original in pairs:
            found, expected = read(folder / "done" / edited.name), read(original)
            assert expected and found.keys() == expected.keys(), edited.name
            for key, value in expected.items():
                assert abs(found[key] - value) < 1e-6, (edited.name, key, found[key], value)
            checked += len(expected)

    texts = [cell for sheet in openpyxl.load_workbook(written[10]) for row in sheet for cell in row]
    awkward = [cell for cell in texts if str(cell.value).startswith(("=1+1", "=2+2"))]
    assert awkward and all(cell.data_type == "s" for cell in awkward)
    print(f"{checked} values agree in {len(changed + unchanged)} recalculated workbooks")


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
