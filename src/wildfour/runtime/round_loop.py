"""The compiled loop over a round, shared by Python bots, environments, rollouts and training."""

from collections.abc import Callable

from wildfour.jit.decorators import kernel
from wildfour.kernel.moves import DECLINE
from wildfour.kernel.state import OVER, State

ACTION_LIMIT = 10_000

# Control codes, used instead of an action code. All are less than DECLINE.
NEEDS_INPUT = -2  # The seat has no compiled policy, so the caller must supply its action.
BOT_FAULT = -3  # A user's compiled policy raised, or returned an illegal action.
STOPPED = -4  # The round is over, or has reached its limit.
LOG_FULL = -5  # The caller must drain the event log.
NO_ACTION = -6  # Continue from the current position.
DEAL = -7  # Start a round, with the given seat as the dealer.


def create_round_loop[S: State, Context](
    choose_action: Callable[[S, Context, int], tuple[int, int]],
    apply_action: Callable[[S, Context, int, int], None],
    is_at_limit: Callable[[S, int], bool],
) -> Callable[[S, Context, int, int], tuple[int, int, int]]:
    """Return the loop specialized for three `kernel` hooks, which cost no calls.

    `choose_action(state, context, previous_action)` returns a seat with its action, DECLINE, or a
    control code that exits the loop. `apply_action(state, context, seat, action)` receives the
    loop's initial action and each later choice. `is_at_limit(state, iteration_count)` stops a
    round that is not over.
    """

    @kernel
    def run_loop(state: S, context: Context, seat: int, action: int) -> tuple[int, int, int]:
        """Apply `action`, and continue. Return the last seat, an exit code and the iterations."""
        iteration_count = 0
        while True:
            apply_action(state, context, seat, action)
            iteration_count += 1
            if (state.phase == OVER) | is_at_limit(state, iteration_count):
                return seat, STOPPED, iteration_count
            seat, action = choose_action(state, context, action)
            if action < DECLINE:
                return seat, action, iteration_count

    return run_loop
