"""Finds the games: every module beside this one lists its own in GAMES."""

import pkgutil
from functools import cache
from importlib import import_module

import engine.games
from engine.games.kit.game import AnyGame


@cache
def all_games() -> tuple[AnyGame, ...]:
    names = {module.name for module in pkgutil.iter_modules(engine.games.__path__)} - {"kit", "registry"}
    games = [game for name in names for game in import_module(f"engine.games.{name}").GAMES]
    return tuple(sorted(games, key=lambda game: game.name.removeprefix("The ")))


@cache
def _by_prefix() -> dict[str, AnyGame]:
    return {game.prefix: game for game in all_games()}


def find_game(prefix: str) -> AnyGame | None:
    return _by_prefix().get(prefix)
