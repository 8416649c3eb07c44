"""Spreads work that releases the interpreter's lock, as numba and NumPy do, over the cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 8


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        return list(threads.map(function, items))
    finally:
        threads.shutdown(cancel_futures=True)
