import pytest
from support.tabletop import deal_arranged

from wildfour.protocol import messages, requests
from wildfour.table.membership.claims import MAX_CLAIMS

HANDS = ["R1 R2 R3", "R6 R7 R8", "G1 G2"]
BENS_HAND = ["R6", "R7", "R8"]


@pytest.mark.parametrize("template", ["{}", " <https://old.example/t/abc#seat={}>.\r\n"])
def test_personal_link_moves_seat_and_notifies_old_device(template):
    harness, ann, ben, _ = deal_arranged(HANDS)
    key, laptop = ben.create_link(), harness.add_guest()
    assert key.encode() not in b"".join(harness.stored_entries) and key not in str(ann.received)
    assert laptop.request(requests.MoveSeat, template.format(key)) == "ack"
    assert laptop.hand == BENS_HAND and not ann.room.seats[1].away
    assert (ben.received[-1][1].code, ben.received[-1][1].fatal) == ("moved", True)
    ben.connect()
    assert (ben.hand, ben.get_messages(messages.Welcome)[-1].revoked.code) == ([], "moved")


def test_personal_link_survives_use_and_restart_and_keeps_host_role():
    harness, ann, _, _ = deal_arranged(HANDS)
    ann.connection.link = "http://table.example/t/abc"
    key = ann.create_link()
    assert ann.get_messages(messages.SeatLink)[-1].link == f"http://table.example/t/abc#seat={key}"
    for _ in range(2):
        harness.restart()
        browser = harness.add_guest()
        assert (
            browser.request(requests.MoveSeat, key)
            == browser.request(requests.MoveSeat, key)
            == "ack"
        )
        assert (browser.seat, browser.room.host) == (0, browser.id)


def test_only_current_key_of_current_member_moves_seat():
    harness, ann, ben, cy = deal_arranged(HANDS)
    assert ann.request(requests.CreateLink, ben.id) == "not_yours"
    replaced_key, _, removed_key = ben.create_link(), ben.create_link(), cy.create_link()
    ann.request(requests.Remove, cy.id)
    digest = harness.table.log.roster.get_member(ben.id).key_digest
    visitor = harness.add_guest()
    for key in ("", "#seat=", replaced_key, removed_key, digest):
        assert visitor.request(requests.MoveSeat, key) == "bad_link"
    assert visitor.hand == []


def test_moving_seat_cancels_held_action_of_old_device():
    harness, ann, ben = deal_arranged(["R1 R2", "R6 R7 R8"])
    key = ben.create_link()
    ann.act("R1")
    assert ben.act("R6") == "held"
    laptop = harness.add_guest()
    laptop.request(requests.MoveSeat, key)
    harness.advance_clock(5)
    assert laptop.hand == BENS_HAND


def test_host_grants_away_seat_to_one_claimant():
    harness, ann, ben, cy = deal_arranged(HANDS)
    old_key, claimant, competitor = (
        ben.create_link(),
        harness.add_guest("Ben again"),
        harness.add_guest(),
    )
    assert claimant.request(requests.ClaimSeat, ben.id) == "cannot_claim"
    ben.disconnect()
    assert cy.request(requests.ClaimSeat, ben.id) == "cannot_claim"
    assert (
        claimant.request(requests.ClaimSeat, ben.id)
        == competitor.request(requests.ClaimSeat, ben.id)
        == "ack"
    )
    [claim], [competitor_claim] = claimant.update.claims, competitor.update.claims
    assert (ann.update.claims, cy.update.claims) == ((claim, competitor_claim), ())
    assert claim.code != competitor_claim.code and claim.code in claimant.update.alerts[-1].text
    assert (
        claimant.request(requests.AnswerClaim, claim.id, True) == "not_host" and claimant.hand == []
    )
    claimant.disconnect()  # To send the code from another app.
    assert ann.request(requests.AnswerClaim, claim.id, True) == "ack"
    assert ann.request(requests.AnswerClaim, competitor_claim.id, True) == "stale"
    claimant.connect(), ben.connect()
    assert (claimant.hand, claimant.alert_codes, ann.room.watchers) == (BENS_HAND, [], ())
    assert (ben.hand, ben.get_messages(messages.Welcome)[-1].revoked.code) == ([], "reassigned")
    assert (competitor.hand, competitor.alert_codes) == ([], ["claim_lapsed"])
    assert ben.request(requests.MoveSeat, old_key) == "bad_link"


def test_claim_is_refused_withdrawn_or_lapses_when_person_returns():
    harness, ann, ben, _ = deal_arranged(HANDS)
    ben.disconnect()
    claimant = harness.add_guest()
    claimant.request(requests.ClaimSeat, ben.id)
    claimant.disconnect()
    ann.request(requests.AnswerClaim, ann.update.claims[0].id, False)
    claimant.connect()
    assert (claimant.alert_codes, ann.update.claims) == (["claim_refused"], ())
    claimant.request(requests.ClaimSeat, ben.id), claimant.request(requests.ClaimSeat, None)
    assert (claimant.alert_codes, ann.update.claims) == ([], ())
    claimant.request(requests.ClaimSeat, ben.id)
    [claim] = ann.update.claims
    ben.connect()
    assert claimant.alert_codes == ["claim_lapsed"]
    assert ann.request(requests.AnswerClaim, claim.id, True) == "stale" and claimant.hand == []


def test_oldest_claim_lapses_past_limit():
    harness, ann, ben, _ = deal_arranged(HANDS)
    ben.disconnect()
    claimants = [harness.add_guest() for _ in range(MAX_CLAIMS + 1)]
    for claimant in claimants:
        claimant.request(requests.ClaimSeat, ben.id)
    assert (len(ann.update.claims), claimants[0].alert_codes) == (MAX_CLAIMS, ["claim_lapsed"])
