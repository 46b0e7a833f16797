"""From a file's bytes to its text, whichever program saved it."""

import codecs
import re

from engine import limits
from engine.errors import LimitError, Refusal

# UTF-16 takes two bytes a letter, and Windows two letters a line ending.
FILE_BYTES = 2 * (limits.TABLE_BYTES + 2 * limits.TABLE_ROWS)
TOO_BIG = f"A table can be up to {limits.TABLE_BYTES // 1024} KB."

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
}
_SAVE_AS = "Save the table as .csv or .txt in UTF-8, or paste it."


def decode(content: bytes) -> str:
    for start, kind in _NOT_TEXT.items():
        if content.startswith(start):
            raise Refusal(f"That file is {kind}. {_SAVE_AS}")
    if len(content) > FILE_BYTES:
        raise LimitError(TOO_BIG)
    marked = next((encoding for mark, encoding in _MARKS if content.startswith(mark)), None)
    try:
        text = content.decode(marked or _unmarked_utf16(content) or "utf-8")
    except UnicodeDecodeError as error:
        if marked or _unmarked_utf16(content):
            raise Refusal(f"That file is not text, or is damaged. {_SAVE_AS}") from error
        text = _western(content)
    # Padding, DOS's end-of-file mark and a terminal's colours are no part of any row.
    text = re.sub(r"\0|\x1a$|\x1b\[[0-9;]{0,20}m", "", text)
    if re.search("[\x01-\x08\x0e-\x1a]", text):
        raise Refusal(f"That file is not text. {_SAVE_AS}")
    return text


def _unmarked_utf16(content: bytes) -> str | None:
    """Digits, spaces and line endings each have a zero byte in UTF-16."""
    evens, odds = (content[start::2].count(0) for start in (0, 1))
    if abs(evens - odds) <= content.count(b"\n") + 1:  # no more than stray padding would give
        return None
    return "utf-16-le" if odds > evens else "utf-16-be"


def _western(content: bytes) -> str:
    # A Mac's dash between two numbers would be Ð in Windows-1252.
    text = content.decode("mac-roman" if re.search(rb"\d\xd0\d", content) else "cp1252", "replace")
    # Cyrillic, Greek or Japanese read this way are runs of accented letters, which no Western word has.
    if "\ufffd" in text or re.search(r"[^\0-\x7f\xa0…–—‘’“”«»]{4}", text):
        raise Refusal(f"That file's encoding is not UTF-8, UTF-16 or Windows-1252. {_SAVE_AS}")
    return text
