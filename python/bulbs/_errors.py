"""The package's one exception, and its one warning."""

import inspect
import warnings


class Error(ValueError):
    """Bad input, or a request that cannot be served."""

    __module__ = "bulbs"


class Caveat(UserWarning):
    """Something was passed over, or is taken on trust."""

    __module__ = "bulbs"


def warn(caveat: str) -> None:
    """Blames the nearest caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(caveat, Caveat, stacklevel=level)
