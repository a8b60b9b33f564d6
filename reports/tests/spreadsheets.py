"""Reads workbooks, and recalculates them in LibreOffice."""

import subprocess
from pathlib import Path

import openpyxl


def formulas(path: Path) -> dict[tuple[str, str], float | str]:
    """The stored value of every formula, by sheet and cell."""
    values = openpyxl.load_workbook(path, data_only=True)
    cells = [(sheet.title, cell) for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]
    return {
        (title, cell.coordinate): values[title][cell.coordinate].value
        for title, cell in cells
        if cell.data_type == "f"
    }


def recalculate(paths: list[Path], folder: Path) -> None:
    """Writes each under its own name in `folder / "done"`."""
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    convert = ["--convert-to", "xlsx", "--outdir", folder / "done", *paths]
    subprocess.run(office + convert, check=True, stdout=subprocess.DEVNULL)
