"""A first bot: wildfour simulate --bots examples/my_bot.py:MyBot,random"""


class MyBot:
    """Saves its wilds, and steers toward the colour that it holds most of."""

    def choose(self, view):
        colors = [card.color for card in view.hand]
        plays = [action for action in view.legal if action.card]
        if not plays:
            return view.legal[0]  # Draw, pass, accept, or name a colour.
        plain = [play for play in plays if play.card.color]
        return max(plain or plays, key=lambda play: colors.count(play.color or play.card.color))
