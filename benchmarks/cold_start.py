"""Cold starts and peak memory of the Telegram function, from the built artifact on Python 3.13."""

import json
import statistics
import subprocess
import time

from benchmarks.deployed import HANDLER, artifact, servers
from tests.rigs import telegram
from tests.rigs.lambdas import Lambda, ensure_python313

SAMPLES = 31
HEAVY = ("tor:3@14", "/odds 100d6", "/odds 20d6kh10", "/odds gen:4P+2A+2B+3C+2D", "tarot:10", "oracle:action")

_BASELINE = """
import os, boto3, pydantic, telegram
boto3.client("dynamodb")
telegram.Bot(os.environ["DICEBOT_TELEGRAM_TOKEN"], os.environ["DICEBOT_TELEGRAM_API_URL"] + "/bot")
class Model(pydantic.BaseModel):
    value: int
Model(value=1)
os._exit(0)
"""
_ONE_EVENT = """
import json, os, sys
from handlers.telegram.webhook import handler
os._exit(handler(json.loads(sys.argv[1]))["statusCode"] != 200)
"""


def measure():
    with servers() as (api, environment):

        def seconds(program, text=""):
            event = json.dumps(telegram.url_event(telegram.message(text)))
            start = time.perf_counter()
            # -S: nothing but the artifact and the standard library, as on Lambda.
            subprocess.run(
                [ensure_python313(), "-S", "-c", program, event], cwd=artifact(), env=environment, check=True
            )
            return time.perf_counter() - start

        seconds(_ONE_EVENT, "d6")  # builds the artifact, and warms moto and the disk cache
        # Taking turns, so that a busy moment slows all three.
        samples = [
            (seconds(_BASELINE), seconds(_ONE_EVENT, "tor:3@14"), seconds(_ONE_EVENT, "see you on Friday"))
            for _ in range(SAMPLES)
        ]
        assert api.methods() == ["sendMessage"] * (SAMPLES + 1)
        with Lambda(artifact(), HANDLER, environment) as function:
            for text in HEAVY:
                function.invoke(telegram.url_event(telegram.message(text)))
            peak = function.peak_memory()
        assert api.methods().count("sendPhoto") == 4
    baseline, reply, chatter = (statistics.median(each) for each in zip(*samples, strict=True))
    return {
        "baseline_ms": 1000 * baseline,
        "first_reply_ms": 1000 * reply,
        "first_reply_ratio": statistics.median(ours / base for base, ours, _ in samples),
        "chatter_ms": 1000 * chatter,
        "chatter_ratio": statistics.median(ours / base for base, _, ours in samples),
        "peak_memory_mb": peak / 1e6,
    }
