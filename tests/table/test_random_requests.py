"""The table stays consistent under random requests, disconnections and delays."""

import random

import pytest
from support.option_sets import draw_rules
from support.positions import FULL_DECK, count_all_cards
from support.random_requests import choose_random_request
from support.tabletop import TableHarness

from wildfour import Match
from wildfour.protocol import messages
from wildfour.table.state.table_log import TableLog

pytestmark = pytest.mark.slow


def get_stored_state(log, replay_all_rounds):
    match_state = log.match_state
    record = match_state and match_state.match.record(
        None if replay_all_rounds else match_state.match.round_number
    )
    match_fields = match_state and (
        record,
        match_state.moment,
        match_state.segments,
        match_state.rounds,
        match_state.match.winners,
    )
    return log.seq, log.roster, log.agreed_rosters, log.next_secret, match_fields


@pytest.mark.parametrize("seed", range(10))
def test_log_restores_state_and_every_request_gets_one_response(seed):
    rng = random.Random(seed)
    rules = " ".join(draw_rules(rng, players=4).names)
    harness = TableHarness("person person easy person", rules, target=60, seed=seed).deal()
    devices, sent_requests = [*harness.people, harness.add_guest()], []
    for device in devices:
        device.received = [(harness.now, device.update)]
    for _ in range(50_000):
        if len(harness.records) == 3:
            break
        device, sample = rng.choice(devices), rng.random()
        if device.connection not in harness.table.presence:
            if sample < 0.2:
                device.connect(rng.choice([0, device.update.seq]))
        elif sample < 0.01:
            device.disconnect()
        elif sample < 0.015:
            for replay_all_rounds in (False, True):
                restored_log = TableLog.restore(
                    harness.stored_entries,
                    harness.dependencies,
                    replay_all_rounds=replay_all_rounds,
                )
                assert get_stored_state(restored_log, replay_all_rounds) == get_stored_state(
                    harness.table.log, replay_all_rounds
                )
        elif sample < 0.3:
            harness.advance_clock(rng.choice([0.3, 1, 3, 35]))
        else:
            sent_requests.append((device, device.send_request(*choose_random_request(device, rng))))
        if harness.table.log.match_state:
            assert count_all_cards(harness.round) == FULL_DECK
    harness.advance_clock(5)
    for device in devices:
        response_ids = [
            response.id
            for response in device.get_messages(messages.Ack | messages.Error)
            if response.id
        ]
        assert sorted(response_ids) == sorted(
            request_id for sender, request_id in sent_requests if sender is device
        )
        sequence_numbers = [update.seq for update in device.get_messages(messages.Update)]
        assert sequence_numbers == sorted(sequence_numbers)
        assert not any("failed" in notice for notice in device.notices)
    assert len(harness.records) >= 3
    for record in harness.records.values():
        assert Match.from_record(record).round.winner is not None
