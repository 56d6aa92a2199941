"""The sentences that announce who has won a round or a match."""

from collections.abc import Sequence

from wildfour.game.events import RoundWon
from wildfour.language import _, all_of, joined, ngettext


def describe_round_won(event: RoundWon, names: Sequence[str], you: int | None = None) -> str:
    seats = [event.seat] if event.partner is None else [event.seat, event.partner]
    other_names = [names[seat] for seat in seats if seat != you]
    if event.scoring == "winner":
        return _describe_points_won(other_names, event.points, includes_viewer=you in seats)
    sentence = _describe_round_winners(other_names, includes_viewer=you in seats)
    if event.scoring != "lowest":
        return sentence
    return joined(" ", (sentence, _("Everyone else adds the points left in their hands.")))


def describe_match_winners(
    winners: Sequence[int], names: Sequence[str], you: int | None = None
) -> str:
    """Return the sentence for `Match.winners`, which must not be empty."""
    match you in winners, [names[seat] for seat in winners if seat != you]:
        case True, [name]:
            return _("You and {name} win the match.", name=name)
        case False, [name]:
            return _("{name} wins the match.", name=name)
        case False, [name, partner]:
            return _("{name} and {partner} win the match.", name=name, partner=partner)
        case True, []:
            return _("You win the match.")
        case True, other_names:
            return _("You share the win with {names}.", names=all_of(other_names))
    return _("{names} share the win.", names=all_of([names[seat] for seat in winners]))


def _describe_round_winners(other_names: list[str], *, includes_viewer: bool) -> str:
    match includes_viewer, other_names:
        case True, [name]:
            return _("You and {name} win the round.", name=name)
        case False, [name]:
            return _("{name} wins the round.", name=name)
        case False, [name, partner]:
            return _("{name} and {partner} win the round.", name=name, partner=partner)
    return _("You win the round.")


def _describe_points_won(other_names: list[str], points: int, *, includes_viewer: bool) -> str:
    match includes_viewer, other_names:
        case True, [name]:
            return ngettext(
                "You and {name} win the round and {count} point.",
                "You and {name} win the round and {count} points.",
                points,
                name=name,
            )
        case False, [name]:
            return ngettext(
                "{name} wins the round and {count} point.",
                "{name} wins the round and {count} points.",
                points,
                name=name,
            )
        case False, [name, partner]:
            return ngettext(
                "{name} and {partner} win the round and {count} point.",
                "{name} and {partner} win the round and {count} points.",
                points,
                name=name,
                partner=partner,
            )
    return ngettext(
        "You win the round and {count} point.", "You win the round and {count} points.", points
    )
