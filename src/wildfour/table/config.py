"""A table's delays and timeouts, in seconds."""

from dataclasses import dataclass, replace
from typing import Self

from wildfour.protocol.settings import BotSpeed

# The bounds between which each delay is sampled.
type DelayRange = tuple[float, float]

# These multiply only `move_delay` and `follow_up_delay`, so no window for a person's jump, call
# or catch becomes shorter.
BOT_DELAY_FACTORS: dict[BotSpeed, float] = {"slow": 1.8, "normal": 1.0, "fast": 0.4}


@dataclass(frozen=True, kw_only=True)
class TimingConfig:
    settle_delay: float = 1.5  # Added after a deal or a pause, for people to read their cards.
    move_delay: DelayRange = (0.9, 1.7)  # Before a bot's move.
    follow_up_delay: DelayRange = (0.6, 0.9)  # Before a bot's next action in the same turn.
    forced_move_delay: DelayRange = (0.9, 3.5)  # Before the table passes or accepts for a person.
    # Before a bot's jump. The upper bound is also the window that bots leave for a person's jump.
    jump_delay: DelayRange = (1.1, 1.8)
    call_grace_period: float = 1.0  # Catches are queued for this long, and a call preempts them.
    missed_call_hold: float = 2.0  # Play is suspended for this long after a missed call.
    person_catch_delay: DelayRange = (1.5, 1.9)  # After the grace period, and within the hold.
    bot_catch_delay: DelayRange = (3.0, 3.6)  # Longer, so that a person can catch the bot first.
    missed_call_probability: float = 0.3  # For an easy bot.
    jump_choice_timeout: float = 6.0  # For a person to choose the swap target of a jump.
    away_timeout: float = 30.0  # For a person to reconnect, or to respond to a nudge.
    scores_timeout: float = 20.0  # To read the scores, at a table with a turn timer.
    timer_scale: float = 1.0  # Multiplies `TableSettings.timer`.
    # For solo play: while a person can jump in or catch, bots wait until that is declined.
    waits_for_decline: bool = False

    def scale_delays(self, factor: float) -> Self:
        """Multiply the delays by `factor`. 0 removes them, and disables missed calls.

        The `*_timeout` fields and the turn timer are not scaled: they limit a person's decision,
        which takes no less time at a faster table.
        """

        def scale_range(bounds: DelayRange) -> DelayRange:
            return bounds[0] * factor, bounds[1] * factor

        return replace(
            self,
            settle_delay=self.settle_delay * factor,
            move_delay=scale_range(self.move_delay),
            follow_up_delay=scale_range(self.follow_up_delay),
            forced_move_delay=scale_range(self.forced_move_delay),
            jump_delay=scale_range(self.jump_delay),
            call_grace_period=self.call_grace_period * factor,
            missed_call_hold=self.missed_call_hold * factor,
            person_catch_delay=scale_range(self.person_catch_delay),
            bot_catch_delay=scale_range(self.bot_catch_delay),
            missed_call_probability=self.missed_call_probability if factor else 0.0,
        )
