from wildfour import Round, Rules, bots


class FirstActionBot:
    def choose(self, view):
        return view.legal[0] if view.turn == view.seat else None


class ManualCallerBot(FirstActionBot):
    calls_uno = True


def test_calls_and_catches_are_automatic_except_for_manual_callers():
    game = Round.arrange(["R1 R2", "Y1 Y2"], top="R7")
    assert bots.choose_next_action(game, [FirstActionBot(), FirstActionBot()]) == (0, "R1!")
    lineup = [ManualCallerBot(), FirstActionBot()]
    assert bots.choose_next_action(game, lineup) == (0, "R1")
    game.act(0, "R1")
    assert bots.choose_next_action(game, lineup) == (1, "catch")


def test_jump_precedes_turn_and_can_be_declined():
    game = Round.arrange(["R5 R1 R2", "Y5 Y2", "R5 B1"], top="R7", rules=Rules(jump_in=True))
    game.act(0, "R5")
    assert bots.choose_next_action(
        game, [FirstActionBot(), FirstActionBot(), bots.make("random")]
    ) == (2, "R5!")
    assert bots.choose_next_action(game, [FirstActionBot()] * 3) == (1, "Y5!")


def test_round_at_action_limit_has_no_winner():
    assert bots.play_round(Round(2, seed=1), [FirstActionBot(), FirstActionBot()], limit=3) is None
