from tests.simulation.world import World


def kinds(broken):
    return {promise.partition(":")[0] for promise in broken}


def test_no_promise_is_broken_whatever_goes_wrong():
    world = World(seed=1)
    assert world.run(2_000) == []
    assert min(world.faults.values()) > 10 and world.store.conflicts > 50


def test_the_same_seed_gives_the_same_run():
    one, other = World(seed=2), World(seed=2)
    assert one.run(150) == other.run(150) == []
    assert [event.results for event in one.events] == [event.results for event in other.events]


def test_it_fails_without_the_version_check():
    broken = kinds(World(seed=1, check_versions=False).run(1_000))
    assert broken >= {
        "thrown twice",
        "followed up twice",
        "card dealt twice",
        "tracker differs from its replay",
    }


def test_it_fails_without_deduplication():
    broken = kinds(World(seed=1, deduplicate=False).run(500))
    assert broken >= {"thrown twice", "tracker differs from its replay"}
