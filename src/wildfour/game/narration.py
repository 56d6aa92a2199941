"""The text output of `wildfour replay`, with no card hidden."""

from wildfour.game.event_decoding import decode_segment
from wildfour.game.events import RoundStarted
from wildfour.game.match import Match
from wildfour.game.result_sentences import describe_match_winners
from wildfour.game.rulebook import describe_target, summarize_rules
from wildfour.game.seeds import hash_secret
from wildfour.game.sentences import get_default_names, tell
from wildfour.language import _, joined, ngettext


def narrate_latest_segment(match: Match) -> list[str]:
    """Return the output lines for the latest deal or action."""
    game, names = match.round, match.names or get_default_names(match.players)
    events = decode_segment(game.latest_segment)
    lines = tell(events, names)
    if isinstance(events[0], RoundStarted):
        header_lines = [_describe_settings(match)] if len(match.rounds) == 1 else []
        if game.secret:
            lines.insert(0, _("The shuffle's hash is {hash}.", hash=hash_secret(game.secret)))
        return [
            *header_lines,
            "",
            _("Round {round}", round=match.round_number),
            *_indent_lines(lines),
        ]
    if game.winner is not None:
        scores = (f"{name} {score}" for name, score in zip(names, game.scores, strict=True))
        lines.append(_("Scores: {scores}.", scores=", ".join(scores)))
    if match.winner is not None:
        return [*_indent_lines(lines), "", describe_match_winners(match.winners, names)]
    return _indent_lines(lines)


def summarize_check(match: Match, *, has_result_line: bool) -> str:
    """Summarize a checked record. `has_result_line` is whether its last line is a result."""
    sentences = [
        ngettext(
            "Checked {count} round: every action is legal.",
            "Checked {count} rounds: every action is legal.",
            len(match.rounds),
        )
    ]
    if secret_count := sum(game.secret is not None for game in match.rounds):
        sentences.append(
            ngettext(
                "In {count} round, every card follows from the shuffle's secret.",
                "In {count} rounds, every card follows from the shuffle's secret.",
                secret_count,
            )
        )
    return joined(" ", [*sentences, *_describe_extent(match, has_result_line)])


def _describe_extent(match: Match, has_result_line: bool) -> list[str]:
    """State which part of the match the record holds, unless it holds all of it."""
    last_number = match.round_number
    first_number = last_number - len(match.rounds) + 1
    if match.round.winner is None:
        return [
            _(
                "Round {round} is incomplete: the file was saved during play, or cut short.",
                round=last_number,
            )
        ]
    if not has_result_line:
        return [
            _(
                "The result line of round {round} is missing: the file may be cut short.",
                round=last_number,
            )
        ]
    if first_number == 1 and match.winner is not None:
        return []
    # A file cut exactly after a result is identical to a record saved between two rounds.
    if first_number == last_number:
        return [
            _(
                "Round {round} is complete. The match's other rounds are not in this file.",
                round=last_number,
            )
        ]
    return [
        _(
            "Rounds {first} to {last} are complete. The match's other rounds are not in this file.",
            first=first_number,
            last=last_number,
        )
    ]


def _describe_settings(match: Match) -> str:
    if match.target:
        match_format = _(
            "{players} players play a match to {target}.",
            players=match.players,
            target=match.target,
        )
    else:
        match_format = _("{players} players play a single round.", players=match.players)
    sentences = [match_format, summarize_rules(match.rules)]
    if match.target and match.rules.scoring != "winner":
        sentences.append(describe_target(match.rules, match.target))
    return joined(" ", sentences)


def _indent_lines(lines: list[str]) -> list[str]:
    return [joined("", ("  ", line)) for line in lines]
