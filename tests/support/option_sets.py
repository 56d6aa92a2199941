"""Random sets of rule options, for seeded property tests."""

import random
from contextlib import suppress

from wildfour import Rules
from wildfour.game.errors import RulesError
from wildfour.game.rules import OPTIONS

# Every player count, with extra weight on small tables and on those that allow `partners`.
PLAYER_COUNTS = (2, 2, 2, 3, 3, 4, 4, 4, 4, 5, 6, 6, 7, 8, 9, 10)


def draw_rules(rng, players=None):
    """Return rules with each option drawn uniformly, which are valid for `players` if given."""
    while True:
        try:
            rules = Rules(**{name: rng.choice(option.values) for name, option in OPTIONS.items()})
            rules.validate_table(players)
        except RulesError:
            continue
        return rules


def list_rule_sets(random_count):
    """Return the 96 sets of `Rules.every()`, then `random_count` sets that use all the options."""
    rng = random.Random(0)
    return [*Rules.every(), *(draw_rules(rng) for _ in range(random_count))]


def list_player_counts(rules):
    """Return every player count that is valid for `rules`."""
    player_counts = []
    for players in range(2, 11):
        with suppress(RulesError):
            rules.validate_table(players)
            player_counts.append(players)
    return player_counts


def draw_table(rng):
    """Return a player count, and rules that are valid for it."""
    players = rng.choice(PLAYER_COUNTS)
    return players, draw_rules(rng, players)
