"""What a user can set about a fit: the priors, apart from the sampler."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from ad_effects.adstock.timing import Timing
from ad_effects.errors import InputError


class Normal(NamedTuple):
    mean: float
    sd: float


@dataclass(frozen=True, kw_only=True)
class Priors:
    """Each is normal on a scale with no bounds: the logit for a share, the log for a positive."""

    campaign_effect: Normal = Normal(0, 1)
    creative_effect_mean: Normal = Normal(0, 1)
    creative_effect_sd: Normal = Normal(-1.5, 0.9)
    carryover: Normal = Normal(0, 1.5)
    campaign_retention: Normal = Normal(0, 1.2)
    creative_retention: Normal = Normal(0, 1.2)
    campaign_restoration: Normal = Normal(-1.5, 1.5)
    creative_restoration: Normal = Normal(-1.5, 1.5)
    conversion_sensitivity: Normal = Normal(0, 0.5)
    average_ad_rate: Normal = Normal(-1, 3)
    average_visit_rate: Normal = Normal(-3, 3)
    average_conversion_rate: Normal = Normal(-1.5, 2)
    never_share: Normal = Normal(-1, 1.25)
    user_rate_sd: Normal = Normal(0, 0.6)
    user_sensitivity_sd: Normal = Normal(-1.3, 0.6)
    impression_week_effect: Normal = Normal(0, 2.5)
    visit_week_effect: Normal = Normal(0, 1)
    conversion_week_effect: Normal = Normal(0, 0.5)
    weekday_effect: Normal = Normal(0, 0.5)
    recency_effect: Normal = Normal(0, 1.5)
    retargeting_effect: Normal = Normal(0, 1.5)

    @classmethod
    def from_var(cls, given: Mapping[str, Any]) -> Self:
        """From `ad_effects_priors`, such as `{carryover: {mean: 1, sd: 0.5}}`."""
        _refuse_unknown("ad_effects_priors", given, [f.name for f in fields(cls)])
        priors = {}
        for name, changes in given.items():
            where = f"ad_effects_priors.{name}"
            _refuse_unknown(where, changes, list(Normal._fields))
            prior = priors[name] = getattr(cls, name)._replace(**changes)
            if not all(_is_number(value) for value in prior) or prior.sd <= 0:
                raise InputError(f"{where} needs a number for mean and a positive number for sd.")
        return cls(**priors)


@dataclass(frozen=True, kw_only=True)
class Sampler:
    chains: int = 4
    tune: int = 60
    draws: int = 350
    """For each chain. A fit that has not converged draws more, up to `max_draws`."""
    max_draws: int = 1400
    target_accept: float = 0.7
    nodes: int = 16
    """For each visitor, and half as many for others. Too large an error quadruples them."""
    max_users: int | None = None
    """The size of the sample that `ad_effects__fit_users` draws, in place of its own choice."""
    emulate: bool = True
    """Whether a large campaign may be sampled from the guide alone."""

    @classmethod
    def from_var(cls, given: Mapping[str, Any]) -> Self:
        _refuse_unknown("ad_effects_sampler", given, [f.name for f in fields(cls)])
        return cls(**given)

    def __post_init__(self) -> None:
        least = {"chains": 2, "tune": 10, "draws": 10, "max_draws": 0, "nodes": 4}
        if self.max_users is not None:
            least["max_users"] = 100
        for name, floor in least.items():
            value = getattr(self, name)
            if not isinstance(value, int) or value < floor:
                raise InputError(
                    f"ad_effects_sampler.{name} must be a whole number, {floor} or more."
                )
        if not isinstance(self.emulate, bool):
            raise InputError("ad_effects_sampler.emulate must be true or false.")
        if self.nodes & (self.nodes - 1):
            raise InputError("ad_effects_sampler.nodes must be a power of 2, such as 8 or 32.")
        if not (_is_number(self.target_accept) and 0 < self.target_accept < 1):
            raise InputError("ad_effects_sampler.target_accept must lie between 0 and 1.")


@dataclass(frozen=True, kw_only=True)
class FitSettings:
    timing: Timing = "event"
    seed: int = 2013
    calibrate: bool = False
    compare_models: bool = True
    priors: Priors = field(default_factory=Priors)
    sampler: Sampler = field(default_factory=Sampler)

    def __post_init__(self) -> None:
        if self.timing not in ("event", "weekly"):
            raise InputError(f"ad_effects_timing must be event or weekly, not {self.timing!r}.")
        if not isinstance(self.seed, int) or self.seed < 0:
            raise InputError("ad_effects_seed must be a whole number, 0 or more.")


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def _refuse_unknown(where: str, given: object, known: list[str]) -> None:
    if not isinstance(given, Mapping):
        raise InputError(f"{where} must be a mapping, with keys among: {', '.join(known)}.")
    if unknown := sorted(map(str, set(given) - set(known))):
        raise InputError(f"{where} has no {', '.join(unknown)}. It takes: {', '.join(known)}.")
