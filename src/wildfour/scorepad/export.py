"""A pad's rounds as a CSV file. docs/pad-protocol.md describes the columns."""

from collections.abc import Iterator

from wildfour.groups.export import encode_csv
from wildfour.protocol.pads import PadUpdate

_COLUMNS = (
    "round", "player", "dealer", "went_out", "cards", "hand_points", "change", "total", "counted",
)  # fmt: skip


def export_csv(update: PadUpdate) -> bytes:
    """Return a row for each player of each round in `update`."""
    return encode_csv(_COLUMNS, _generate_rows(update))


def _generate_rows(update: PadUpdate) -> Iterator[tuple[object, ...]]:
    names = {player.id: player.name for player in update.players}
    for pad_round in update.rounds:
        hands = {hand.player: hand for hand in pad_round.hands}
        for score in pad_round.scores:
            hand, is_winner = hands.get(score.player), score.player == pad_round.winner
            yield (
                *(pad_round.number, names[score.player]),
                *(int(score.player == pad_round.dealer), int(is_winner)),
                *((" ".join(hand.cards), hand.points) if hand else ("", 0 if is_winner else None)),
                *(score.change, score.total, int(pad_round.counted)),
            )
