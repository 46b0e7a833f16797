import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from handlers.cli.main import main
from handlers.telegram.api import Api
from handlers.telegram.polling import Poller
from handlers.telegram.updates import UpdateHandler
from infra.settings import load_settings
from tests.rigs.telegram import BO, SECRET, SERVER_ERROR, Fault, flood, message, private_chat, tap

URL = "https://deployed.example/"
ANOTHER_POLLER = Fault(409, "Conflict: terminated by other getUpdates request")


@pytest.fixture
def poll(api):
    """Polls a number of times, on a clock that only the poller's own pauses move."""
    pauses = []
    with closing(Api(load_settings())) as client:
        poller = Poller(
            client, UpdateHandler(load_settings(), api=client), lambda: sum(pauses), pauses.append
        )
        yield lambda times=1: [poller.poll() for _ in range(times)]


def labels(api):
    return [word for sent in api.sent for word in ("first", "second", "third") if word in sent["text"]]


def test_each_update_is_handled_once_and_then_confirmed(api, poll):
    api.updates += [message("2d6 first"), message("hello"), message("2d6 second")]
    poll(2)
    api.updates.append(tap(api.sent[0], "again"))
    poll(2)
    assert labels(api) == ["first", "second", "first"]
    assert len(api.answers) == 1 and not api.updates and not api.refused


def test_a_flooded_chat_waits_in_order_and_holds_up_no_other(api, poll):
    api.fail("sendMessage", flood(10))
    api.updates += [message("2d6 first"), message("2d6 second"), message("2d6 third", chat=private_chat(BO))]
    poll(10)
    assert labels(api) == ["third"] and len(api.updates) == 3
    poll(2)
    assert labels(api) == ["third", "first", "second"] and not api.updates


def test_polling_outlasts_an_outage_and_a_reset_of_update_ids(api, poll):
    api.fail("getUpdates", *[SERVER_ERROR] * 3)
    api.updates.append(message("2d6 first") | {"update_id": 5000})
    poll(3)
    api.updates.append(message("2d6 second") | {"update_id": 7})
    poll()
    assert labels(api) == ["first", "second"]


def test_the_command_serves_until_it_is_interrupted(api, tmp_path):
    api.updates.append(message("2d6 first"))
    script = (
        "import signal, sys; from handlers.cli.main import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "telegram", "--db", str(tmp_path / "own.db")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        try:
            give_up = time.monotonic() + 60
            while api.updates and bot.poll() is None and time.monotonic() < give_up:
                time.sleep(0.05)
            bot.send_signal(signal.SIGINT)
            assert bot.wait(30) == 0
        finally:
            bot.kill()
        assert "@test_dice_bot" in bot.stdout.read()
    assert labels(api) == ["first"] and api.commands and (tmp_path / "own.db").exists()


def test_a_deployed_webhook_is_left_alone(api, capsys):
    api.webhook = {"url": URL}
    assert main(["telegram"]) == 1
    assert "--take-over" in capsys.readouterr().err
    assert api.methods() == ["getWebhookInfo"]


def test_taking_over_and_handing_back(api, capsys):
    api.webhook = {"url": URL}
    api.fail("getUpdates", ANOTHER_POLLER)
    assert main(["telegram", "--take-over"]) == 1
    printed = capsys.readouterr()
    assert not api.webhook and f"dicebot telegram --webhook {URL}" in printed.out
    assert "taken over" in printed.err

    assert main(["telegram", "--webhook", URL]) == 0
    assert (api.webhook["url"], api.webhook["secret_token"]) == (URL, SECRET)


@pytest.mark.parametrize("token", ["", "123:mistyped"])
def test_a_missing_or_bad_token_is_explained(api, monkeypatch, capsys, token):
    monkeypatch.setenv("DICEBOT_TELEGRAM_TOKEN", token)
    assert main(["telegram"]) == 1
    complaint = capsys.readouterr().err
    assert "@BotFather" in complaint and "mistyped" not in complaint
