"""Vega-Lite, as vl-convert ships it: its JavaScript for the page, and its renderer for files."""

from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from unswayed.core.files import replacing


@cache
def javascript() -> str:
    """Vega, Vega-Lite and Vega-Embed in one script. Bundling takes seconds, so the result is kept on disk."""
    kept = user_cache_path("unswayed") / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_bytes().decode()
    import vl_convert

    script: str = vl_convert.javascript_bundle()  # type: ignore[call-arg]  # its stub omits the default
    # Without a place to keep it, each process bundles it anew.
    with suppress(OSError), FileLock(kept.with_suffix(".lock")), replacing(kept) as file:
        file.write(script.encode())
    return script


def rendered(spec: dict[str, Any], format: str) -> bytes:
    """The chart as an SVG file, or as a PNG file fit for print."""
    import vl_convert

    if format == "svg":
        return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
    return vl_convert.vegalite_to_png(spec, ppi=300, allowed_base_urls=[])
