"""A chat's decks as they travel in an export. Face-down cards go as counts, and are picked afresh on import."""

from pydantic import Field, NonNegativeInt

from engine.cards.ask import DECKS, DrawAsk
from engine.cards.decks import Deck, find_deck
from engine.cards.pile import Pile
from engine.dice import Dice
from engine.errors import Refusal
from engine.text import one_line
from handlers.chat.decks import LATEST, DeckRecord, LatestDeck, item_name, stored_piles
from handlers.chat.records import Record
from handlers.chat.reply import Model
from handlers.chat.turn import Turn


class SavedPile(Model):
    """A card is its place in the deck, from 0."""

    extras: bool  # whether the jokers, or tarot's suit cards, can come up
    face_up: list[int] = Field(default_factory=list)  # oldest first
    reversed: list[int] = Field(default_factory=list)
    face_down: NonNegativeInt = 0
    maybe_extras: NonNegativeInt = 0  # how many of those were laid down while the extras were in play


class SavedDecks(Model):
    piles: dict[str, SavedPile] = Field(default_factory=dict)  # by prefix
    latest: str = ""


def export(turn: Turn) -> SavedDecks:
    piles = {prefix: _save(pile) for prefix, pile in stored_piles(turn).items()}
    return SavedDecks(piles=piles, latest=turn.ledger.load_or(turn.key(LATEST), LatestDeck()).deck)


def restore(saved: SavedDecks, dice: Dice) -> dict[str, Record]:
    """The records to store, by item name."""
    for prefix in [*saved.piles, *([saved.latest] if saved.latest else [])]:
        if prefix not in DECKS:
            raise Refusal(f"The file has a deck that I don't know: “{one_line(prefix, 20)}”.")
    records: dict[str, Record] = {
        item_name(prefix): DeckRecord(pile=_restore(find_deck(prefix), pile, dice))
        for prefix, pile in saved.piles.items()
    }
    if saved.latest:
        records[LATEST] = LatestDeck(deck=saved.latest)
    return records


def _save(pile: Pile) -> SavedPile:
    face_up = [card for card in pile.discard()[::-1] if card]
    return SavedPile(
        extras=pile.extras,
        face_up=[card.place for card in face_up],
        reversed=[card.place for card in face_up if card.reversed],
        face_down=len(pile.hidden),
        maybe_extras=len(pile.maybe_extras),
    )


def _restore(deck: Deck, saved: SavedPile, dice: Dice) -> Pile:
    def require(holds: bool, fault: str) -> None:
        if not holds:
            raise Refusal(f"The file's “{deck.prefix}” cards are damaged: {fault}.")

    face_up = set(saved.face_up)
    require(face_up <= set(range(len(deck.cards))), "there is a card that the deck does not have")
    require(len(face_up) == len(saved.face_up), "a card is in the discard twice")
    require(set(saved.reversed) <= (face_up if deck.reversible else set()), "a card cannot be reversed")
    require(bool(deck.extras) or not (saved.extras or saved.maybe_extras), "the deck has no extra cards")
    require(saved.maybe_extras <= saved.face_down, "the face-down cards do not add up")

    pile = Pile(gone=list(saved.face_up), reversed=list(dict.fromkeys(saved.reversed)))
    # Those that cannot be extras go first, so that the others cannot use up the cards that they need.
    for extras, count in ((False, saved.face_down - saved.maybe_extras), (True, saved.maybe_extras)):
        burnt = pile.take(deck, DrawAsk(deck.prefix, count, "burn", extras), dice)
        require(len(burnt) == count, "more cards are gone than the deck has")
    pile.extras = saved.extras
    return pile
