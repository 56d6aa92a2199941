"""The rule options, as compiled code reads them."""

from ctypes import c_int8
from typing import Annotated

from wildfour.jit.structs import Struct, define_struct

FOUR_CHALLENGE, FOUR_HONEST, FOUR_FREE = range(3)  # Values of `wild_four`.
SCORING_WINNER, SCORING_LOWEST, SCORING_ROUNDS = range(3)  # Values of `scoring`.

Int8 = Annotated[int, c_int8]


@define_struct
class RuleOptions(Struct):
    """One field for each option in the registry of `wildfour.game`, which sets them by name.

    A switch is a `bool`, a bounded integer an `Int8`, and a choice the `Int8` index of its value.
    """

    stacking: bool
    seven_zero: bool
    jump_in: bool
    draw_to_match: bool
    no_action_finish: bool
    four_on_two: bool
    draw_by_choice: bool
    hand_size: Int8
    force_play: bool
    wild_four: Int8
    uno_penalty: Int8
    two_on_four: bool
    deflect: bool
    multiples: bool
    partners: bool
    scoring: Int8
