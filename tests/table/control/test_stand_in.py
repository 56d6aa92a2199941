import pytest
from support.tabletop import deal_arranged

from wildfour.game import events
from wildfour.protocol import requests

ABSENCES = {
    "timer": lambda person: None,
    "away": lambda person: person.disconnect(),
    "left": lambda person: person.request(requests.Remove, person.id),
}


def deal_with_absence(absence, hands, **options):
    timer = 30 if absence == "timer" else None
    harness, ann, ben = deal_arranged(hands, timer=timer, **options)
    ABSENCES[absence](ben)
    return harness, ann


def wait_for_next_move(harness):
    moment = harness.host.game.moment
    while harness.host.game.moment == moment:
        harness.advance_clock(0.5)


@pytest.mark.parametrize("absence", ABSENCES)
def test_stand_in_never_challenges(absence):
    for seed in range(12):
        harness, ann = deal_with_absence(
            absence, ["W4 G1 G2 G3 G4 B1 B2 Y1 Y2", "B3 B4"], seed=seed
        )
        ann.act("W4:G")
        wait_for_next_move(harness)
        assert ann.sentences[0] == "Ben's stand-in accepts the penalty."


@pytest.mark.parametrize("absence", ABSENCES)
def test_stand_in_never_bluffs(absence):
    for seed in range(12):
        harness, ann = deal_with_absence(absence, ["G1", "W4 R1 B3 B4"], turn=1, seed=seed)
        wait_for_next_move(harness)
        assert ann.sentences == ["Ben's stand-in plays Red 1."]


@pytest.mark.parametrize("restart", [False, True])
def test_stand_in_is_named_and_timeout_is_flagged_until_own_move(restart):
    harness, ann, ben = deal_arranged(["R1 G2 G3 G4", "R2 R7 R8"], timer=10)
    harness.advance_clock(14)
    ben.act("R2")
    if restart:
        harness.restart()
    ben.connect()
    assert ben.sentences[-2:] == ["Ann's stand-in plays Red 1.", "You play Red 2."]
    ann.connect()
    assert ann.sentences[-2:] == ["Your stand-in plays Red 1.", "Ben plays Red 2."]
    assert [narrated.stand_in for narrated in ann.view.events[-2:]] == [True, False]
    assert [player.timed_out for player in ben.room.seats] == [True, False]
    ann.act("G2")
    assert ann.sentences == ["You play Green 2."] and not ben.room.seats[0].timed_out


def test_penalty_cards_are_drawn_by_person_and_not_by_stand_in():
    harness, ann, ben = deal_arranged(["W4 G1 G2", "B1 B2"], draw="Y1 Y2 Y3 Y4", timer=10)
    ann.act("W4:G")
    wait_for_next_move(harness)
    assert [(type(narrated.event), narrated.stand_in) for narrated in ben.view.events[:2]] == [
        (events.Accepted, True),
        (events.Drew, False),
    ]
    assert ben.sentences[1].startswith("You draw")


@pytest.mark.parametrize("interruption", ["pause", "reload"])
def test_interruption_does_not_refill_turn_timer(interruption):
    harness, ann = deal_arranged(["R1 R2 R3", "G1 G2"], "person easy", timer=20)
    for expected_ms in (15_500, 9_500, 3_500):
        harness.advance_clock(6)
        ann.request(requests.Pause) if interruption == "pause" else ann.disconnect()
        harness.advance_clock(100)
        ann.request(requests.Pause, False) if interruption == "pause" else ann.connect()
        assert ann.game.countdown.left_ms == expected_ms
    harness.advance_clock(3.5)
    assert ann.room.seats[0].timed_out
