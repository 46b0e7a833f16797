"""The built artifact, with a table on moto and a loopback Bot API to talk to."""

import atexit
import functools
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.rigs.aws import shared_aws
from tests.rigs.lambdas import build_artifact
from tests.rigs.telegram import BotApi

HANDLER = "handlers.telegram.webhook.handler"


@functools.cache
def artifact():
    folder = Path(tempfile.mkdtemp(prefix="dicebot-artifact-"))
    atexit.register(shutil.rmtree, folder)
    return build_artifact(folder)


@contextmanager
def servers():
    """The Bot API, and the environment of a function that uses it."""
    aws = shared_aws()
    with BotApi() as api:
        yield (
            api,
            {**aws.environment, **api.environ(), "DICEBOT_TABLE": aws.create_table(), "LANG": "C.UTF-8"},
        )
