"""/wipe."""

from engine.errors import Refusal
from handlers.chat.records import ChatSettings, digest, journal_key, state_key
from handlers.chat.reply import Button, Reply, say
from handlers.chat.turn import Turn

_CONFIRM_SECONDS = 600


def wipe(turn: Turn, arguments: str) -> Reply:
    turn.require_manager("erase this chat's data")
    now, chat = int(turn.event.at), turn.chat
    if arguments.lower() != "confirm":
        turn.player.asked_to_wipe = now
        return say(
            "⚠️ This erases the chat's decks, tables, characters, clocks, settings and history, for good.",
            "/export first if you may want them back. Confirm within ten minutes, or just leave it.",
            buttons=[
                Button(action="confirm", label="🗑️ Erase everything", command="/wipe confirm", mine=True)
            ],
        )
    if now - turn.player.asked_to_wipe > _CONFIRM_SECONDS:
        raise Refusal("Send /wipe first, then confirm within ten minutes.")
    chat.discarded |= {state_key(chat).pk: now, journal_key(chat).pk: now}
    chat.state = chat.journal = digest(turn.reply_id)
    chat.settings, chat.topic_games = ChatSettings(), {}
    chat.gm = chat.gm_name = ""
    return say(f"🗑️ {turn.name} erased this chat's data.")
