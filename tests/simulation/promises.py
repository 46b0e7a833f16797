"""What must hold after any run, judged by what the players saw."""

import re
from collections import Counter, defaultdict

_CARD = re.compile(r"\b(?:10|[2-9AJQK])[♠♥♦♣]")
_TOAST_FOR_A_TAP = re.compile("Already followed up|Only the player|double tap")


def broken_promises(events, committed, final_trackers):
    """`committed` is the events in the order that their replies were stored."""
    yield from _no_roll_lost_or_thrown_twice(events)
    yield from _no_follow_up_twice(events)
    by_chat = defaultdict(list)
    for event in committed:
        by_chat[event.chat].append(event)
    for chat, history in by_chat.items():
        yield from _no_card_twice(history)
        yield from _trackers_equal_their_replay(
            history, lambda player, chat=chat: final_trackers(chat, player)
        )


def _no_roll_lost_or_thrown_twice(events):
    for event in events:
        refused = event.target and any(_TOAST_FOR_A_TAP.search(text) for text in event.refusals)
        if not event.results and not refused:
            yield f"lost: {event}"
        if len(set(event.results)) > 1:
            yield f"thrown twice: {event}"


def _no_follow_up_twice(events):
    # Push and Willpower are links of one chain, so a result has one follow-up of any kind.
    followed = Counter(event.target.reply_id for event in events if event.follows_up and event.results)
    yield from (f"followed up twice: {reply_id}" for reply_id, times in followed.items() if times > 1)


def _no_card_twice(history):
    dealt = set()
    for event in history:
        if "Shuffled" in event.result:
            dealt.clear()
        cards = _CARD.findall(event.result)
        if dealt.intersection(cards):
            yield f"card dealt twice: {event}"
        dealt.update(cards)
        if (left := re.search(r"(\d+) cards? left", event.result)) and int(left[1]) != 52 - len(dealt):
            yield f"card lost: {event}"


def _trackers_equal_their_replay(history, final_trackers):
    hunger, stress, gold = Counter(), Counter(), Counter()
    for event in history:
        player = event.player
        if event.text == "/hunger 1":
            hunger[player] = 1
        elif event.text == "/stress 0":
            stress[player] = 0
        elif event.text == "/track gold +1":
            gold[player] += 1
        elif "Rouse failed" in event.result and 1 <= hunger[player] <= 4:
            hunger[player] += 1
        elif "alien:" in event.result and "Push" in event.result:
            stress[player] = min(stress[player] + 1, 20)
        for name, values in (("Hunger", hunger), ("Stress \\(Alien\\)", stress), ("gold", gold)):
            if (moved := re.search(rf"{name} \d+ → (\d+)", event.result)) and int(moved[1]) != values[player]:
                yield f"tracker differs from its replay: {event}"
    for player in sorted({event.player for event in history}):
        wanted = (hunger[player], stress[player], gold[player])
        if (found := final_trackers(player)) != wanted:
            yield f"tracker differs from its replay: {player} ends with {found}, not {wanted}"
