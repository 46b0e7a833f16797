"""What the words of a chat's own rows mean: the names of other tables, and dice."""

import re
import unicodedata
from collections.abc import Container, Iterator
from typing import NamedTuple

NAME_CHARACTERS = 60

_IGNORED_IN_NAMES = re.compile(r"[\s_\-‐‑‒–—−\u200b-\u200f\u2060\ufeff\ufe0f]")
_LINK = re.compile(r"\broll again on:? (?=\S)", re.IGNORECASE)
_QUOTES = "\"'“”‘’«»„*_[]`"
_CLAUSE_END = re.compile(r"[,;:!?()]|\.(?!\w)| [-–—] |$")
# What may follow a table's name without being more of it.
_AFTER_NAME = re.compile(
    rf"[{re.escape(_QUOTES)}]*(?:$|[,;:!?.)]| [-–—(+]"
    r"| (?:table|and|then|or|but|if|for|with|at|to|instead)\b)",
    re.IGNORECASE,
)
_TERM = r"(?:[1-9]\d{0,8})?d(?:[1-9]\d{0,8}|%)(?:k[hl]?[1-9]\d{0,2})?"
_DICE = re.compile(
    r"(?P<not_dice>\S{1,9}://\S+|\b(?:room|area|hex|square|cell|level|sector|vitamin|route) d\d+)"
    rf"|(?<![\w#@])(?<!\d[.,]){_TERM}"
    rf"(?:(?: ?\+ ?|[-−])(?:{_TERM}|\d{{1,9}})| ?[x×*] ?\d{{1,6}}(?:,000)?){{0,9}}"
    r"(?=(?:[gscep]p|hp|xp|ft)?(?!\w))",
    re.IGNORECASE,
)


def name_key(name: str) -> str:
    """The same for names that differ only in case, spaces and hyphens."""
    return _IGNORED_IN_NAMES.sub("", unicodedata.normalize("NFKC", name).casefold().replace("’", "'"))


class Mention(NamedTuple):
    """A "roll again on NAME" in a row."""

    start: int
    end: int
    name: str
    found: bool


def mentions(text: str, names: Container[str], most: int) -> list[Mention]:
    """The first few links in a row. `names` are the `name_key`s of the tables that exist."""
    found: list[Mention] = []
    while len(found) < most and (link := _LINK.search(text, found[-1].end if found else 0)):
        rest = text[link.end() : link.end() + 2 * NAME_CHARACTERS]
        name, length = next(_known_names(rest, names), ("", 0))
        is_known = bool(name)
        if not is_known:
            clause = _CLAUSE_END.search(rest, 1)
            length = clause.start() if clause else len(rest)
            name = rest[:length].strip(_QUOTES + " ")
        found.append(Mention(link.start(), link.end() + length, name, is_known))
    return found


def _known_names(rest: str, names: Container[str]) -> Iterator[tuple[str, int]]:
    """Each table that `rest` may start by naming, longest first, and how much of `rest` that takes."""
    ends = [each.start() for each in re.finditer(r"(?<=\S)(?!\w)", rest)]
    for end in reversed(ends):
        # In "Strange Road tonight", the capitals show where the name ends.
        capitals_end = (
            not rest[:end].islower() and rest[end : end + 1] == " " and rest[end + 1 : end + 2].islower()
        )
        if capitals_end or _AFTER_NAME.match(rest, end):
            for written in (rest[:end], re.sub("^the ", "", rest[:end], flags=re.IGNORECASE)):
                for name in (written, written.strip(_QUOTES)):
                    if name_key(name) in names:
                        yield name, end


def dice_in(text: str, links: list[Mention]) -> Iterator[re.Match[str]]:
    """The dice to roll in place: not those in a table's name, a web address or "room D4"."""
    for found in _DICE.finditer(text):
        if not found["not_dice"] and not any(link.start <= found.start() < link.end for link in links):
            yield found
