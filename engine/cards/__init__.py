"""The five decks. This file imports nothing: `ask` is loaded while chatter is being dismissed."""
