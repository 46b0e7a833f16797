"""A Reply as Telegram shows it. All escaping happens here."""

from html import escape

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from handlers.chat.reply import Button, Reply, Span, cut, width
from handlers.telegram.incoming import callback_data

CAPTION_LIMIT = 1_024
TAP_ANSWER_LIMIT = 200

# Telegram gives a row's buttons equal widths, and a phone shows about this many characters across.
_ROW_CHARACTERS = 36
_BUTTON_PADDING = 2
_BUTTONS_PER_ROW = 8
# A tapped command is sent without its arguments, while tapped code is copied whole.
_TAGS = {"bold": "b", "italic": "i", "code": "code", "command": "code"}


def html(reply: Reply) -> str:
    return _sendable("\n".join("".join(map(_span, spans)) for spans in reply.lines))


def plain(reply: Reply) -> str:
    return _sendable(reply.text)


def tap_answer(text: str) -> str:
    return cut(_sendable(text), TAP_ANSWER_LIMIT)


def keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    def drawn(button: Button) -> InlineKeyboardButton:
        data = callback_data(reply.id, button.action)
        return InlineKeyboardButton(_sendable(button.label), callback_data=data)

    rows = [[drawn(button) for button in row] for row in _rows(reply.buttons)]
    return InlineKeyboardMarkup(rows) if rows else None


def _rows(buttons: list[Button]) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and not button.new_row and _fits([*rows[-1], button]):
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


def _fits(row: list[Button]) -> bool:
    widest = max(width(button.label) for button in row) + _BUTTON_PADDING
    return len(row) <= _BUTTONS_PER_ROW and widest * len(row) <= _ROW_CHARACTERS


def _span(span: Span) -> str:
    text, tag = escape(span.text, quote=False), _TAGS.get(span.style)
    return f"<{tag}>{text}</{tag}>" if tag else text


def _sendable(text: str) -> str:
    """Half a surrogate pair cannot be encoded, and would look like a network fault on every try."""
    return text.encode(errors="replace").decode()
