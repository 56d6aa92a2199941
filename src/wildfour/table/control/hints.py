"""Handles hint requests, which only a solo player may make."""

from collections.abc import Sequence
from functools import partial

from wildfour.game.match import Match
from wildfour.game.round import Round
from wildfour.language import _
from wildfour.protocol.messages import Error, Hint
from wildfour.protocol.requests import AskHint
from wildfour.protocol.settings import BotLevel
from wildfour.table.broadcast.output import BackgroundJob, OutputSink
from wildfour.table.broadcast.serializers import serialize_action
from wildfour.table.errors import RequestError
from wildfour.table.state.presence import Connection
from wildfour.table.state.table_log import TableLog

LEVEL_ROUND_COUNT = 3  # The latest rounds, which show how well the player plays.


class HintController:
    """Runs at most one hint job at a time."""

    def __init__(self, log: TableLog, output: OutputSink) -> None:
        self._log, self._output = log, output
        self._is_job_running = False

    def request_hint(self, connection: Connection, request: AskHint) -> None:
        roster, match_state = self._log.roster, self._log.match_state
        if not roster.is_solo:
            raise RequestError("no_hints", _("Hints are only for a game against bots alone."))
        if (
            match_state is None
            or self._log.stage != "playing"
            or roster.seats[match_state.game.turn].device != connection.device
        ):
            raise RequestError("no_hints", _("Ask for a hint on your own turn."))
        if self._is_job_running:
            raise RequestError("too_fast", _("A hint is on its way."))
        self._is_job_running = True
        game = match_state.game.copy()
        work = partial(
            compute_hint,
            request.id,
            match_state.moment,
            game,
            match_state.names,
            [member.bot for member in roster.seats],
            _list_recent_records(match_state.match),
        )
        on_success = partial(self._send_response, connection)
        error = Error(request.id, "hint_failed", _("No hint could be worked out this time."))
        on_failure = partial(self._send_response, connection, error)
        self._output.submit_job(BackgroundJob(work, on_success, on_failure, is_hint=True))

    def _send_response(self, connection: Connection, response: Hint | Error) -> None:
        self._is_job_running = False
        self._output.send(connection, response)


def _list_recent_records(match: Match) -> list[str]:
    """An arranged round has no secret, and cannot be replayed from a record."""
    games = match.rounds[-LEVEL_ROUND_COUNT:]
    numbered_games = enumerate(games, start=match.round_number - len(games) + 1)
    return [match.record(number) for number, game in numbered_games if game.secret]


def compute_hint(
    request_id: str,
    moment: int,
    game: Round,
    names: Sequence[str],
    bot_levels: Sequence[BotLevel | None],
    records: Sequence[str],
) -> Hint:
    """Compute a hint for the seat in turn, from its view only.

    The person's level is fitted to that seat's earlier views and moves in `records`.
    """
    # Imported lazily, because the import loads the networks.
    from wildfour import review
    from wildfour.review.sentences import format_hint

    own_level = review.fit_level(records, game.turn)
    levels = [level or own_level for level in bot_levels]
    hint = review.hint(game.view(game.turn), bots=levels, names=names)
    assert hint, "The seat in turn always has a legal action."
    action = serialize_action(game, game.turn, hint.action)
    return Hint(
        request_id,
        moment,
        action,
        hint.win_probability,
        format_hint(hint, names),
        hint.reason,
        tuple(serialize_action(game, game.turn, other) for other in hint.alternatives),
    )
