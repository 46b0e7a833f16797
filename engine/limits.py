"""Every limit on what a player may ask for, each with its reason."""

# Parsing and throwing stay instant, whatever is typed.
NOTATION_CHARACTERS = 1_000
DICE = 1_000
SIDES = 1_000_000
BRACKET_DEPTH = 20
# Rerolls and explosions multiply the dice: this bounds the throws that a message is expected to take.
THROWS = 100_000
EXPLOSIONS = 99  # after the first throw, so a chain is 100 long at most

# One reply holds every result.
RESULTS = 100
LABEL_CHARACTERS = 200
DICE_SHOWN = 60

# Totals stay exact in any JSON reader (below 2^53).
NUMBER = 10**9
TOTAL = 10**15

# No game's pool comes near this, and every die of it can be shown.
POOL = 100

# One table fits one stored item (400 KB on DynamoDB), and a chat's tables fit one export.
TABLES = 100
TABLE_ROWS = 1_000
TABLE_BYTES = 100 * 1024
# Two tables may point at each other.
TABLE_LINKS = 4
