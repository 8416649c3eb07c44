"""Great Expectations on the profiles that SQL measures, and on users' own expectations."""

from ad_effects.quality.judge import judge

__all__ = ["judge"]
