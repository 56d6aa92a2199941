"""Plays with the mouse, using only the controls that the page offers."""

import time

_STALL_TIMEOUT_SECONDS = 120
_NO_DIALOG_SELECTOR = "body:not(:has(dialog[open]))"

# In order of preference. Nobody challenges or catches, and Uno is always armed.
_CLICK_SELECTORS = [
    "dialog[open] .picker-option",
    "dialog[open]:not(.results) .primary",
    "dialog[open].results [data-key=next].primary:not([aria-pressed])",
    f"{_NO_DIALOG_SELECTOR} .actions [data-key=Scores]",
    f"{_NO_DIALOG_SELECTOR} .actions .uno[aria-pressed=false]",
    f"{_NO_DIALOG_SELECTOR} .hand [data-playable]",
    f"{_NO_DIALOG_SELECTOR} .table[data-in-turn] .actions .primary",
]
_FIND_NEXT_CLICK = """async (selectors) => {
  await new Promise(requestAnimationFrame);
  const target = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
  if (!target || target.textContent === "Rematch") return null;
  const { x, y } = target.getBoundingClientRect();
  return [x + 14, y + 20];
}"""
_READ_SEATS_TEXT = "document.querySelector('.seats').textContent"


def play_until(players, is_done):
    seats_text, last_change_time = None, time.monotonic()
    while not is_done():
        if seats_text != (seats_text := players[0].page.evaluate(_READ_SEATS_TEXT)):
            last_change_time = time.monotonic()
        assert time.monotonic() - last_change_time < _STALL_TIMEOUT_SECONDS, (
            f"No seat changed for {_STALL_TIMEOUT_SECONDS} s"
        )
        for player in players:
            if point := player.page.evaluate(_FIND_NEXT_CLICK, _CLICK_SELECTORS):
                player.page.mouse.move(0, 0)
                player.page.mouse.click(*point)


def finish_match(*players):
    play_until(players, lambda: players[0].page.locator("dialog >> text=Rematch").count())
