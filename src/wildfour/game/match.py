"""A match: rounds until a player reaches the target, saved and loaded as a record."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from wildfour.atomic_file import write_atomically
from wildfour.game import records
from wildfour.game.limits import AUTO_TARGET, Target
from wildfour.game.replay import replay_record
from wildfour.game.round_sequence import RoundSequence
from wildfour.game.rules import OFFICIAL_RULES, Rules
from wildfour.game.validation import validate_int


class Match(RoundSequence):
    """A match, with its first round dealt. `target=None` plays a single round.

    The default target is `rules.default_target`.
    A `seed` gives the same match on every machine. With none, each round has its own secret.
    """

    def __init__(
        self,
        players: int = 2,
        rules: Rules = OFFICIAL_RULES,
        target: Target = AUTO_TARGET,
        seed: int | None = None,
        *,
        names: Sequence[str] | None = None,
        dealer: int | None = None,
        secret: bytes | None = None,
    ) -> None:
        super().__init__(players, rules, target, seed, names, None)
        self.deal_round(1, dealer, secret, ())

    def record(self, round_number: int | None = None, *, finished_only: bool = False) -> str:
        """Return the whole match, or round `round_number`, as JSON Lines. It shows every card.

        `finished_only` omits a round in play, which may leave only the header.
        """
        first_number, last_number = self._first_round_number, self.round_number
        if round_number is not None:
            first_number = last_number = validate_int(
                "round_number", round_number, first_number, last_number
            )
        if finished_only and self.round.winner is None:
            last_number = min(last_number, self.round_number - 1)
        first_index = first_number - self._first_round_number
        scores = self.rounds[first_index - 1].scores if first_index else self._initial_scores
        header = records.create_header(
            self.players,
            self.rules,
            self.target,
            self.names,
            self.seed,
            scores if any(scores) else None,
        )
        round_texts = map(self._encode_round, range(first_number, last_number + 1))
        return records.encode_lines([header]) + "".join(round_texts)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record to `path` atomically, following symbolic links."""
        write_atomically(Path(path).resolve(), self.record().encode())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Replay and validate the record at `path`. RecordError has the first invalid line."""
        return cls.from_record(records.read_record_file(path))

    @classmethod
    def from_record(cls, text: str) -> Self:
        """Replay and validate the record `text`."""
        *_, match = cls.replay(text)
        return match

    @classmethod
    def replay(cls, text: str) -> Iterator[Self]:
        """Yield the match, always the same object, after each deal and action of a record."""
        return replay_record(text, cls.from_header)

    @classmethod
    def from_header(cls, header: records.HeaderLine) -> Self:
        """Return a match with the settings of `header` and no round dealt."""
        match = cls.__new__(cls)
        rules = Rules.from_names(header.rules)
        RoundSequence.__init__(
            match, header.players, rules, header.target, header.seed, header.names, header.scores
        )
        return match

    @cached_property
    def _finished_round_texts(self) -> dict[int, str]:
        """A cache by round number, so that saving after each action encodes only one round."""
        return {}

    def _encode_round(self, round_number: int) -> str:
        if round_number in self._finished_round_texts:
            return self._finished_round_texts[round_number]
        game = self.rounds[round_number - self._first_round_number]
        text = records.encode_lines(records.generate_round_lines(game, round_number))
        if game.winner is not None:
            self._finished_round_texts[round_number] = text
        return text

    def __repr__(self) -> str:
        return f"<Match to {self.target}: round {self.round_number}, scores {self.scores}>"
