"""A CSV file, or each sheet of a workbook, as numbered rows of text."""

import csv
import datetime as dt
import io
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from charset_normalizer import from_bytes

from armonia.tabular import limits
from armonia.tabular.files import File, too_large
from armonia.tabular.words import Unreadable
from armonia.tabular.words import Words as _

Line = tuple[int, list[str]]

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251"]
SAMPLE_BYTES = 2 * limits.MB
DELIMITERS = ",;\t|"
FIGURE = re.compile(r"[-+]?\d[\d .,:/+-]*")
# A first line that tells Excel the delimiter.
SEPARATOR_HINT = re.compile(r"sep=.?", re.IGNORECASE)
KEPT_AS_TEXT = re.compile(r'="(.*)"|\'(\d[\d .,:/-]*)')


class Exact(str):
    """A workbook's own number, whose point is certainly a decimal point."""


@dataclass(frozen=True)
class Sheet:
    """`lines()` starts again from the top, leaves out empty rows, and streams where the file is text."""

    name: str
    lines: Callable[[], Iterator[Line]]
    title: str = ""


def sheets(file: File) -> list[Sheet]:
    """None at all where the file is neither text nor a workbook."""
    if file.is_workbook:
        return _workbook(file)
    with file.open() as stream:
        sample = stream.read(SAMPLE_BYTES) + stream.readline(limits.LINE_CHARACTERS)
        sample += stream.read(len(sample) % 2)
    text = from_bytes(sample, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    start = str(text or "")[:20_000]
    is_binary = start.count("\0") > len(start) / 100
    if text is None or is_binary or start.lstrip().startswith(("<", "{", "[{", "[\n", "%PDF")):
        return []
    delimiter = max(DELIMITERS, key=partial(_fit, start.splitlines()[:60]))
    return [Sheet(file.name, partial(_text_lines, file, text.encoding, delimiter))]


def _fit(lines: list[str], delimiter: str) -> tuple[int, int]:
    """The right delimiter sets the most figures free. Counting delimiters would be misled by decimal commas."""
    rows = [row for row in csv.reader(lines, delimiter=delimiter) if len(row) > 1]
    return sum(bool(FIGURE.fullmatch(cell.strip())) for row in rows for cell in row), len(rows)


def _cleaned(cell: str) -> str:
    cell = cell.strip().strip("\ufeff\u200b\u200e\x1a")
    kept = KEPT_AS_TEXT.fullmatch(cell) if cell[:1] in "='" else None
    return (kept[1] or kept[2] or "") if kept else cell


def _bounded_lines(text: io.TextIOWrapper) -> Iterator[str]:
    while line := text.readline(limits.LINE_CHARACTERS):
        if len(line) == limits.LINE_CHARACTERS:
            raise csv.Error
        yield line.lstrip("\ufeff")


def _text_lines(file: File, encoding: str, delimiter: str) -> Iterator[Line]:
    if file.size > limits.TABLE_BYTES:
        raise too_large(file.name, limits.TABLE_BYTES)
    with file.open() as stream:
        text = io.TextIOWrapper(stream, encoding, errors="replace")
        reader = csv.reader(_bounded_lines(text), delimiter=delimiter, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                if reader.line_num > line and _swallows_rows(cells, delimiter):
                    raise csv.Error
                is_hint = line == 1 and SEPARATOR_HINT.fullmatch(delimiter.join(cells))
                if not is_hint and any(cells := [_cleaned(cell) for cell in cells[: limits.COLUMNS]]):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            cause = _(
                "%(file)s, line %(line)s: a quotation mark is never closed, or the line is far too long.",
                file=file.name,
                line=str(line),
            )
            raise Unreadable(cause) from error


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    row_start = re.compile(rf"\n\d+[-/.]\d+[-/.]\d+[^\n]*{re.escape(delimiter)}")
    return any(row_start.search(cell) for cell in cells)


def _cell_text(value: Any) -> str:
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Exact(value)
    return "" if value is None else _cleaned(str(value))


def _workbook(file: File) -> list[Sheet]:
    import openpyxl

    if file.size > limits.WORKBOOK_BYTES:
        raise too_large(file.name, limits.WORKBOOK_BYTES)
    with file.open() as stream:
        content = io.BytesIO(stream.read(limits.WORKBOOK_BYTES))
    try:
        with warnings.catch_warnings(action="ignore"):
            return _worksheets(openpyxl.load_workbook(content, read_only=True, data_only=True), file.name)
    except Unreadable:
        raise
    except Exception as error:
        # openpyxl has no error of its own: a damaged part raises whatever the code that met it raises.
        raise Unreadable(_("%(file)s is a damaged workbook. Save it again.", file=file.name)) from error


def _worksheets(workbook: Any, name: str) -> list[Sheet]:
    found, cells_left = [], limits.WORKBOOK_CELLS
    for worksheet in workbook.worksheets:
        worksheet.reset_dimensions()
        lines: list[Line] = []
        for number, values in enumerate(worksheet.iter_rows(values_only=True), 1):
            if (cells_left := cells_left - max(len(values), 1)) < 0:
                raise Unreadable(_("%(file)s has more than %(limit)s cells.", file=name, limit=limits.WORKBOOK_CELLS))
            if any(cells := [_cell_text(value) for value in islice(values, limits.COLUMNS)]):
                lines.append((number, cells))
        found.append(Sheet(f"{name}/{worksheet.title}", lines.__iter__, worksheet.title))
    return found
