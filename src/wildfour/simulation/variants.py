"""What a compiled loop may assume about its rules and bots, so that unused code folds away."""

from collections.abc import Sequence
from functools import cache

from wildfour.bots.compiled import CompiledBot, Policy, compile_policy
from wildfour.game.rules import HOUSE_RULES, OFFICIAL_RULES
from wildfour.jit.decorators import kernel
from wildfour.jit.specialization import lower_to_specialization
from wildfour.kernel.event_buffer import ALL_KINDS
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import NOBODY
from wildfour.runtime.compiled_driver import Lineup, PolicyCaller, RoundState

# What is constant in a seeded round of bots that read no events.
_UNOBSERVED_FIELDS = {
    "muted_event_mask": ALL_KINDS,
    "event_count": 0,
    "uses_entropy_buffer": False,
    "forced_draw_count": 0,
    "uncalled": NOBODY,  # The driver calls Uno for every seat.
}


@lower_to_specialization(**_UNOBSERVED_FIELDS)
def assume_unobserved(state: RoundState) -> RoundState:
    return state


@lower_to_specialization(
    **_UNOBSERVED_FIELDS, **OFFICIAL_RULES.state_fields, jump_open=False, declined_mask=0
)
def assume_official_rules(state: RoundState) -> RoundState:
    return state


@lower_to_specialization(
    **_UNOBSERVED_FIELDS,
    **{
        name: value
        for name, value in OFFICIAL_RULES.state_fields.items()
        if name not in HOUSE_RULES
    },
)
def assume_house_rules_only(state: RoundState) -> RoundState:
    return state


@lower_to_specialization(memory_mask=0, manual_caller_mask=0, needs_validation=False)
def assume_plain_lineup(lineup: Lineup) -> Lineup:
    return lineup


def find_shared_policy(bots: Sequence[CompiledBot]) -> Policy | None:
    """Return the policy that all of `bots`, which must be built in, run, or None."""
    if not bots:
        return None
    policy = type(bots[0]).policy
    return policy if all(bot.address == compile_policy(policy) for bot in bots) else None


@cache
def create_inlining_caller(policy: Policy) -> PolicyCaller:
    @kernel
    def call_policy(state: RoundState, _lineup: Lineup, sight: Sight) -> int:
        # No hidden card is read, because `create_lineup` also compiles `policy` for `Public`.
        return policy(state, sight)

    return call_policy
