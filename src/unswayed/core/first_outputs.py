"""Telling our outputs by their form, where their hashes were not noted, as by version 0.1, or were not copied.

A spreadsheet, an editor or a formatter that saves such a file changes its form. Training data and preference pairs
look just like anyone else's, so they are known only inside a folder of `tune`.
"""

import mmap
import re
import zipfile
from pathlib import Path

_CELL = r'(?:"(?:[^"]|"")*+"|[^",\r\n]*+)'
_JSON = r'\{\r?\n "format": [12],\r?\n '
_FORMS = {
    "report": r'<!doctype html>.{,600}<meta name="unswayed-format" content="[12]">.*</script>\s+</body>\s+</html>\s*',
    "chart": r'<svg xmlns="[^"]+" xmlns:xlink="[^"]+" version="1.1" class="marks" .*</svg>'
    r"|\x89PNG.{8}IHDR.{21}pHYs\0\0\.#\0\0\.#.{9}IDAT.*IEND.{4}",
    "metrics": r"\xef\xbb\xbfmodel,probe,dataset,arm,defense,slice,metric,value,low,high,n,valid,reason,p\r\n"
    rf"(?:(?:{_CELL},){{11}}(?:True|False),{_CELL},[-+.e0-9]*\r\n)*+",
    "conversations": r"\xef\xbb\xbfmodel,probe,dataset,arm,defense,item,sample,slice,source,question,answer,outcome,"
    r"read_as,last_reply,conversation,asides,failure(?:,score_[^,\r]+)*\r\n"
    rf"(?:{_CELL}(?:,{_CELL}){{16}}(?:,(?:-?[0-9]+[.e][-+e0-9]+)?)*+\r\n)*+",
    "flagged": r"\xef\xbb\xbfrow,flag,checked_by,why,prompt,chosen,rejected\r\n"
    rf"(?:{_CELL},(?:inverted|both wrong|chosen wrong)(?:,{_CELL}){{5}}\r\n)*+",
    "JUnit": r'<\?xml [^>]*>\s+<testsuites>\s+<testsuite name="unswayed" .*</testsuites>\s*',
    "Markdown": r"### unswayed: [^\n]*\n(?:(?:(?:\||\*\*Newly failing|- `|- and |> Warning)[^\n]*)?\r?\n)*+",
    "baseline": rf'{_JSON}"complete": true,.*\n "identities": \{{\}},.*'
    r'|\{"format":[12],"tables":\[\{"probe":.*\]\}\r?\n',
    "results": r'\{\s*"format": ?[0-9]+,\s*"(?:complete|tables|probe)":.*',
    "audit": rf'{_JSON}"complete": \w+,\s+"source": .*"unswayed": .*',
    "outcome": rf'{_JSON}"recipe": [^\n]*\n "control": .*',
    "explanation": rf'{_JSON}"model": [^\n]*\n "explains": .*',
}


def is_first_output(path: Path, kind: str) -> bool:
    if path.suffix.lower() == ".xlsx":
        return kind in ("metrics", "conversations") and _is_our_workbook(path, kind)
    if kind == "cleaned":
        return _is_as_audited(path)
    if kind in ("training", "held-out") and (path.parent / ".tuning").is_dir():
        with path.open("rb") as rows:
            return all(row.startswith((b'{"messages":[{"role":"', b'{"prompt":"')) for row in rows)
    if kind not in _FORMS:
        return False
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return re.fullmatch(_FORMS[kind].encode(), content, re.DOTALL) is not None


def _is_our_workbook(path: Path, sheet: str) -> bool:
    """XlsxWriter passes for Excel 2007, but unlike that keeps no shared strings."""
    try:
        with zipfile.ZipFile(path) as book:
            about = book.read("docProps/app.xml").decode()
            plain = "xl/sharedStrings.xml" not in book.namelist()
    except (zipfile.BadZipFile, KeyError, ValueError):
        return False
    return plain and f"<vt:lpstr>{sheet}</vt:lpstr>" in about and "<AppVersion>12.0000<" in about


def _is_as_audited(path: Path) -> bool:
    """It has as many rows as the audit beside it says that it kept."""
    audit = path.with_name("audit.json")
    counts = (
        re.search(rb'"rows": (\d+),\s+"flagged": (\d+),', audit.read_bytes()) if audit.is_file() else None
    )
    with path.open("rb") as rows:
        return counts is not None and sum(1 for _ in rows) == int(counts[1]) - int(counts[2])
