"""Braun and Moe's (2013) ad-stock model: what one more impression does to a person's visits."""
