"""What the decks say. The Neapolitan deck speaks Italian (model-written)."""

from typing import NamedTuple

from engine.cards.decks import Deck
from engine.cards.pile import Pile


class Counted(NamedTuple):
    one: str
    many: str

    def of(self, count: int) -> str:
        return (self.one if count == 1 else self.many).format(count)


class Wording(NamedTuple):
    cards: Counted
    burnt: Counted
    left: Counted
    only: Counted
    face_down: Counted
    empty: str
    replaced: str
    shuffled: str
    discard: str
    no_discard: str
    page: str
    draw_button: str
    shuffle_button: str
    discard_button: str
    newer_button: str
    older_button: str


_ENGLISH = Wording(
    cards=Counted("1 card", "{} cards"),
    burnt=Counted("🔥 1 card burnt, face down", "🔥 {} cards burnt, face down"),
    left=Counted("1 card left", "{} cards left"),
    only=Counted("Only 1 card was left", "Only {} cards were left"),
    face_down=Counted("🔒 1 card face down", "🔒 {} cards face down"),
    empty="The deck is empty. Shuffle to draw again.",
    replaced="drawn with replacement",
    shuffled="🔀 Shuffled",
    discard="Discard: {}, newest first",
    no_discard="The discard is empty.",
    page="Page {} of {}",
    draw_button="🃏 Draw",
    shuffle_button="🔀 Shuffle",
    discard_button="🗂 Discard",
    newer_button="◀ Newer",
    older_button="▶ Older",
)
_ITALIAN = Wording(
    cards=Counted("1 carta", "{} carte"),
    burnt=Counted("🔥 1 carta bruciata, coperta", "🔥 {} carte bruciate, coperte"),
    left=Counted("Resta 1 carta", "Restano {} carte"),
    only=Counted("Restava solo 1 carta", "Restavano solo {} carte"),
    face_down=Counted("🔒 1 carta coperta", "🔒 {} carte coperte"),
    empty="Il mazzo è finito. Mescola per pescare ancora.",
    replaced="pesca con reinserimento",
    shuffled="🔀 Mazzo mescolato",
    discard="Scarti: {}, dalla più recente",
    no_discard="Non ci sono scarti.",
    page="Pagina {} di {}",
    draw_button="🃏 Pesca",
    shuffle_button="🔀 Mescola",
    discard_button="🗂 Scarti",
    newer_button="◀ Più recenti",
    older_button="▶ Meno recenti",
)

_TITLES = {
    "deck": "Playing cards",
    "tarot": "Tarot",
    "nap": "Carte napoletane",
    "hana": "Hanafuda",
    "uta": "Uta-garuta",
}
# Said whenever a deck is not as it started, since the choice outlasts the draw that made it.
_CHANGED = {"deck": "jokers in", "tarot": "majors only"}


def wording(deck: Deck) -> Wording:
    return _ITALIAN if deck.prefix == "nap" else _ENGLISH


def title(deck: Deck) -> str:
    return _TITLES[deck.prefix]


def status(deck: Deck, pile: Pile, *, ran_out: bool = False) -> str:
    """How many cards are left, and of which kind. A draw that ran out has shown that there are none."""
    fewest, most = (0, 0) if ran_out else pile.left_in_public(deck)
    left = wording(deck).left
    text = left.of(most) if fewest == most else left.many.format(f"{fewest}–{most}")
    return text if pile.extras == deck.starts_with_extras else f"{text} · {_CHANGED[deck.prefix]}"
