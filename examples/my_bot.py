"""A first bot: wildfour simulate --bots examples/my_bot.py:MyBot,random"""


class MyBot:
    """Plays wilds last, and prefers the most frequent colour in its hand."""

    def choose(self, view):
        colors = [card.color for card in view.hand]
        plays = [action for action in view.legal if action.card]
        if not plays:
            return view.legal[0]  # Draw, pass, accept, or name a colour.
        colored_plays = [play for play in plays if play.card.color]
        candidates = colored_plays or plays
        return max(candidates, key=lambda play: colors.count(play.color or play.card.color))
