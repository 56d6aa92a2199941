"""Validation of a record, by applying each of its lines to a match."""

import io
import re
from collections.abc import Callable, Iterator

from wildfour.game import records
from wildfour.game.cards import Card
from wildfour.game.errors import RecordError
from wildfour.game.records import (
    MAX_RECORD_BYTES,
    SIZE_LIMIT_MESSAGE,
    ActionLine,
    DealLine,
    HeaderLine,
    ResultLine,
    parse_cards,
)
from wildfour.game.round import Round
from wildfour.game.round_sequence import RoundSequence
from wildfour.game.seeds import force_draws, hash_secret
from wildfour.game.validation import validate_int
from wildfour.kernel.cards import DECK_SIZE

MAX_ROUNDS = 10_000

_SECRET_PATTERN = re.compile(r"\s*[0-9a-fA-F]{64}\s*")


def replay_record[M: RoundSequence](
    text: str, create_match: Callable[[HeaderLine], M]
) -> Iterator[M]:
    """Yield the match that `create_match` returns, after each deal and each action in `text`."""
    if len(text) > MAX_RECORD_BYTES:
        raise RecordError(text.count("\n", 0, MAX_RECORD_BYTES) + 1, SIZE_LIMIT_MESSAGE)
    match = None
    last_line_number = 1
    line_texts = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    for line_number, line_text in enumerate(line_texts, start=1):
        if not line_text.strip():
            continue
        last_line_number = line_number
        try:
            line = records.parse_line(line_text)
            if isinstance(line, HeaderLine):
                if match is not None:
                    raise ValueError("A record holds one match, and this line starts another.")
                match = create_match(line)
            elif match is None:
                raise ValueError('A record starts with a header: {"format":"wildfour", ...}.')
            else:
                _apply_line(match, line)
        except (ValueError, TypeError) as error:
            raise RecordError(line_number, str(error)) from None
        if isinstance(line, DealLine | ActionLine):
            yield match
    if match is None or not match.rounds:
        raise RecordError(last_line_number, "The record ends before any cards are dealt.")


def _apply_line(match: RoundSequence, line: DealLine | ActionLine | ResultLine) -> None:
    if isinstance(line, DealLine):
        _apply_deal(match, line)
    elif not match.rounds:
        raise ValueError("No cards have been dealt yet.")
    elif isinstance(line, ActionLine):
        _apply_action(match.round, line)
    else:
        _check_result(match.round, line)


def _apply_deal(match: RoundSequence, line: DealLine) -> None:
    validate_int("round", line.round, 1, MAX_ROUNDS)
    if match.rounds:
        round_number, dealer = match.get_next_deal()
        if (line.round, line.dealer) != (round_number, dealer):
            raise ValueError(f"Round {round_number} comes next, and seat {dealer} deals it.")
    if line.secret is not None and not _SECRET_PATTERN.fullmatch(line.secret):
        raise ValueError("A secret is 64 hexadecimal digits.")
    secret = None if line.secret is None else bytes.fromhex(line.secret)
    if line.hash is not None and (not secret or line.hash.strip().lower() != hash_secret(secret)):
        raise ValueError("The secret does not match the hash that was shown before the deal.")
    recorded_card_lists = _parse_deal_cards(line)
    forced_cards = [card for cards in recorded_card_lists for card in cards][:DECK_SIZE]
    game = match.deal_round(line.round, line.dealer, secret, forced_cards)
    actual_line = records.create_deal_line(game.latest_segment, line.round)
    if recorded_card_lists != _parse_deal_cards(actual_line):
        raise ValueError(
            f"This is not a deal of {match.rules.hand_size} cards to each of {match.players} seats "
            "from one deck, with a card turned up."
        )
    if secret is None:
        game.discard_secret()
    _check_secret(game)


def _parse_deal_cards(line: DealLine) -> list[list[Card]]:
    return [parse_cards(field) for field in (*line.hands, line.turned, line.drew)]


def _apply_action(game: Round, line: ActionLine) -> None:
    recorded_cards = parse_cards(line.drew)
    force_draws(game.state, recorded_cards[:DECK_SIZE])
    game.act(line.seat, line.action)
    drawn_cards = parse_cards(records.create_action_line(game.latest_segment).drew)
    if len(drawn_cards) != len(recorded_cards):
        raise ValueError(
            f"This action draws {len(drawn_cards)} cards, but the line names {len(recorded_cards)}."
        )
    for recorded_card, drawn_card in zip(recorded_cards, drawn_cards, strict=True):
        if recorded_card != drawn_card:
            raise ValueError(f"{recorded_card.label} is not in the draw pile.")
    _check_secret(game)


def _check_result(game: Round, line: ResultLine) -> None:
    expected = records.create_result_line(game)
    if expected is None:
        raise ValueError("This line gives a result, but the round is not over.")
    if line != expected:
        raise ValueError(
            f"The result is wrong: seat {expected.winner} won {expected.points} points, "
            f"and the scores are {list(expected.scores)}."
        )


def _check_secret(game: Round) -> None:
    if game.secret and game.state.forced_mismatch_count:
        raise ValueError("These cards are not the ones that the round's secret gives.")
