"""Requests for the seats of away people. They await the host's answer, and are not stored."""

import itertools
import random
from collections.abc import Collection
from typing import Literal

from wildfour.language import _
from wildfour.protocol.messages import Claim
from wildfour.table.errors import RequestError
from wildfour.table.state.roster import Roster

type ClaimOutcome = Literal["claim_refused", "claim_lapsed"]

MAX_CLAIMS = 10
_MAX_OUTCOMES = 100


class ClaimQueue:
    """Both mappings are keyed by the requesting device, oldest first."""

    def __init__(self, rng: random.Random) -> None:
        self.pending: dict[str, Claim] = {}
        self.outcomes: dict[str, ClaimOutcome] = {}
        self._rng = rng
        # A random start, so that an answer sent before a restart matches no later claim.
        self._ids = itertools.count(rng.getrandbits(30))

    def __contains__(self, device: str) -> bool:
        return device in self.pending or device in self.outcomes

    def add(
        self, device: str, player_id: int, roster: Roster, connected_devices: Collection[str]
    ) -> None:
        if not _is_claimable(device, player_id, roster, connected_devices):
            message = _("You can ask only for the seat of someone who is away, if you have none.")
            raise RequestError("cannot_claim", message)
        if device in self.pending and self.pending[device].player == player_id:
            return
        self.withdraw(device)
        if len(self.pending) == MAX_CLAIMS:
            self.close(next(iter(self.pending)), "claim_lapsed")
        used_codes = {claim.code for claim in self.pending.values()}
        while (code := f"{self._rng.randrange(10_000):04}") in used_codes:
            pass
        self.pending[device] = Claim(next(self._ids), player_id, code)

    def get_device(self, claim_id: int) -> str:
        for device, claim in self.pending.items():
            if claim.id == claim_id:
                return device
        raise RequestError("stale", _("That request for a seat is no longer open."))

    def withdraw(self, device: str) -> None:
        self.pending.pop(device, None)
        self.outcomes.pop(device, None)

    def close(self, device: str, outcome: ClaimOutcome) -> None:
        del self.pending[device]
        self.outcomes[device] = outcome
        if len(self.outcomes) > _MAX_OUTCOMES:
            del self.outcomes[next(iter(self.outcomes))]

    def update(self, roster: Roster, connected_devices: Collection[str]) -> None:
        """Forget devices that have a seat, and close the claims that can no longer be granted."""
        for person in roster.seated_people:
            self.withdraw(str(person.device))
        for device, claim in list(self.pending.items()):
            if not _is_claimable(device, claim.player, roster, connected_devices):
                self.close(device, "claim_lapsed")


def _is_claimable(
    device: str, player_id: int, roster: Roster, connected_devices: Collection[str]
) -> bool:
    people = roster.seated_people
    return all(person.device != device for person in people) and any(
        person.id == player_id and person.device not in connected_devices for person in people
    )
