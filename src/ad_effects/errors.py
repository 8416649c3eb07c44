"""The error whose message is meant for the user."""


class InputError(Exception):
    """Something the user gave cannot be used. The message names it and says what to do."""
