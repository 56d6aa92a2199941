import pytest
from support.pads import NAMES, LocalPad

from wildfour.table.errors import RequestError


def test_guests_agree_to_the_revision_that_the_host_set():
    pad = LocalPad(NAMES[:1], start=False)
    host, guest = pad.host, pad.connect()
    assert host.request("start") == "cannot_start"
    guest.request("add_players", names=[" Ben "], claim=True)
    assert guest.request("configure", deck="modern") == guest.request("take_host") == "not_host"
    guest.request("agree", revision=0)
    assert host.update["waiting_for"] == [] and guest.update["you"] == [2]

    host.request("configure", settings={"rules": ["stacking"]}, deck="modern")
    assert guest.messages["rulebook"]["differences"][0]["option"] == "stacking"
    assert guest.messages["keypad"]["keys"][-1]["points"] == 40
    assert guest.request("agree", revision=0) == "stale"
    assert (host.request("start"), host.add_round(1, {2: 5})) == ("not_agreed", "wrong_stage")
    guest.request("agree", revision=1)
    assert host.request("start") == "ack" and guest.update["stage"] == "scoring"


def test_guest_takes_the_role_of_a_disconnected_host():
    pad = LocalPad(start=False)
    guest, other = pad.connect(), pad.connect()
    other.request("claim_player", player=2)
    pad.pad.disconnect(pad.host.connection)
    pad.flush()
    assert guest.update["host_away"] and guest.request("take_host") == "ack"
    assert guest.request("start", force=True) == "ack"


def test_display_is_read_only():
    pad = LocalPad(rules=["scoring=rounds"])
    display = pad.connect("host", display=True)
    assert display.add_round(1) == "display_only" and not display.update["is_host"]
    pad.host.add_round(2)
    assert display.totals == [0, 1, 0, 0]


def test_names_and_seat_count_are_validated():
    host = LocalPad().host
    assert host.request("add_players", names=["ANN"]) == "bad_name"
    assert host.request("rename", player=1, name=" ") == "bad_name"
    assert host.request("add_players", names=[*"abcdefg"]) == "bad_seating"
    with pytest.raises(RequestError, match="4, 6, 8 or 10"):
        LocalPad(NAMES[:3], ["partners"])


def test_players_join_leave_and_return_between_rounds():
    host = LocalPad(NAMES[:3], ["scoring=lowest"], target=100).host
    host.request("set_dealer", player=2)
    host.add_round(1, {2: 10, 3: 40})
    host.request("add_players", names=["Di"])
    host.request("add_players", names=["Eve"], score=5)
    assert host.totals == [0, 10, 40, 40, 5]
    host.correct_round(0, 1, {2: 10, 3: 30})
    assert host.list_values("opening_score") == [0, 0, 0, 30, 5]

    for player in (2, 3, 1):
        host.request("sit", player=player, seated=False)
    assert host.request("sit", player=4, seated=False) == "bad_seating"
    host.request("sit", player=3)
    assert (host.update["seats"], host.update["dealer"]) == ([3, 4, 5], 3)
    host.add_round(5, {3: 70, 4: 1})
    assert host.totals == [0, 10, 100, 31, 5] and host.update["winners"] == [5]
    assert host.list_values("rank") == [None, None, 3, 2, 1]


def test_early_finish_is_won_by_the_displayed_leader():
    pad = LocalPad(NAMES[:3])
    pad.host.add_round(2, {1: 5, 3: 5})
    pad.host.add_round(1, {2: 50, 3: 50})
    pad.host.request("sit", player=1, seated=False)
    assert pad.host.list_values("rank") == [None, 1, 2]
    pad.host.request("add_players", names=["Di"], score=200)  # Di plays no round.
    pad.host.request("finish")
    pad.host.request("sit", player=1)
    pad.host.request("finish")
    pad.restart()
    assert pad.host.update["winners"] == [2]
    assert pad.host.list_values("rank") == [None, 1, 2, None]


def test_early_finish_with_one_remaining_player_ranks_the_last_round():
    host = LocalPad(NAMES[:2]).host
    host.add_round(1, {2: 5})
    host.request("add_players", names=["Cy"])
    host.request("sit", player=1, seated=False)
    host.request("finish")
    assert host.update["winners"] == [1]


def test_former_pair_is_dissolved_once_no_round_fixes_the_teams():
    host = LocalPad([*"ABCDEFGH"], ["partners"]).host
    host.add_round(1, dict.fromkeys([2, 3, 4, 6, 7, 8], 1))
    for player in 1, 2:
        host.request("sit", player=player, seated=False)
    host.request("undo_round", round=host.rounds[0]["id"])
    host.request("sit", player=5)
    assert host.update["teams"] == [[2, 6]]
    host.request("configure", settings={"rules": []})
    assert host.update["teams"] == []


def test_partners_join_and_leave_in_pairs_and_stay_opposite():
    host = LocalPad(rules=["partners"]).host
    host.add_round(1, {2: 10, 4: 10})
    assert host.request("add_players", names=["Eve"]) == "bad_seating"
    assert host.request("sit", player=1, seated=False) == "bad_seating"
    assert host.request("order_seats", order=[1, 3, 2, 4]) == "bad_seating"
    host.request("add_players", names=["Eve", "Flo"])
    host.request("sit", player=3, seated=False)
    assert host.update["teams"] == [[2, 4], [5, 6], [1, 3]]
    host.add_round(6, {2: 1, 4: 2})
    host.request("sit", player=1)
    host.add_round(3, {2: 1, 4: 1, 5: 1, 6: 1})
    assert host.totals == [24, 0, 24, 0, 3, 3]
    assert host.correct_round(0, 4, {1: 2, 3: 5}) == "stored"
    assert host.totals == [4, 7, 4, 7, 3, 3]
