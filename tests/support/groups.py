"""A scripted device of a group, and match outcomes that need no table."""

import asyncio
import secrets

from support.databases import create_connector
from support.remote import RemoteClient, http_request

from wildfour.groups.recorder import MatchRecorder
from wildfour.storage.batch import LogBatch
from wildfour.storage.outcomes import MatchOutcome, PlayerOutcome, RoundOutcome
from wildfour.storage.table_store import TableStore


class GroupClient:
    def __init__(self, url, group, token="", key="", name=None):
        self.url, self.group, self.token, self.key, self.name = url, group, token, key, name

    @classmethod
    def create_group(cls, url, member_name="Ann", **fields):
        body = {"name": "Family", "member_name": member_name, **fields}
        response = http_request("POST", f"{url}/api/groups", json=body)
        return cls(url, **response.raise_for_status().json())

    def send(self, method, path="", **body):
        """Return the response. A `path` that does not start with /t/ is relative to the group."""
        headers = {"Authorization": f"Bearer {self.token}".strip(), "X-Group-Key": self.key}
        prefix = "" if path.startswith("/t/") else f"/api/groups/{self.group}"
        return http_request(method, self.url + prefix + path, headers=headers, json=body or None)

    def call(self, method, path="", **body):
        """Return the decoded body of a successful response, if it has one."""
        response = self.send(method, path, **body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def get_error(self, method, path="", **body):
        return self.send(method, path, **body).json()["code"]

    def get_page(self):
        return self.call("GET")

    def create_visitor(self):
        return GroupClient(self.url, self.group, key=self.key)

    def create_applicant(self, **body):
        applicant = self.create_visitor()
        applicant.token = applicant.call("POST", "/requests", **body)["token"]
        return applicant

    def admit_device(self, **body):
        """As an admin, grant a new device's request with `body`, and return that device."""
        applicant = self.create_applicant(**body)
        request_id = applicant.get_page()["your_request"]["id"]
        self.call("POST", f"/requests/{request_id}", granted=True)
        return applicant

    def take_seat(self):
        """Sit at the group's table, and return a connected client."""
        table_id = self.call("POST", "/table")["table"]
        self.call("POST", f"/t/{table_id}/seat")
        return RemoteClient(f"{self.url}/t/{table_id}", self.token)


def build_outcome(
    member_ids,
    round_winners=(0,),
    *,
    group_id="",
    status="finished",
    ranks=None,
    teams=None,
    left=(),
    stand_ins=(),
    points=10,
    replay_ids=None,
    names=None,
):
    """Return a match of the members `member_ids`, in which None is a bot.

    `round_winners`, `left` and `stand_ins` hold seats. By default, the last round's winner and its
    partner have rank 1, and the others share rank 2.
    """
    seats = range(len(member_ids))

    def list_team(seat):
        return tuple(other for other in seats if teams[other] == teams[seat]) if teams else (seat,)

    ranks = ranks or [1 if seat in list_team(round_winners[-1]) else 2 for seat in seats]
    players = tuple(
        PlayerOutcome(
            name=names[seat] if names else f"Seat {seat}",
            group_member=member_id,
            bot=None if member_id else "easy",
            has_left=seat in left,
            score=points * round_winners.count(seat),
            rank=ranks[seat],
            is_winner=status == "finished" and ranks[seat] == 1,
            team=teams[seat] if teams else None,
        )
        for seat, member_id in enumerate(member_ids)
    )
    rounds = tuple(
        RoundOutcome(
            replay_id=replay_ids[index] if replay_ids else None,
            player_indexes=tuple(seats),
            winners=list_team(winner),
            points=points,
            action_counts=(10,) * len(seats),
            stand_in_counts=tuple(6 if seat in stand_ins else 5 for seat in seats),
        )
        for index, winner in enumerate(round_winners)
    )
    return MatchOutcome(
        group_id=group_id,
        first_seq=1,
        status=status,
        rules=("partners",) if teams else (),
        target=500,
        timer=None,
        players=players,
        rounds=rounds,
    )


def store_outcomes(location, outcomes, records=None):
    """Store each outcome as a table would, each at a table of its own."""

    async def append_batches():
        store = TableStore(create_connector(location))
        for outcome in outcomes:
            table_id = secrets.token_hex(8)
            batch = LogBatch(1, [b"entry"], dict(records or {}), outcomes=[outcome])
            await MatchRecorder(store).add_operations(table_id, batch)
            await store.append_batch(table_id, batch)
        await store.close()

    asyncio.run(append_batches())
