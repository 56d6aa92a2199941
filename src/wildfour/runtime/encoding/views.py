"""The environments' encoding of a `View`."""

import numpy as np
from numpy.typing import NDArray

from wildfour.game.actions import Action
from wildfour.game.round import View
from wildfour.game.validation import validate_int
from wildfour.inference.void_replay import ReplayState, replay_voids
from wildfour.jit.decorators import entry_point
from wildfour.jit.structs import copy_struct
from wildfour.kernel.moves import DECLINE
from wildfour.kernel.state import Public
from wildfour.runtime.encoding.layout import INVALID_ACTION_CODE, EnvLayout, get_layout, parse_calls
from wildfour.runtime.encoding.writers import Int8Array, write_visible_state


def observe(view: View, calls: str = "auto") -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """Return the observation and the action mask that an environment gives the seat of `view`."""
    seat, layout = _resolve_view(view, calls)
    observation = np.empty(layout.observation_size, np.int8)
    mask = np.empty(len(layout.actions), np.int8)
    _write_view(
        ReplayState(),
        view.public_state,
        view.event_log,
        seat,
        *view.hand_multiset,
        view.legal_masks[0],
        observation,
        mask,
    )
    return observation, mask.view(np.bool_)


def decode_action(view: View, index: int, calls: str = "auto") -> Action | None:
    """Return the action that `index` means for the seat of `view`, or None for `decline`."""
    seat, layout = _resolve_view(view, calls)
    index = validate_int("index", index, 0, len(layout.actions) - 1)
    action_code = int(layout.action_codes[seat, index])
    if action_code == INVALID_ACTION_CODE:
        raise ValueError(f"index {index} swaps with a seat beyond players={view.players}.")
    return None if action_code == DECLINE else Action.from_code(action_code)


def _resolve_view(view: View, calls: str) -> tuple[int, EnvLayout]:
    if not isinstance(view, View):
        raise TypeError(f"view must be a View, such as game.view(0), got {type(view).__name__}.")
    if view.seat is None:
        raise ValueError("view must be a seat's view, got a spectator's.")
    return view.seat, get_layout(view.players, parse_calls(calls), view.rules)


@entry_point
def _write_view(
    state: ReplayState,
    public_state: Public,
    event_log: bytes,
    seat: int,
    held: int,
    spare: int,
    legal_mask: int,
    observation: Int8Array,
    mask: Int8Array,
) -> None:
    """Rebuild the public part of a round in the scratch `state`, and encode it for `seat`."""
    copy_struct(state, public_state)
    replay_voids(state, event_log)
    copy_struct(state, public_state)
    write_visible_state(state, seat, (held, spare), legal_mask, observation, mask)
