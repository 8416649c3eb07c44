"""The report's first screen, in a few lines for the terminal."""

from collections.abc import Iterator

from ad_effects.report.content import Report
from ad_effects.report.wording import listing, plural

MOST_CAMPAIGNS = 5


def summary_lines(report: Report) -> Iterator[str]:
    yield from report.warnings
    for campaign in report.campaigns[:MOST_CAMPAIGNS]:
        advice = " ".join(f"{advice.topic}: {advice.answer}." for advice in campaign.advice)
        concerns = f", {plural(len(campaign.concerns), 'check')} to read" * bool(campaign.concerns)
        yield f"{campaign.name} ({campaign.trust.lower()}{concerns}). {advice or campaign.basis}"
    if rest := report.campaigns[MOST_CAMPAIGNS:]:
        yield f"The report has {plural(len(rest), 'more campaign')}."
    for group in report.targeting.groups if report.targeting else []:
        yield f"Targeting, {group.action.lower()}: {listing(group.segments, 4)}."
