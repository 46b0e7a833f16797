"""For the first message that needs the libraries."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Importing makes many objects and next to no garbage, so looking for some only delays the reply."""
    gc.disable()
    try:
        yield
    finally:
        _freeze_once()
        gc.enable()


@cache
def _freeze_once() -> None:
    """Or the next collections would go through those objects all the same."""
    gc.freeze()
