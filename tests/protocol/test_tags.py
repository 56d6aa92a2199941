from typing import get_args

import pytest

from wildfour.protocol.messages import Message
from wildfour.protocol.requests import Request
from wildfour.table.state.entries import LogEntry

EXPECTED_TAGS = {
    Message: "welcome rulebook update ack held error hint emoted chat seat_link",
    Request: """
        ping join rename sit remove make_host add_bot set_level configure agree start ready pause
        rematch end_match nudge stay create_link move_seat claim_seat answer_claim begin_jump act
        ask_hint emote say set_chat set_bot_speed order_seats shuffle_seats deal_in set_last_round
    """,
    LogEntry: "opened changed reopened dealt dealt_in moved",
}


@pytest.mark.parametrize("union", EXPECTED_TAGS, ids=str)
def test_wire_and_storage_tags_are_stable(union):
    tags = [struct.__struct_config__.tag for struct in get_args(union.__value__)]
    assert tags == EXPECTED_TAGS[union].split()
