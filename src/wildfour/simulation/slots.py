"""Many rounds in arrays, with a queue of decisions for which policy bots are called in batches."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np

from wildfour.bots import Bot
from wildfour.bots.checked_bot import get_caller
from wildfour.bots.custom import format_exception
from wildfour.bots.policy import MaskedActionError, PolicyBot
from wildfour.game.round import Round
from wildfour.game.rules import Rules
from wildfour.inference.void_tracking import UNREAD_EVENT_MASK
from wildfour.jit.structs import copy_struct, create_struct_array
from wildfour.kernel.state import NOBODY, State
from wildfour.runtime.compiled_driver import RoundState
from wildfour.runtime.encoding.actions import create_decisions
from wildfour.runtime.encoding.layout import EnvLayout, get_layout
from wildfour.runtime.encoding.writers import Int8Matrix
from wildfour.runtime.round_loop import BOT_FAULT
from wildfour.simulation.driver_structs import create_lineup, create_round_state, resolve_addresses
from wildfour.simulation.errors import BotError
from wildfour.simulation.slot_loop import SlotLoop, SlotParameters, SlotVariant, choose_slot_variant


class SlotArray:
    """`slot_count` copies of a round with one of `bots` per seat. None is a learner's seat."""

    def __init__(
        self,
        slot_type: type[RoundState],
        slot_count: int,
        bots: Sequence[Bot | None],
        names: Sequence[str],
        rules: Rules,
        target: int | None = None,
    ) -> None:
        self._bots, self._names, self._rules = bots, names, rules
        self._caller = get_caller(bots)
        self.lineup, sights = create_lineup(bots)
        has_memory = bool(self.lineup.memory_mask)
        self._sights = np.tile(cast(Any, sights), slot_count if has_memory else 1)
        self.parameters = SlotParameters(sight_stride=len(bots) * has_memory)
        slot = slot_type()
        copy_struct(slot, create_round_state(len(bots), rules, target))
        slot.uncalled = NOBODY  # A variant in which it is constant never writes it.
        slot.muted_event_mask = 0 if has_memory else UNREAD_EVENT_MASK
        self.slots: Any = np.tile(cast(Any, create_struct_array([slot])), slot_count)
        self._queries = create_decisions(slot_count)
        self._layouts_by_policy: dict[PolicyBot, EnvLayout] = {}
        for seat, bot in enumerate(bots):
            if isinstance(bot, PolicyBot):
                layout = self._layouts_by_policy[bot] = get_layout(len(bots), bot.calls_uno, rules)
                self.parameters.policy_mask_sizes[seat] = len(layout.actions)
                self.parameters.skipping_mask |= 1 << seat
        self._observation_size = get_layout(len(bots), False, rules).observation_size
        mask_size = max(self.parameters.policy_mask_sizes)
        self._query_masks = np.empty((slot_count if mask_size else 0, mask_size), np.int8)

    @cached_property
    def variant(self) -> SlotVariant:
        """The variant of the loop. `lineup` must not change once this is read."""
        return choose_slot_variant(self._bots, self.lineup, self._rules)

    def run_loop(self, loop: SlotLoop, decisions: Any) -> None:
        """Apply `decisions`, then alternate `loop` and the policy bots until no query is left."""
        for _ in self.generate_answers(loop, decisions):
            pass

    def generate_answers(self, loop: SlotLoop, decisions: Any) -> Iterator[Any]:
        """Like `run_loop`, but yield each batch of queries once it is answered."""
        masks = self._query_masks
        while True:
            row_count = min(len(decisions), len(masks))
            # This array is new for each call, because a policy may keep its arguments.
            observations = np.empty((row_count, self._observation_size), np.int8)
            query_count = self._caller(
                loop,
                self.parameters,
                self.slots,
                self.lineup,
                self._sights,
                decisions,
                self._queries,
                observations,
                masks,
            )
            if query_count == BOT_FAULT:
                reason = "raised or chose an illegal action. Simulate it with `random` for details."
                raise self.create_bot_error(self._queries[0], reason)
            if not query_count:
                return
            decisions = self._queries[:query_count]
            self._answer_queries(decisions, observations[:query_count], masks[:query_count])
            yield decisions

    def copy_round(self, slot_index: int) -> Round:
        """Return a copy of a slot's round. Its history starts with a deal of the current hands."""
        state = State.from_buffer_copy(self.slots[slot_index].tobytes())
        return Round.from_snapshot(state, self._rules)

    def create_bot_error(self, decision: Any, reason: str) -> BotError:
        seat = int(decision["seat"])
        return BotError(self._names[seat], seat, reason, self.copy_round(decision["slot_index"]))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "variant"}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        resolve_addresses(self.lineup, self._bots)

    def _answer_queries(self, queries: Any, observations: Int8Matrix, masks: Int8Matrix) -> None:
        """Set the action of each of `queries`, with one call of each policy bot."""
        if len(self._layouts_by_policy) == 1:
            self._call_policy(next(iter(self._layouts_by_policy)), queries, observations, masks)
            return
        for bot, layout in self._layouts_by_policy.items():
            is_policy_seat = np.array([seat_bot is bot for seat_bot in self._bots])
            rows = np.flatnonzero(is_policy_seat[queries["seat"]])
            if rows.size:
                own_queries = queries[rows]
                own_masks = np.ascontiguousarray(masks[rows, : len(layout.actions)])
                self._call_policy(bot, own_queries, observations[rows], own_masks)
                queries[rows] = own_queries

    def _call_policy(
        self, bot: PolicyBot, queries: Any, observations: Int8Matrix, masks: Int8Matrix
    ) -> None:
        try:
            bot.choose_batch(self._layouts_by_policy[bot], queries, observations, masks.view(bool))
        except MaskedActionError as error:
            reason = f"chose action {error.description}, which is not legal."
            raise self.create_bot_error(queries[error.row], reason) from None
        except (Exception, SystemExit) as error:
            reason = f"raised {format_exception(error)}, in a batch that began with this decision."
            raise self.create_bot_error(queries[0], reason) from error
