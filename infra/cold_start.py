"""For the first message that needs the libraries."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Importing makes many objects and next to no garbage, so looking for some only delays the reply."""
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            gc.freeze()  # or the next collections would go through them all the same
        gc.enable()
