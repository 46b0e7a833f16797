"""What is in each deck. Stored piles and exports know a card by its place here, so the order is fixed."""

from functools import cache
from typing import NamedTuple


class Card(NamedTuple):
    name: str  # unique in its deck
    suit: str = ""  # empty for jokers, trumps and poems
    rank: int = 0  # the ace is 1. For a trump or a poem, its number
    kind: str = ""  # what a draw counts it as


class Deck(NamedTuple):
    prefix: str
    cards: tuple[Card, ...]
    extras: range = range(0)  # the places of the cards that a chat can leave out
    starts_with_extras: bool = False
    reversible: bool = False


SUIT_SIGNS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
RANK_SIGNS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")

_ACE_TO_TEN = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
_NEAPOLITAN_RANKS = ("Asso", "Due", "Tre", "Quattro", "Cinque", "Sei", "Sette", "Fante", "Cavallo", "Re")
_TRUMPS = (
    "The Fool",
    "The Magician",
    "The High Priestess",
    "The Empress",
    "The Emperor",
    "The Hierophant",
    "The Lovers",
    "The Chariot",
    "Strength",
    "The Hermit",
    "Wheel of Fortune",
    "Justice",
    "The Hanged Man",
    "Death",
    "Temperance",
    "The Devil",
    "The Tower",
    "The Star",
    "The Moon",
    "The Sun",
    "Judgement",
    "The World",
)

# Each month's flower and its cards. Plain chaff makes up the four.
_HANAFUDA = {
    "January Pine": {"Crane": "bright", "Red Poem": "ribbon"},
    "February Plum": {"Bush Warbler": "animal", "Red Poem": "ribbon"},
    "March Cherry": {"Curtain": "bright", "Red Poem": "ribbon"},
    "April Wisteria": {"Cuckoo": "animal", "Red": "ribbon"},
    "May Iris": {"Bridge": "animal", "Red": "ribbon"},
    "June Peony": {"Butterflies": "animal", "Blue": "ribbon"},
    "July Bush Clover": {"Boar": "animal", "Red": "ribbon"},
    "August Pampas Grass": {"Moon": "bright", "Geese": "animal"},
    "September Chrysanthemum": {"Sake Cup": "animal", "Blue": "ribbon"},
    "October Maple": {"Deer": "animal", "Blue": "ribbon"},
    "November Willow": {"Rain Man": "bright", "Swallow": "animal", "Red": "ribbon", "Lightning": "chaff"},
    "December Paulownia": {"Phoenix": "bright"},
}

_MONKS = {8, 10, 12, 21, 47, 66, 69, 70, 82, 85, 86, 87, 95}
_LADIES = {2, 9, 19, 38, 53, 54, 56, 57, 58, 59, 60, 61, 62, 65, 67, 72, 80, 88, 89, 90, 92}


@cache
def find_deck(prefix: str) -> Deck:
    """`prefix` is one of ask.DECKS."""
    makers = {"deck": _playing, "tarot": _tarot, "nap": _neapolitan, "hana": _hanafuda, "uta": _uta}
    return makers[prefix]()


def _suited(suits: tuple[str, ...], ranks: tuple[str, ...], of: str = "of") -> tuple[Card, ...]:
    return tuple(
        Card(f"{name} {of} {suit}", suit, rank) for suit in suits for rank, name in enumerate(ranks, 1)
    )


def _playing() -> Deck:
    cards = _suited(tuple(SUIT_SIGNS), (*_ACE_TO_TEN, "Jack", "Queen", "King"))
    return Deck("deck", (*cards, Card("Red Joker", rank=1), Card("Black Joker", rank=2)), range(52, 54))


def _tarot() -> Deck:
    trumps = (Card(name, rank=number) for number, name in enumerate(_TRUMPS))
    ranks = (*_ACE_TO_TEN, "Page", "Knight", "Queen", "King")
    cards = (*trumps, *_suited(("Wands", "Cups", "Swords", "Pentacles"), ranks))
    return Deck("tarot", cards, range(22, 78), starts_with_extras=True, reversible=True)


def _neapolitan() -> Deck:
    return Deck("nap", _suited(("denari", "coppe", "spade", "bastoni"), _NEAPOLITAN_RANKS, "di"))


def _hanafuda() -> Deck:
    cards = []
    for month, faces in _HANAFUDA.items():
        plain = {f"Plain {number}": "chaff" for number in range(1, 5 - len(faces))}
        cards += [
            Card(f"{month}: {face} ({kind})", month, kind=kind) for face, kind in (faces | plain).items()
        ]
    return Deck("hana", tuple(cards))


def _uta() -> Deck:
    from engine.cards.poems import POEMS

    def kind(number: int) -> str:
        return "monk" if number in _MONKS else "lady" if number in _LADIES else "courtier"

    cards = (
        Card(f"No. {each.number} {each.poet}", rank=each.number, kind=kind(each.number)) for each in POEMS
    )
    return Deck("uta", tuple(cards))
