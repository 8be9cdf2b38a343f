"""Numbers as a worksheet shows them. The workbook reader gives values alone, and `007` is stored as 7."""

import io
import re
import zipfile
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal, localcontext
from xml.etree import ElementTree

from unswayed.data.table import scalar_text

GENERAL = "General"
NO_VALUE = "(no value)"
"""In place of a format: the cell holds an error, or a formula that was never calculated."""

# The codes that a file need not spell out (ECMA-376, 18.8.30).
_BUILT_IN = {"0": GENERAL, "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_BUILT_IN["49"] = GENERAL
_LONGEST_CODE = 255
_LITERAL = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|[_*].|\[[A-Za-z]+\d*\]'
    r"|(?P<sign>[$£€¥%() +-])"
)
_AROUND = rf"(?:{re.sub(r'[?]P<[a-z]+>', '?:', _LITERAL.pattern)})*+"
_SECTION = re.compile(rf"({_AROUND})([#,]*+[0,]*+(?<!,))(?:\.(0*+)(#*+))?({_AROUND})")


def shown(value: float, code: str) -> str | None:
    """Digits with text around them, as in `000`, `0.0%` or `"$"#,##0.00`. None for any other kind of code."""
    if code.casefold() in (GENERAL.casefold(), "@"):
        return scalar_text(value)
    sections = code.split(";")
    own_sign = value < 0 and len(sections) > 1
    found = _SECTION.fullmatch(sections[own_sign])
    if not found or not found[2] or len(code) > _LONGEST_CODE:
        return None
    before, whole, fixed, optional, after = found.groups("")
    percent = any(literal["sign"] == "%" for literal in _LITERAL.finditer(before + after))
    with localcontext(rounding=ROUND_HALF_UP):
        number = Decimal(f"{abs(value):.15g}") * (100 if percent else 1)
        units, _, decimals = f"{number:.{len(fixed + optional)}f}".partition(".")
    units = f"{int(units):,}" if "," in whole else units.zfill(whole.count("0"))
    digits = f"{units}.{decimals.rstrip('0').ljust(len(fixed), '0')}".removesuffix(".")
    return "-" * (value < 0 and not own_sign) + f"{_text(before)}{digits}{_text(after)}".strip()


def _text(literals: str) -> str:
    return "".join("".join(found.groups("")) for found in _LITERAL.finditer(literals))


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
