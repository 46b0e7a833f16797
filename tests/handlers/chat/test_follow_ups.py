DAY = 86_400
NOW = 4_000_000_000


def values(reply):
    return [result["value"] for result in reply["results"]]


def test_a_spent_button_repeats_its_result(table):
    table.say("yz:2 climb", faces=[2, 3])
    pushed = table.tap("push", faces=[6, 6])
    assert pushed["results"][0]["label"] == "climb"
    assert "2 sixes" in table.tap("push")["error"]


def test_a_roll_cannot_fork(table):
    table.say("v5:3h1@3", faces=[2, 3, 4])
    table.say("/surge 1", faces=[7, 7])
    assert values(table.say("/willpower", faces=[6, 6])) == [3]
    assert table.tap("surge")["error"] and table.tap("willpower")["error"]


def test_each_of_several_results_has_its_own_follow_up(table):
    assert table.say("2x yz:1", faces=[2, 3])["actions"] == ["push.1", "push.2", "again"]
    assert table.say("/push")["actions"] == ["push.1", "push.2"]
    assert values(table.tap("push.2", faces=[6])) == [1]
    assert table.say("/push #2")["error"]
    assert values(table.say("/push", faces=[4])) == [0]
    assert table.say("/push")["error"]


def test_the_only_push_among_several_results_keeps_its_plain_action(table):
    assert table.say("d6; yz:1", faces=[2, 3])["actions"] == ["push", "again"]
    assert values(table.tap("push", faces=[6])) == [1]


def test_a_year_zero_roll_can_be_pushed_after_its_panic(table):
    table.say("yz:1b1x", faces=[2, 1])
    assert values(table.tap("panic", faces=[4])) == [5]
    pushed = table.tap("push", faces=[6, 6])
    assert (values(pushed), pushed["actions"]) == ([2], ["again"])
    assert "already" in table.say("/push")["error"]


def test_the_button_that_starts_hunger_works_once(table):
    table.say("v5:rouse", faces=[1])
    table.tap("hunger-1")
    table.say("v5:rouse", faces=[1])
    assert "used already" in table.tap("hunger-1")["error"]


def test_a_starforged_miss_pays_starforgeds_price(table):
    table.say("starforged:", faces=[1, 5, 5])
    assert "new enemy" in table.tap("pay-the-price", faces=[50])["text"]


def test_a_questions_answer_acts_on_the_roll_it_asked_about(table):
    table.say("v5:1; v5:2", faces=[6, 2, 3])
    table.tap("surge.2")
    table.say("d6")
    assert table.tap("surge-2.2", user="bo")["error"]
    assert values(table.tap("surge-2.2", faces=[7, 8, 9])) == [2]


def test_a_follow_up_acts_for_the_character_who_rolled(table):
    table.say("/as Ripley")
    table.say("alien:1", faces=[2])
    table.say("/as me")
    assert "Ripley (ann)" in table.tap("push", faces=[3, 4])["text"]
    assert "Ripley (ann) · 😰 Stress (Alien) 1" in table.say("/party")["text"]


def test_again_after_a_follow_up_is_a_fresh_roll(table):
    table.say("yz:2", faces=[1, 3])
    table.tap("push", faces=[6])
    assert table.tap("again", user="bo", faces=[2, 2])["actions"] == ["push", "again"]


def test_buttons_last_thirty_days(table):
    table.say("yz:1", faces=[2], at=NOW)
    assert "expired" in table.tap("push", at=NOW + 30 * DAY + 1)["error"]
    assert values(table.tap("push", faces=[6], at=NOW + 29 * DAY)) == [1]


def test_choosing_dice_one_tap_at_a_time(table):
    assert values(table.say("5d10kh1kc2+1", faces=[9, 2, 7, 4, 10])) == [None]
    assert table.tap("keep-2", user="bo")["error"]
    assert values(table.tap("keep-2")) == [None]
    assert table.tap("keep-2")["error"] and table.say("/keep 5")["error"] and table.say("/keep 1 3")["error"]
    assert values(table.tap("keep-4")) == [17]
    assert "17" in table.tap("keep-1")["error"]


def test_choosing_reads_the_same_dice_again(table):
    table.say("d20+3d6!kc2; d4 adv", faces=[3, 11, 6, 2, 1, 5, 4])
    assert values(table.say("/keep", faces=[])) == [11 + 8 + 5]


def test_a_follow_up_that_the_roll_lacks(table):
    table.say("2d6")
    assert table.say("/push")["error"] and table.say("/keep 1")["error"]
    table.say("yz:1", faces=[2])
    assert table.say("/luck")["error"] and table.say("/push hard")["error"] and table.say("/keep")["error"]
    assert values(table.say("/push", faces=[6])) == [1]


def test_many_results_are_shortened_but_all_there(table):
    table.say("/hunger 1")
    text = table.say("100x v5:rouse", faces=[1] * 100)["text"]
    assert "100. " in text and "Hunger 1 → 5" in text
    assert "Sum 2000" in table.say("100x 10d6", faces=[2] * 1000)["text"]
