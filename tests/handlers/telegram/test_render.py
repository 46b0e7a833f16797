from hypothesis import given, settings
from hypothesis import strategies as st

from handlers.chat.reply import Button, Reply, Span, code, fit, line, say
from handlers.telegram import render
from tests.rigs.telegram_rules import check, visible_text

SPANS = st.builds(
    Span, st.text('<>&;/b"é🎲 \n', max_size=20), st.sampled_from(["", "bold", "italic", "code", "command"])
)


def row_lengths(*labels, new_row_at=None):
    buttons = [
        Button(action=str(n), label=label, command="/r d6", new_row=n == new_row_at)
        for n, label in enumerate(labels)
    ]
    return [len(row) for row in render.keyboard(say("x", buttons=buttons)).inline_keyboard]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.lists(SPANS, max_size=5), max_size=5), st.sampled_from([1, 300]))
def test_any_reply_is_valid_html_that_shows_its_text(lines, times):
    reply = fit(Reply(lines=[line("Ann"), *lines * times]))
    params = {"chat_id": 1, "text": render.html(reply), "parse_mode": "HTML"}
    check("sendMessage", params)
    assert visible_text(params, "text") == reply.text


def test_notation_and_commands_are_code_so_that_telegram_finds_no_links_in_them():
    assert (
        render.html(say(line(code("2d6.kh<7"), code("/r d6"))))
        == "<code>2d6.kh&lt;7</code><code>/r d6</code>"
    )


def test_rows_hold_as_many_buttons_as_a_phone_can_show():
    assert row_lengths("🔁 Push", "🎲 Again") == [2]
    assert row_lengths(*"0123456789") == [8, 2]
    assert row_lengths("A label that needs a row to itself", "B", "C") == [1, 2]
    assert row_lengths("A", "B", "C", new_row_at=1) == [1, 2]


def test_a_tap_answer_is_cut_without_splitting_a_glyph():
    assert render.tap_answer("🎲" * 150) == "🎲" * 99 + "…"
