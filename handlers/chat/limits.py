"""Limits on what a chat keeps, each with its reason. Those on rolls and tables are in engine/limits.py."""

# A name shares the first line of a reply with the label.
NAME_CHARACTERS = 40

# A character's saved rolls are one item, and one screen of buttons.
SAVED_ROLLS = 100
SAVED_ROLL_BYTES = 3_000

# These live in the player's record, which every roll rewrites.
CHARACTERS = 20
COUNTERS = 20

# These live in the chat's record, which every message reads.
TOPIC_GAMES = 100

# Each of these is shown whole in one message.
CLOCKS = 20
CLOCK_SEGMENTS = 24
COMBATANTS = 50
PARTY = 200

# DynamoDB holds 400 KB in an item. SQLite is held to the same, so that a chat can move between them.
RECORD_BYTES = 390_000

HISTORY_SHOWN = 15
# An export is built in memory, within one Lambda invocation.
EXPORTED_ROLLS = 20_000
# Telegram lets a bot download no more.
IMPORT_BYTES = 20 * 1024 * 1024

# A second tap this soon is a slip of the thumb.
SLIP_SECONDS = 2
