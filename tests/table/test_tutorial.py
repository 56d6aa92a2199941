from wildfour.table.tutorial import get_tutorial


def test_each_instruction_names_the_only_playable_card():
    tutorial = get_tutorial()
    previous_updates = [tutorial.update, *(step.update for step in tutorial.steps)]
    for step, update in zip(tutorial.steps, previous_updates, strict=False):
        legal_actions = {legal_action.action for legal_action in update.views[0].legal}
        if step.instruction:
            assert legal_actions - {"pass", "accept"} == {step.action.removesuffix("!")}
        else:
            assert update.game.turn == 1


def test_learner_exposes_the_bluff_and_wins():
    steps = {step.action: step.update for step in get_tutorial().steps}
    assert steps["challenge"].game.counts == (2, 6)
    assert steps["G6!"].game.uncalled is None
    assert steps["Y6"].game.result.winner == 0
