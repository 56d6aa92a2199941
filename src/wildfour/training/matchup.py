"""The struct that describes a training game to compiled code, and collects its results."""

from wildfour.jit.structs import define_struct
from wildfour.kernel.state import SeatArray
from wildfour.runtime.compiled_driver import RoundState

# A seat's policy is the network in training, or a built-in bot with its shipped weights.
POLICY_NAMES = ("learner", "expert", "casual", "random", "master")
LEARNER, EXPERT, CASUAL, RANDOM, MASTER = range(len(POLICY_NAMES))


@define_struct
class Matchup(RoundState):
    """A game's state, with the policy and settings of each seat. Seat 0 is always the learner."""

    policies: SeatArray
    bluff_settings: SeatArray
    challenge_settings: SeatArray
    latest_decisions: SeatArray  # Each seat's latest row of the batch in this round, or NOBODY.
    scenario_index: int
    round_count: int
    win_count: int  # The rounds that seat 0 won.
