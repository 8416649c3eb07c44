"""One offline HTML page, and a few lines for the terminal, from the output tables."""

from ad_effects.report.content import Report, read_report
from ad_effects.report.page import write_page
from ad_effects.report.summary import summary_lines

__all__ = ["Report", "read_report", "summary_lines", "write_page"]
