"""A Reply as a Matrix message. All escaping happens here."""

import html
import re
from collections import Counter
from collections.abc import Sequence

from handlers.chat.commands import find_command
from handlers.chat.reply import MENU_SIZE, Button, Line, Reply, Span, code, line
from handlers.matrix.incoming import Json

# A message names its reply, so its buttons work even if the bot died before it could link the two.
REPLY_ID = "org.dicebot.reply"

_TAGS = {"bold": "strong", "italic": "em", "code": "code", "command": "code"}
_SLASH_COMMAND = re.compile(r"(?<![^\s(“‘\"'])/([a-z][a-z0-9_]*)(?![\w/])")
_SPACE_THAT_HTML_DROPS = re.compile(r"(?<= ) ")


def render(reply: Reply) -> Json:
    """The plain body says everything that the HTML does, down to how to type each button."""
    lines = [[_as_typed_here(span) for span in spans] for spans in (*reply.lines, *_controls(reply.buttons))]
    return {
        "msgtype": "m.notice",
        "body": "\n".join("".join(span.text for span in spans) for spans in lines),
        "format": "org.matrix.custom.html",
        "formatted_body": "<br>".join("".join(map(_as_html, spans)) for spans in lines),
        **({REPLY_ID: reply.id} if reply.buttons else {}),
    }


def reactions(buttons: Sequence[Button]) -> dict[str, Button]:
    """The buttons that are offered as reactions, by key. A menu has none."""
    if len(buttons) > MENU_SIZE:
        return {}
    keys: dict[str, Button] = {}
    seen: Counter[str] = Counter()
    for button in buttons:
        label = _as_typed_here(Span(button.label.strip())).text
        # A key without a space would be dismissed as an ordinary reaction.
        key = label if " " in label else f"🔹 {label}"
        seen[key] += 1
        keys[key if seen[key] == 1 else f"{key} ({seen[key]})"] = button
    return keys


def comparable(text: str) -> str:
    """Clients add and drop the emoji variation selector as they please."""
    return text.replace("\ufe0f", "").strip()


def _controls(buttons: Sequence[Button]) -> list[Line]:
    if len(buttons) > MENU_SIZE:
        numbered = [line(f"{number}. {button.label}") for number, button in enumerate(buttons, 1)]
        return [*numbered, line("Choose by number, like ", code("/press 1"))]
    spans: Line = []
    for key, button in reactions(buttons).items():
        spans += line(" · " if spans else "", f"{key}: ", code(button.command))
    return [spans] if spans else []


def _as_typed_here(span: Span) -> Span:
    """Matrix clients keep messages that start with "/" for themselves."""
    if span.style == "command":
        return Span(re.sub("^/", "!", span.text), span.style)
    text = _SLASH_COMMAND.sub(lambda found: f"!{found[1]}" if find_command(found[1]) else found[0], span.text)
    return Span(text, span.style)


def _as_html(span: Span) -> str:
    text = _SPACE_THAT_HTML_DROPS.sub("\u00a0", html.escape(span.text, quote=False)).replace("\n", "<br>")
    tag = _TAGS.get(span.style)
    return f"<{tag}>{text}</{tag}>" if tag else text
