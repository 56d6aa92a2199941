"""The referee's entry point."""

from msgspec.structs import replace

from wildfour.game.rules import OFFICIAL_RULES, Rules
from wildfour.referee.disputes import (
    BluffDispute,
    CatchDispute,
    Dispute,
    ImpossiblePositionError,
    PenaltyDispute,
    PlayDispute,
    Ruling,
)
from wildfour.referee.penalty_rulings import judge_bluff, judge_catch, judge_penalty
from wildfour.referee.play_rulings import judge_play


def judge_dispute(rules: Rules, dispute: Dispute) -> Ruling:
    """Return the kernel's ruling under `rules`, or raise ImpossiblePositionError."""
    ruling = _dispatch_dispute(rules, dispute)
    try:
        official_ruling = _dispatch_dispute(OFFICIAL_RULES, dispute)
    except ImpossiblePositionError:
        return replace(ruling, is_house_rule=True)
    return replace(ruling, is_house_rule=_get_substance(ruling) != _get_substance(official_ruling))


def _dispatch_dispute(rules: Rules, dispute: Dispute) -> Ruling:
    match dispute:
        case PlayDispute():
            return judge_play(rules, dispute)
        case BluffDispute():
            return judge_bluff(rules, dispute)
        case PenaltyDispute():
            return judge_penalty(rules, dispute)
        case CatchDispute():
            return judge_catch(rules)


def _get_substance(ruling: Ruling) -> tuple[str, list[int]]:
    """Return the verdict and the card counts, without their wording."""
    return ruling.verdict, [outcome.count for outcome in ruling.outcomes]
