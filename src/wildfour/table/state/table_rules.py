"""Converts a table's settings to the engine's rules, and validates them."""

from functools import lru_cache

from msgspec.structs import replace

from wildfour.game.errors import RulesError
from wildfour.game.ranking import list_team_seats
from wildfour.game.rules import Rules
from wildfour.game.state_builder import create_empty_state
from wildfour.protocol.messages import Teams
from wildfour.protocol.settings import TableSettings
from wildfour.table.errors import RequestError


@lru_cache(maxsize=256)
def get_rules(settings: TableSettings) -> Rules:
    """Raise RequestError if `settings.rules` is invalid."""
    try:
        return Rules.from_names(settings.rules)
    except ValueError as error:
        raise _create_settings_error(error) from None


def normalize_settings(settings: TableSettings) -> TableSettings:
    """Return `settings` with canonical `rules`. Raise RequestError if no seat count allows them."""
    rules = get_rules(settings)
    try:
        rules.validate_table(None, settings.target)
    except RulesError as error:
        raise _create_settings_error(error) from None
    return replace(settings, rules=rules.names)


def convert_target(old: TableSettings, new: TableSettings) -> TableSettings:
    """Return `new`, with its default target if `scoring` changed the unit of an unchanged one."""
    default_target = get_rules(new).default_target
    if new.target and new.target == old.target and default_target != get_rules(old).default_target:
        return replace(new, target=default_target)
    return new


@lru_cache(maxsize=256)
def list_teams(rules: Rules, player_count: int) -> Teams:
    """Return each pair of partners, ordered by first seat. Without `partners` there is none."""
    if not rules.partners:
        return ()
    state = create_empty_state(player_count, rules, None)
    return tuple(sorted({list_team_seats(state, seat) for seat in range(player_count)}))


def _create_settings_error(error: ValueError) -> RequestError:
    message = error.message if isinstance(error, RulesError) else error.args[0]
    return RequestError("bad_settings", message)
