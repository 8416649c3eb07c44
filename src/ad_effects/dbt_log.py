"""Shows the library's log lines in dbt's terminal output and log."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from dbt.adapters.events.logging import AdapterLogger


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        AdapterLogger("ad_effects").info("{}", record.getMessage())


@contextmanager
def logging_to_dbt() -> Iterator[None]:
    logger, handler = logging.getLogger("ad_effects"), _Handler()
    level, propagate = logger.level, logger.propagate
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    logger.propagate = False
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        logger.propagate = propagate
