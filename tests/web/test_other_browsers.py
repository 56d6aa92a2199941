"""A round and a score pad in Firefox and in WebKit, in an insecure context."""

import pytest
from support.browser.drivers import launch_firefox, launch_webkit, to_insecure_url, wait_until

from wildfour import Round

pytestmark = pytest.mark.slow

# Each card but the last skips the bot, so the clicks do not depend on its moves.
HAND = "RS GS W4 BS B1"


def arrange_round(_player_count, rules, _round_number):
    return Round.arrange([HAND, "Y1 Y2 Y3"], top="R5", rules=rules, seed=1)


@pytest.fixture(params=[launch_firefox, launch_webkit], ids=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        yield driver


def play_card(driver, card):
    driver.click(f'.hand [data-card="{card}"][data-playable]')


def test_round_completes_without_script_errors(driver, start_server):
    driver.navigate(to_insecure_url(start_server(arrange_round)))
    assert driver.evaluate("isSecureContext") is False
    driver.click_button("Play with friends")
    driver.click_button("Add easy bot")
    driver.wait_for_expression("document.querySelectorAll('.players li').length === 2")
    driver.click_button("Deal")

    play_card(driver, "RS")
    play_card(driver, "GS")
    play_card(driver, "W4")
    driver.click_button("Blue")
    driver.wait_for_expression("document.querySelector('[data-card=BS][data-playable]') !== null")
    driver.click(".actions .uno")
    play_card(driver, "BS")
    play_card(driver, "B1")

    results = driver.wait_for_expression(
        "document.querySelector('dialog[open].results')?.innerText"
    )
    assert "You win" in results
    assert driver.get_script_errors() == []

    # The assertion above is meaningful only if the driver reports an uncaught exception.
    driver.evaluate("setTimeout(() => { throw new Error('deliberate'); })")
    assert len(wait_until(driver.get_script_errors, "the deliberate script error")) == 1


def test_score_pad_counts_round(driver, start_server):
    driver.navigate(to_insecure_url(start_server()))
    driver.click_button("Play with real cards")
    name_input = "document.querySelector('.pad-add-form input')"
    driver.wait_for_expression(f"{name_input} !== null")
    driver.evaluate(f"{name_input}.value = 'Ann, Ben'")
    driver.click(".pad-add-form button")
    driver.wait_for_expression("document.querySelectorAll('.pad-players li').length === 2")
    driver.click_button("Start")
    driver.click(".winner-picker button")
    for key in "7", "7", "W4":
        driver.click(f'.keypad [data-key="{key}"]')
    driver.click_button("Save the round")
    driver.wait_for_expression("document.querySelector('.total b').textContent === '64'")
    assert driver.get_script_errors() == []
