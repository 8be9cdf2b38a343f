import io
import subprocess
import sys
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

UNDER_A_MEMORY_CAP = """
import resource, sys
from unswayed.data import load_dataset
from unswayed.core.errors import InputError

resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
for path in sys.argv[1:]:
    try:
        load_dataset(path)
        print("loaded")
    except InputError as error:
        print(error)
"""


def workbook(cells):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        for row, column, text in cells:
            sheet.write_string(row, column, text)
    return out.getvalue()


def zip_bomb():
    out = io.BytesIO(workbook([(0, 0, "prompt")]))
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 30_000_000)
    return out.getvalue()


def parquet(column):
    out = io.BytesIO()
    pq.write_table(pa.table({"prompt": column}), out, store_schema=False)
    return out.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_input_past_a_limit_is_refused_under_a_memory_cap(write):
    laughs = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(25))
    repeated = pa.DictionaryArray.from_arrays([0] * 20_000, ["x" * 100_000])
    cases = {
        "large.csv": ("", "bytes in a file"),
        "cell.csv": ("prompt,answer\n" + "x" * 1_000_001, "characters in a cell"),
        "cell.json": ([{"prompt": "x" * 1_000_001}], "characters in a cell"),
        "wide.csv": ("prompt,answer" + ",c" * 20_000 + "\nx,y", "columns"),
        "cells.csv": ("prompt,answer\n" + ",\n" * 5_000_001, "cells"),
        "rows.jsonl": ('{"prompt": "x"}\n' * 1_000_002, "rows"),
        "deep.json": ("[" * 100_000, "levels of nesting"),
        "nested.json": ('[{"prompt": ' + "[" * 40 + "]" * 40 + "}]", "levels of nesting"),
        "deep.yaml": ("- " * 100_000, "levels of nesting"),
        "laughs.yaml": (laughs, "YAML aliases"),
        "loop.yaml": ("&a [*a]", "YAML aliases"),
        "long.yaml": (f"- &a {'x' * 100_000}\n" + "- *a\n" * 1000, "characters of YAML"),
        "packed.xlsx": (zip_bomb(), "times its packed size"),
        "far.xlsx": (workbook([(0, 0, "prompt"), (1_048_575, 16_383, "x")]), "cells"),
        "shared.xlsx": (workbook((row, 0, "x" * 32_000) for row in range(13_000)), "once unpacked"),
        "rows.parquet": (parquet(pa.nulls(1_000_001, pa.string())), "rows"),
        "repeated.parquet": (parquet(repeated), "once unpacked"),
    }
    paths = [write(name, content) for name, (content, _) in cases.items()]
    with paths[0].open("wb") as sparse:
        sparse.truncate(5_000_000_000)
    done = subprocess.run([sys.executable, "-c", UNDER_A_MEMORY_CAP, *paths], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for (name, (_, limit)), message in zip(cases.items(), done.stdout.splitlines(), strict=True):
        assert name in message and limit in message.partition("is over the limit")[2], (name, message)
