"""What `dicebot doctor` checks on Matrix."""

from collections.abc import Iterator
from contextlib import closing

from handlers.chat.events import PlatformUnavailable
from handlers.matrix.configuration import APPSERVICE_ID, SetupError, require_address, require_tokens
from handlers.matrix.cross_signing import REPLACE_IDENTITY, is_cross_signed
from handlers.matrix.homeserver import Homeserver, LoggedOut, Rejected, ServerFault
from handlers.matrix.session import Folder, new_device_id
from infra.checks import Check
from infra.settings import Settings

_REQUEST_SECONDS = 20
_REGISTER = (
    "Give the homeserver the file from `dicebot matrix-registration URL`, with the tokens that the "
    "function has, and restart the homeserver."
)


def checks(settings: Settings) -> list[Check]:
    """Empty if nothing of Matrix is set."""
    as_service = bool(settings.matrix_as_token or settings.matrix_hs_token)
    if not (as_service or settings.matrix_homeserver or settings.matrix_user or settings.matrix_password):
        return []
    found: list[Check] = []
    try:
        require_address(settings)
        if as_service:
            require_tokens(settings)
        url, user = settings.matrix_homeserver, settings.matrix_user
        with closing(Homeserver(url, user, timeout=_REQUEST_SECONDS, patience=0)) as homeserver:
            homeserver.request("GET", "login")
            found.append(Check("Matrix homeserver", True, f"{url} answers"))
            found.extend(_service(homeserver, settings) if as_service else _account(homeserver, settings))
    except SetupError as error:
        found.append(Check("Matrix settings", False, "not usable", str(error)))
    except (PlatformUnavailable, Rejected) as error:
        fix = (
            "Check that the server is up, and that DICEBOT_MATRIX_HOMESERVER is the URL that its clients use."
        )
        found.append(Check("Matrix homeserver", False, str(error), fix))
    return found


def _service(homeserver: Homeserver, settings: Settings) -> Iterator[Check]:
    name = "Matrix application service"
    homeserver.use_token(settings.matrix_as_token)
    try:
        user = homeserver.request("GET", "account", "whoami").get("user_id")
    except LoggedOut:
        yield Check(name, False, "the homeserver does not know DICEBOT_MATRIX_AS_TOKEN", _REGISTER)
        return
    yield Check(
        name, user == settings.matrix_user, f"registered as {user}", f"Set DICEBOT_MATRIX_USER={user}."
    )
    try:
        homeserver.request("POST", "appservice", APPSERVICE_ID, "ping", body={}, version="v1")
        yield Check("Matrix function", True, "the homeserver reaches it")
    except (Rejected, ServerFault) as error:
        refused = error.body.get("status") == 403
        detail = "it refuses the homeserver's token" if refused else f"the homeserver's ping failed: {error}"
        yield Check("Matrix function", False, detail, _REGISTER)


def _account(homeserver: Homeserver, settings: Settings) -> Iterator[Check]:
    name = "Matrix account"
    session = Folder(settings).load()
    if session and session.access_token:
        homeserver.use_token(session.access_token)
        try:
            signed = is_cross_signed(homeserver, session.device)
        except LoggedOut:
            pass  # the bot will log in again, if it has the password
        else:
            yield Check(name, True, f"{session.user} is logged in")
            detail = f"device {session.device} is {'' if signed else 'not '}cross-signed"
            yield Check("Matrix encryption", signed, detail, REPLACE_IDENTITY)
            return
    if not settings.matrix_password:
        fix = "Set DICEBOT_MATRIX_PASSWORD, or for an application service its two tokens."
        yield Check(name, False, "not logged in", fix)
        return
    try:
        homeserver.log_in(settings.matrix_password, new_device_id())
    except Rejected as error:
        fix = "Check DICEBOT_MATRIX_USER and DICEBOT_MATRIX_PASSWORD."
        yield Check(name, False, f"the login was refused ({error})", fix)
        return
    homeserver.request("POST", "logout", body={})
    yield Check(name, True, "the password works; `dicebot matrix` will log in and set up encryption")
