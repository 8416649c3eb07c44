"""Which creative to show each person next, and whether targeting is worth its price."""

__version__ = "0.1.0"
