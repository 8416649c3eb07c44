"""From a posterior to what an ad team does: next creatives, plans, caps and serving weights."""
