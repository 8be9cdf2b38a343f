"""Numbers as a worksheet shows them. The workbook reader gives values alone, and `007` is stored as 7."""

import io
import re
import zipfile
from collections.abc import Iterator
from decimal import MAX_PREC, ROUND_HALF_UP, Decimal, localcontext
from xml.etree import ElementTree

from babel.numbers import format_decimal

from unswayed.data.table import scalar_text

GENERAL = "General"
NO_VALUE = "(no value)"
"""In place of a format: the cell holds an error, or a formula that was never calculated."""

# The codes that a file need not spell out (ECMA-376, 18.8.30).
_BUILT_IN = {"0": GENERAL, "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_BUILT_IN["49"] = GENERAL
# Babel knows the digits of a code, but not Excel's quotes, escapes, currencies, padding and colours.
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[[A-Za-z]+\d*\]|([$£€¥%() +-])')
_DIGITS = re.compile(r"([#,]*+[0,]*+)(?<=[#0])(?:(\.[0#]+)|\.?)")


def shown(value: float, code: str) -> str | None:
    """Digits with text around them, as in `000`, `0.0%` or `"$"#,##0.00`. None for any other kind of code."""
    if code.casefold() in (GENERAL.casefold(), "@"):
        return scalar_text(value)
    own_sign = value < 0 and ";" in code
    parts = _LITERAL.split(code[:255].split(";")[own_sign])
    digits, *more = [part for part in parts[::5] if part] or [""]
    if more or not (found := _DIGITS.fullmatch(digits)):
        return None
    pattern = ("#,##0" if "," in digits else found[1]) + (found[2] or "")
    number = Decimal(f"{abs(value):.15g}") * (100 if "%" in parts[4::5] else 1)
    with localcontext(rounding=ROUND_HALF_UP, prec=MAX_PREC):
        parts[parts[::5].index(digits) * 5] = format_decimal(number, pattern, "en")
    return "-" * (value < 0 and not own_sign) + "".join(filter(None, parts)).strip()


def formats_in(data: bytes, sheet: str) -> Iterator[tuple[str, str]]:
    """The address, such as `B7`, and the format code of each filled cell whose value is not what it shows."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name.lower(): name for name in archive.namelist()}

        def elements(part: str, path: str) -> list[ElementTree.Element]:
            return (
                ElementTree.fromstring(archive.read(members[part])).findall(path) if part in members else []
            )

        spelt = elements("xl/styles.xml", "{*}numFmts/{*}numFmt")
        codes = _BUILT_IN | {each.get("numFmtId", ""): each.get("formatCode", "") for each in spelt}
        styles = {
            str(index): codes.get(style.get("numFmtId", "0"), "")
            for index, style in enumerate(elements("xl/styles.xml", "{*}cellXfs/{*}xf"))
        }
        entry = next(each for each in elements("xl/workbook.xml", ".//{*}sheet") if each.get("name") == sheet)
        link = next(value for name, value in entry.items() if name.endswith("}id"))
        targets = {
            each.get("Id"): each.get("Target", "") for each in elements("xl/_rels/workbook.xml.rels", "*")
        }
        part = targets[link][1:] if targets[link].startswith("/") else f"xl/{targets[link]}"
        content = archive.read(members[part.lower()])
    if set(styles.values()) <= {GENERAL} and not re.search(rb"""t=["']e["']|[<:]f[ >]""", content):
        return
    for _, cell in ElementTree.iterparse(io.BytesIO(content)):
        name = cell.tag.rpartition("}")[2]
        if name == "row":
            cell.clear()
        elif name == "c" and len(cell) and (address := cell.get("r")):
            kind, code = cell.get("t", "n"), styles.get(cell.get("s", "0"), GENERAL)
            if kind == "e" or (kind == "n" and cell.find("{*}f") is not None and not cell.findtext("{*}v")):
                yield address, NO_VALUE
            elif kind in ("n", "d") and code != GENERAL and cell.findtext("{*}v"):
                yield address, code
