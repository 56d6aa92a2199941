"""The settings that a table agrees on before the deal."""

from typing import Annotated, Literal

import msgspec
from msgspec.structs import force_setattr

from wildfour.game.limits import DEFAULT_TARGET, MAX_TARGET
from wildfour.game.rules import OPTIONS, Rules

type BotLevel = Literal["easy", "medium", "hard"]
type BotSpeed = Literal["slow", "normal", "fast"]

_MAX_RULE_COUNT = max(16, len(OPTIONS))  # Protocol 1 accepts 16, counting duplicates.
_OMITTED_TARGET = -1  # Below the decoder's minimum, so that no client can send it.


class TableSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`rules` is as in `Rules.names`. A `target` of None means one round. `timer` is in seconds.

    An omitted `target` becomes the default of the scoring in `rules`.
    """

    rules: Annotated[tuple[str, ...], msgspec.Meta(max_length=_MAX_RULE_COUNT)] = ()
    target: Annotated[int, msgspec.Meta(ge=1, le=MAX_TARGET)] | None = _OMITTED_TARGET
    timer: Annotated[int, msgspec.Meta(ge=10, le=600)] | None = None

    def __post_init__(self) -> None:
        if self.target == _OMITTED_TARGET:
            try:
                target = Rules.from_names(self.rules).default_target
            except ValueError:  # The table rejects `rules` later, as `bad_settings`.
                target = DEFAULT_TARGET
            force_setattr(self, "target", target)
