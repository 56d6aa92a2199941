"""The order in which both clients list scores, and the sentences for a result."""

from collections.abc import Sequence
from typing import NamedTuple

from wildfour.game.result_sentences import describe_match_winners
from wildfour.language import all_of
from wildfour.language.local import _, ngettext, translate
from wildfour.protocol.messages import GameSnapshot, LastMatch, Room


class Standing(NamedTuple):
    """One player or one pair. `rank` is 1-based, or None if the table has not ranked them."""

    rank: int | None
    seats: Sequence[int]


def list_standings(game: GameSnapshot, ranks: Sequence[int] = ()) -> list[Standing]:
    """Return the standings, best first: by `ranks`, else by the result's, else by score."""
    ranks = ranks or (game.result.match_ranks if game.result else ())
    sides: Sequence[Sequence[int]] = game.teams or [(seat,) for seat in range(len(game.scores))]
    standings = [Standing(ranks[seats[0]] if ranks else None, seats) for seats in sides]
    sign = 1 if game.scoring == "lowest" else -1
    return sorted(standings, key=lambda item: item.rank or sign * game.scores[item.seats[0]])


def format_standings(game: GameSnapshot, names: Sequence[str], ranks: Sequence[int] = ()) -> str:
    """Return "1. Ann and Bo 84, 2. Cy and Di 0", without the ranks if they are unknown."""
    return ", ".join(
        f"{_format_rank(rank)}{translate(all_of([names[seat] for seat in seats]))} "
        f"{game.scores[seats[0]]}"
        for rank, seats in list_standings(game, ranks)
    )


def describe_round_places(game: GameSnapshot, names: Sequence[str]) -> str:
    """Return the ranks of a single round, with the points left in each hand."""
    assert game.result
    hand_points = game.result.hand_points
    places = ", ".join(
        _format_rank(rank)
        + translate(all_of([f"{names[seat]} {hand_points[seat]}" for seat in seats]))
        for rank, seats in list_standings(game)
    )
    return _("Places, with the points left in each hand: {places}.", places=places)


def describe_outcome(room: Room, game: GameSnapshot, own_seat: int | None) -> str:
    """Return who won the round that has just ended, or the match, with no full stop."""
    assert game.result
    result, names = game.result, [player.name for player in room.seats]
    if result.match_winner is None:
        return _describe_round_winners(
            result.winners or (result.winner,), names, own_seat, game.round
        )
    if game.scoring or len(result.match_winners) > 1:
        sentence = describe_match_winners(result.match_winners, names, own_seat)
        return translate(sentence).removesuffix(".")
    score = game.scores[result.match_winner]
    if result.match_winner == own_seat:
        return ngettext(
            "You win the match, with {count} point", "You win the match, with {count} points", score
        )
    return ngettext(
        "{name} wins the match, with {count} point",
        "{name} wins the match, with {count} points",
        score,
        name=names[result.match_winner],
    )


def describe_ended_match(last_match: LastMatch) -> str:
    names = [player.name for player in last_match.seats]
    scores = format_standings(last_match.game, names, last_match.ranks)
    return _("The match was ended early. Scores: {scores}.", scores=scores)


def _describe_round_winners(
    winners: Sequence[int], names: Sequence[str], own_seat: int | None, round_number: int
) -> str:
    match own_seat in winners, [names[seat] for seat in winners if seat != own_seat]:
        case True, [name]:
            return _("You and {name} win round {round}", name=name, round=round_number)
        case False, [name]:
            return _("{name} wins round {round}", name=name, round=round_number)
        case False, [name, partner]:
            return _(
                "{name} and {partner} win round {round}",
                name=name,
                partner=partner,
                round=round_number,
            )
    return _("You win round {round}", round=round_number)


def _format_rank(rank: int | None) -> str:
    return f"{rank}. " if rank else ""
