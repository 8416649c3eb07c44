"""Whether user ids come and go, as when cookies are lost."""

from ad_effects.adstock.checks import Check, Status
from ad_effects.adstock.id_loss import IdLoss
from ad_effects.adstock.timing import Timing


def check_id_loss(loss: IdLoss, timing: Timing) -> Check:
    found = f"About {loss.weekly:.1%} of user ids vanish each week, as when cookies are cleared."
    status: Status = "review" if loss.is_clear else "pass"
    if not loss.is_clear:
        message = "User ids show no sign of being lost over time."
    elif timing == "weekly":
        message = f"{found} Weekly timing then overstates the lift. Set ad_effects_timing to event."
    else:
        message = (
            f"{found} The fit counts each id only while it was probably in use, but cannot see "
            "the ads that a person had under an earlier id. A holdout would confirm the lift."
        )
    return Check("id_loss", "users", status, max(loss.weekly, 0), message)
