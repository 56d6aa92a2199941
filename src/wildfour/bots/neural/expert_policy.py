"""The policy of `expert`."""

from wildfour.bots.neural.adjustments import adjust_scores
from wildfour.bots.neural.candidates import MAX_CANDIDATES, generate_candidates
from wildfour.bots.neural.network import (
    FEATURE_BUFFER_SIZE,
    NETWORK_NAMES,
    find_argmax,
    get_network_index,
    load_weights,
    score_as_expert,
)
from wildfour.jit.decorators import kernel
from wildfour.jit.stack_alloc import allocate_floats, allocate_ints
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import Public

WEIGHTS = load_weights("expert", NETWORK_NAMES)


@kernel
def choose_expert(public_state: Public, sight: Sight) -> int:
    actions, scores = allocate_ints(MAX_CANDIDATES), allocate_floats(MAX_CANDIDATES)
    action_count = generate_candidates(public_state, sight, actions)
    if action_count > 1:
        weights = WEIGHTS[get_network_index(public_state)]
        features = allocate_floats(FEATURE_BUFFER_SIZE)
        score_as_expert(public_state, sight, weights, actions, action_count, features, scores)
        adjust_scores(public_state, sight, actions, action_count, scores)
    return int(actions[find_argmax(scores, action_count)])
