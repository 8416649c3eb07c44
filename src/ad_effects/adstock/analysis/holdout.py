"""The model's lift against a randomised holdout's, and calibration of one to the other.

Both are put as the log of the share of the ad arm's responders who would have responded with no
ads. The experiment measures that as the control arm's rate over the ad arm's.
"""

from dataclasses import replace

import numpy as np
from scipy.optimize import newton

from ad_effects.adstock.analysis.incrementality import Counterfactual
from ad_effects.adstock.checks import Check
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.logs import FEWEST_RESPONDERS, Holdout
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.users import UserModel

_LARGEST_COUNT_GAP = 0.1
_CLEAR_Z = 2.58


class HoldoutModel:
    """What the model says the experiment should find, on its own users, outcome and windows."""

    def __init__(self, users: UserModel, holdout: Holdout) -> None:
        self.users, self.holdout, self.counterfactual = users, holdout, Counterfactual(users)
        visits = self.counterfactual.replay.visits
        day = users.logs.visits.day.to_numpy()[visits.rows["row"]]
        dated = users.logs.visits.is_date.to_numpy()[visits.rows["row"]]
        start, end = holdout.windows[visits.user].T
        self.is_response = (day >= np.where(dated, np.floor(start), start)) & (day < end)
        if holdout.counts_conversions:
            self.is_response &= visits.rows["converted"] > 0
        self.weights = users.logs.user_weights[visits.user]
        self.responders = users.logs.user_weights[np.unique(visits.user[self.is_response])].sum()

    def obstacle(self) -> str | None:
        """Why the two cannot be compared, if they cannot."""
        holdout = self.holdout
        if holdout.is_too_small:
            return f"an arm has fewer than {FEWEST_RESPONDERS} responders. Let it run for longer"
        if abs(self.responders / holdout.ad_responders - 1) > _LARGEST_COUNT_GAP:
            return (
                f"its ad arm has {holdout.ad_responders:,} responders, and the campaign's logs "
                f"show {self.responders:,.0f} in the same windows. Check that they cover the same "
                "events and dates"
            )
        return None

    def log_share(self, inputs: Inputs, effects: np.ndarray) -> float:
        stocks = self.counterfactual.replay.stocks(inputs)
        direct = self.counterfactual.direct(inputs, effects, stocks)
        responds = self.is_response * (
            direct.conversion_ratio if self.holdout.counts_conversions else 1.0
        )
        first = self.counterfactual.total(inputs, direct.visit_chance, responds) * responds
        return float(np.log(max(self.weights @ first / self.responders, 1e-6)))

    def log_shares(self, rng: np.random.Generator) -> np.ndarray:
        return self.users.each_draw(self.log_share, rng)

    def calibrate(self, posterior: Posterior, rng: np.random.Generator) -> Posterior:
        """Shift the campaign effect, which is where confounding lands, to take in the experiment.

        The two are weighed by their precisions. Disagreement beyond chance is put down to bias in
        the logs, so the more they differ, the more the experiment prevails.
        """
        effects = self.users.effects(0, rng)[1]

        def shifted(draw: int, shift: float) -> float:
            point = posterior.point(draw)
            point["campaign_effect"] = point["campaign_effect"] + shift
            return self.log_share(self.users.inputs(point), effects)

        shares = np.array([shifted(draw, 0) for draw in range(len(posterior))])
        measured, error = self.holdout.log_share, self.holdout.standard_error
        doubt = max(shares.var(), (measured - shares.mean()) ** 2 - error**2)
        trust = doubt / (doubt + error**2)
        goal = shares + trust * (measured + error * rng.standard_normal(len(shares)) - shares)
        typical = int(np.argsort(shares)[len(shares) // 2])
        target = shares[typical] + (goal - shares).mean()
        middle = newton(
            lambda shift: shifted(typical, shift) - target, 0, x1=0.05, tol=1e-4, disp=False
        )
        slope = (shifted(typical, middle + 0.01) - shifted(typical, middle - 0.01)) / 0.02
        shifts = middle + (goal - shares - (goal - shares).mean()) / slope
        before = posterior.draws["campaign_effect"]
        return replace(
            posterior,
            draws={**posterior.draws, "campaign_effect": before + shifts.reshape(before.shape)},
        )


def check_holdout(model: HoldoutModel, rng: np.random.Generator, *, calibrates: bool) -> Check:
    holdout = model.holdout
    subject = f"{holdout.experiment_id}: {holdout.outcome}"
    if obstacle := model.obstacle():
        message = f"The fit cannot be compared with experiment {holdout.experiment_id}: {obstacle}."
        return Check("holdout_agreement", subject, "review", None, message)
    shares, measured, error = model.log_shares(rng), holdout.log_share, holdout.standard_error
    z = float((measured - shares.mean()) / np.hypot(error, shares.std()))
    lifts = np.expm1(
        -np.array([shares.mean(), measured, measured + 1.96 * error, measured - 1.96 * error])
    )
    message = (
        f"The logs put the lift in {holdout.outcome} at {lifts[0]:.0%}, and experiment "
        f"{holdout.experiment_id} at {lifts[1]:.0%} ({lifts[2]:.0%} to {lifts[3]:.0%}). "
    )
    agree = abs(z) < _CLEAR_Z
    if calibrates:
        message += "The fit has been calibrated to the experiment."
    elif agree:
        message += "They agree."
    else:
        message += "Trust the experiment: set ad_effects_calibrate to true."
    return Check(
        "holdout_agreement", subject, "pass" if agree or calibrates else "review", z, message
    )
