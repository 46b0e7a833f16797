"""The examples that /help shows for plain dice, cards and tables. A test rolls every one."""

FIRST_ROLLS = {
    "1d20+5": "a d20, plus 5",
    "4d6kh3": "the best three of four",
    "tor:3@14": "The One Ring",
    "yz:5": "Year Zero, with Push",
}

DICE = {
    "2d6+1d8-1": "sums, with + - * / and brackets",
    "1d20+5 stealth": "words after a space are a label",
    "1d20+5@15": "against a target",
    "d20+5 adv": "advantage; also dis",
    "2d6+3 crit": "double the dice",
    "4d6kh3": "keep highest; also kl, dh, dl",
    "4d6kc2": "choose which to keep",
    "3d6!": "explode; also !>=5, !!, !o, !p",
    "1d10r2": "reroll 2 and under; ro2 only once",
    "4d6min2": "clamp each die; also max",
    "5d10>=8f1": "count 8+, and each 1 cancels one",
    "6x4d6kh3": "repeat",
    "1d20+7; 1d12+4": "several rolls",
    "d%": "percentile",
    "d66": "two d6 as digits",
    "d10x": "d10 × d10",
    "4dF+2": "Fate dice",
    "8k3": "roll and keep",
    "2db": "Blood Bowl block dice",
    "d6³+2@12": "Planet Mercenary",
}

CARDS = {
    "deck:3": "playing cards; add jokers or replace",
    "tarot:3": "tarot; add majors or upright",
    "nap:3": "the Neapolitan deck",
    "hana:8": "hanafuda",
    "uta:1": "a poem of the Hyakunin Isshu",
    "deck:discard": "what is gone",
    "deck:burn 2": "discard unseen",
    "deck:shuffle": "put everything back",
    "oracle:likely": "a yes-or-no question",
    "oracle:action+theme": "Ironsworn oracles; /oracles lists them",
}
