"""What the owner has to set for each way in, and the file that tells a homeserver of the service."""

import json
import re
import secrets

from infra.settings import Settings

APPSERVICE_ID = "dicebot"

_USER_ID = re.compile(r"@([^\s:]+):\S+")
_URL = re.compile(r"https?://[^\s/]\S*")


class SetupError(Exception):
    """The bot cannot run until its owner does what the message says."""


def require_address(settings: Settings) -> None:
    if not _URL.fullmatch(settings.matrix_homeserver):
        raise SetupError(
            "Set DICEBOT_MATRIX_HOMESERVER to the server's URL, like https://matrix.example.org."
        )
    _localpart(settings)


def require_tokens(settings: Settings) -> None:
    if not (settings.matrix_as_token and settings.matrix_hs_token):
        raise SetupError(
            "The homeserver and the function need the same two secret tokens. Set them first, for example:\n"
            f"export DICEBOT_MATRIX_AS_TOKEN={secrets.token_hex(32)}\n"
            f"export DICEBOT_MATRIX_HS_TOKEN={secrets.token_hex(32)}"
        )


def registration(settings: Settings, url: str) -> str:
    """The registration file, in YAML. The bot is the service's own user, so it claims no names."""
    localpart = _localpart(settings)
    require_tokens(settings)
    if not _URL.fullmatch(url):
        raise SetupError("Give the function's URL, which is the deployed stack's output MatrixUrl.")
    fields = {
        "id": APPSERVICE_ID,
        "url": url.rstrip("/"),
        "as_token": settings.matrix_as_token,
        "hs_token": settings.matrix_hs_token,
        "sender_localpart": localpart,
        "rate_limited": False,
        "namespaces": {"users": [], "aliases": [], "rooms": []},
    }
    return "".join(f"{name}: {json.dumps(value)}\n" for name, value in fields.items())


def _localpart(settings: Settings) -> str:
    user = _USER_ID.fullmatch(settings.matrix_user)
    if user is None:
        raise SetupError("Set DICEBOT_MATRIX_USER to the bot's full id, like @dicebot:example.org.")
    return user[1]
