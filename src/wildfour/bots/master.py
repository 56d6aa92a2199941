"""`master`: a larger network that reads the round's history, and learned to bluff and challenge."""

from wildfour.bots.expert import ExpertBot
from wildfour.bots.neural.master_policy import choose_master
from wildfour.game.validation import validate_int

MAX_ROLLOUTS = 1_000_000


class MasterBot(ExpertBot):
    """`rollouts` is an upper limit that `master` always meets, because it makes none."""

    policy = choose_master

    def __init__(
        self,
        seed: int | None = None,
        *,
        bluff: str = "yes",
        challenge: str = "yes",
        rollouts: int = 0,
    ) -> None:
        super().__init__(seed, bluff=bluff, challenge=challenge)
        validate_int("rollouts", rollouts, 0, MAX_ROLLOUTS)
