from wildfour.table.config import TimingConfig


def test_scale_delays_scales_every_delay_and_no_timeout():
    defaults = TimingConfig()
    scaled = vars(defaults.scale_delays(2))
    unchanged = {name for name, value in vars(defaults).items() if scaled[name] == value}
    assert unchanged == {
        "jump_choice_timeout",
        "away_timeout",
        "scores_timeout",
        "timer_scale",
        "missed_call_probability",
        "waits_for_decline",
    }
    assert (scaled["settle_delay"], scaled["move_delay"]) == (3.0, (1.8, 3.4))
