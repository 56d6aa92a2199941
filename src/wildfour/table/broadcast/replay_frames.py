"""Converts a finished round's record to the frames and the review of its replay."""

from wildfour.game.event_decoding import decode_segment
from wildfour.game.match import Match
from wildfour.protocol.responses import ReplayFrame, ReplayMistake, ReplayReview, RoundReplay
from wildfour.protocol.settings import TableSettings
from wildfour.table.broadcast.narration import narrate_event
from wildfour.table.broadcast.rule_summary import list_differences
from wildfour.table.broadcast.serializers import get_seat_names, serialize_game


def build_replay(record: str) -> RoundReplay:
    frames = []
    for frame_index, match in enumerate(Match.replay(record)):
        game, names = match.round, get_seat_names(match)
        hands = tuple(game.hand(seat) for seat in range(game.players))
        events = tuple(narrate_event(event, names) for event in decode_segment(game.latest_segment))
        frames.append(ReplayFrame(serialize_game(match, frame_index, ()), hands, events))
    settings = TableSettings(match.rules.names, match.target)
    return RoundReplay(names, settings, tuple(frames), list_differences(match.rules))


def build_review(record: str) -> ReplayReview:
    # Imported lazily, because the import loads the networks.
    from wildfour.review import review_round
    from wildfour.review.sentences import format_mistake

    match = Match.from_record(record)
    review, names = review_round(match), get_seat_names(match)
    chances = tuple(tuple(round(chance, 3) for chance in row) for row in review.chances)
    mistakes = tuple(
        ReplayMistake(
            step=mistake.action_index,
            seat=mistake.seat,
            played=mistake.played_action,
            better=mistake.better_action,
            cost=mistake.cost,
            margin=mistake.margin,
            text=format_mistake(mistake, names),
        )
        for mistake in review.mistakes
    )
    return ReplayReview(chances, mistakes)
