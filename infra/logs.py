"""Logging that keeps tokens and chat text out."""

import logging
import traceback

log = logging.getLogger("dicebot")

# httpx logs each URL, which holds the Telegram token; the others log whole messages or items.
_TALKATIVE_LIBRARIES = ("httpx", "httpcore", "telegram", "nio", "botocore", "boto3", "urllib3", "peewee")


def start_logging() -> None:
    logging.basicConfig(format="%(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    for name in _TALKATIVE_LIBRARIES:
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)


def log_fault(what: str, error: BaseException) -> None:
    """Logs the error's type and where it was raised. Its message may quote a token or a player."""
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    places = " > ".join(f"{frame.filename.rpartition('/')[2]}:{frame.lineno}" for frame in frames)
    log.error("%s: %s at %s", what, type(error).__name__, places)
