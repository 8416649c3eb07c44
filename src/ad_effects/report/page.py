"""Renders the report as one HTML file that holds its own styles, scripts and data."""

import base64
import functools
import hashlib
import tempfile
from datetime import date
from importlib import resources
from pathlib import Path

import jinja2
import vl_convert

from ad_effects import __version__
from ad_effects.report import wording
from ad_effects.report.charts import COLOURS
from ad_effects.report.content import Report


def write_page(report: Report, path: Path, *, title: str | None = None) -> None:
    """Write the page whole or not at all."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("ad_effects.report", "assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"plural": wording.plural, "listing": wording.listing}
    environment.globals["colours"] = COLOURS
    script = _script()
    page = environment.get_template("page.html").render(
        report=report,
        title=title,
        written=wording.day(date.today()),
        version=__version__,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        draft.write_bytes(page.encode())
        draft.replace(path)


@functools.cache
def _script() -> str:
    """Vega, Vega-Lite and Vega-Embed as vl-convert ships them, and the lines that call them."""
    ours = resources.files(__package__).joinpath("assets/charts.js").read_text(encoding="utf-8")
    return f"{vl_convert.javascript_bundle('window.vegaEmbed = vegaEmbed;')}\n{ours}"
