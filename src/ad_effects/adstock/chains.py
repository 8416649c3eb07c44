"""What the two samplers share: their result, and their progress bar."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

logger = logging.getLogger(__name__)


class Chains(NamedTuple):
    free: np.ndarray
    """(chain, draw, free variable)."""
    divergent_share: float
    gradients: int
    method: str


@contextmanager
def progress(total: int, *, is_shown: bool = True) -> Iterator[Callable[[], None]]:
    """Gives a function for any thread to call after each draw."""
    lock, done, quarter = threading.Lock(), 0, max(total // 4, 1)

    def advance() -> None:
        nonlocal done
        with lock:
            done += 1
            bar.update()
            if is_shown and bar.disable and done % quarter == 0:
                logger.info("Sampling: %d%%", 25 * done // quarter)

    # `disable=None` draws the bar only in a terminal.
    disable = None if is_shown else True
    with tqdm(total=total, desc="Sampling", unit=" draws", leave=False, disable=disable) as bar:
        yield advance
