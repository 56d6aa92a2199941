"""Fuzz targets, which assert each parser's invariants for any input. Tests and atheris run them.

pip install ".[fuzz]"
PYTHONPATH=tests python tests/support/fuzzing.py message|notation|record|table -max_total_time=60
"""

import random
import sys
import tempfile
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path

import wildfour

instrumentation = nullcontext()
if __name__ == "__main__":
    import atheris

    # Numba cannot compile instrumented bytecode, so packages with compiled code are excluded.
    source_directory = Path(wildfour.__file__).parent.parent
    compiled_modules = [
        ".".join(path.relative_to(source_directory).with_suffix("").parts)
        for package in ("jit", "kernel", "inference", "runtime", "bots", "review")
        for path in source_directory.glob(f"wildfour/{package}/**/*.py")
    ]
    instrumentation = atheris.instrument_imports(include=["wildfour"], exclude=compiled_modules)

with instrumentation:
    import msgspec
    from support.positions import FULL_DECK, count_all_cards
    from support.tabletop import FakeDevice, TableHarness

    from wildfour import IllegalAction, Match, Round, Rules
    from wildfour.game.actions import Action
    from wildfour.game.errors import RecordError
    from wildfour.language import language_for
    from wildfour.protocol import messages, requests
    from wildfour.server.decoding import decode_message
    from wildfour.server.limits import Limits
    from wildfour.table.broadcast.replay_frames import build_replay
    from wildfour.table.dependencies import Dependencies
    from wildfour.table.errors import RequestError
    from wildfour.table.table import Table

RULES = "stacking seven_zero jump_in deflect multiples scoring=lowest"
_DECODERS = [
    msgspec.json.Decoder(request_type)
    for request_type in (requests.Request, requests.Hello, requests.NewTable)
]
_encode_message = msgspec.json.Encoder(enc_hook=language_for("fr").say).encode


def fuzz_message(data):
    """Each line gets a response, in the lobby and in play, and leaves the table consistent."""
    for harness in (_create_lobby(), _create_lobby().deal()):
        for line in data.splitlines()[:8]:
            for decoder in _DECODERS:
                with suppress(RequestError):
                    request = decode_message(decoder, line, Limits().max_message_bytes)
                    _apply_request(harness, request)
        _check_invariants(harness)
        harness.restart()


def fuzz_notation(data):
    """The text is a legal action, or is rejected without changing the round."""
    text = data.decode(errors="surrogateescape")
    rules = Rules(seven_zero=True, multiples=True)
    game = Round.arrange(["R7 G7 W W4 RD G5", "B1 B2"], top="R5", rules=rules, seed=1)
    initial_view = game.view(0)
    try:
        game.act(0, text)
    except IllegalAction as error:
        assert error.message.isprintable() and game.view(0) == initial_view
    else:
        assert Action(text).without_call() in initial_view.legal
    assert count_all_cards(game) == FULL_DECK


def fuzz_record(data):
    """The record is rejected with a line number, or is a valid match that round-trips."""
    text = data.decode(errors="replace")
    try:
        match = Match.from_record(text)
    except RecordError as error:
        assert error.line >= 1 and str(error).isprintable()
        return
    assert count_all_cards(match.round) == FULL_DECK
    assert Match.from_record(match.record()).round.history == match.round.history
    _encode_message(build_replay(text))


def fuzz_table(data):
    """The log entries are rejected as corrupt, or restore a playable table."""
    harness = _create_lobby()
    harness.stored_entries = data.splitlines()
    try:
        harness.restart()
    except ValueError:
        return
    host = FakeDevice(harness, harness.host.token)
    for request_type in (requests.Start, requests.Ready, requests.Rematch):
        host.send_request(request_type)
        harness.advance_clock(35)
    _check_invariants(harness)


@cache
def get_seed_corpus():
    """Return valid inputs, by fuzz target."""
    harness, rng = _create_lobby().deal(), random.Random(1)
    while not harness.records:
        for person in harness.people:
            plays = [option for option in person.view.legal if option.card]
            if candidates := plays or person.view.legal:
                person.act(rng.choice(candidates).action)
        harness.advance_clock(4)
    valid_requests = [
        requests.Hello("token", 3, language="de"),
        requests.NewTable("Zoë", ("easy",), start=True),
        *(requests.Join("Di"), requests.Rename(1, "Annie"), requests.Sit(2, False)),
        *(requests.Remove(2), requests.MakeHost(2), requests.AddBot("easy")),
        *(requests.SetLevel(3, "medium"), requests.Configure(harness.host.room.settings)),
        *(requests.Agree(3), requests.Start(id="1"), requests.Ready(), requests.Pause()),
        *(requests.Rematch(), requests.Emote(1, "wow"), requests.Act(0, "draw", 6, id="2")),
        *(requests.Ping(), requests.EndMatch(), requests.Nudge(), requests.Stay()),
        *(requests.CreateLink(1), requests.MoveSeat("#seat=key"), requests.ClaimSeat(2)),
        *(requests.AnswerClaim(1, True), requests.BeginJump(0, 6)),
        *(requests.Hello(display=True), requests.Say(1, "Bien joué"), requests.SetChat(False)),
        *(requests.SetBotSpeed("fast"), requests.OrderSeats((3, 1, 2)), requests.ShuffleSeats()),
        *(requests.DealIn(4), requests.SetLastRound(60)),
    ]
    assert harness.host.request(requests.DealIn, harness.add_guest("Di").id) == "ack"
    harness.host.send_request(requests.SetLastRound, 60)
    harness.host.send_request(requests.Start)
    [finished_record] = harness.records.values()
    unfinished_record = Match(2, seed=1).record() + '{"seat":0,"action":"draw","drew":"R1"}\n'
    return {
        fuzz_message: [msgspec.json.encode(request) for request in valid_requests],
        fuzz_notation: [
            b"R7@1",
            b"red 7 +",
            b"wild green uno",
            b"+4 b!",
            b"red draw two",
            b"color:G",
            b"draw",
        ],
        fuzz_record: [finished_record.encode(), unfinished_record.encode()],
        fuzz_table: [b"\n".join(harness.stored_entries), b"\n".join(harness.stored_entries[:9])],
    }


def _create_lobby():
    return TableHarness("person person easy", RULES, target=500)


def _apply_request(harness, request):
    if isinstance(request, requests.NewTable):
        Table.create(request, "token", Dependencies(seed=1)).flush()
    elif isinstance(request, requests.Hello):
        visitor = FakeDevice(harness)
        harness.table.disconnect(visitor.connection)
        harness.table.connect(visitor.connection, request)
    elif not isinstance(request, requests.AskHint):
        message_count = len(harness.host.received)
        harness.table.handle_request(harness.host.connection, request)
        harness.flush()
        assert any(
            isinstance(message, messages.Ack | messages.Held | messages.Error)
            for _, message in harness.host.received[message_count:]
        )
    harness.flush()


def _check_invariants(harness):
    if harness.table.log.match_state:
        assert count_all_cards(harness.round) == FULL_DECK
    static_types = messages.Welcome | messages.Rulebook
    for device in harness.devices.values():
        _encode_message(
            [message for _, message in device.received if not isinstance(message, static_types)]
        )


if __name__ == "__main__":
    [target] = [target for target in get_seed_corpus() if target.__name__ == f"fuzz_{sys.argv[1]}"]
    with tempfile.TemporaryDirectory() as corpus_directory:
        for index, sample in enumerate(get_seed_corpus()[target]):
            Path(corpus_directory, str(index)).write_bytes(sample)
        atheris.Setup([sys.argv[0], corpus_directory, *sys.argv[2:]], target)
        atheris.Fuzz()
