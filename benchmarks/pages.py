"""Time each page in Chromium, on a mobile network: PYTHONPATH=tests python benchmarks/pages.py

The server has no delays, and the network has 10 Mbit/s and a round trip of 40 ms. The server and
the browser share two cores.
"""

import tempfile
import time
from pathlib import Path

from cores import use_cores
from playwright.sync_api import sync_playwright
from support.browser.autoplay import play_until
from support.browser.chromium import launch_chromium
from support.browser.player_page import PHONE_VIEWPORT, PlayerPage
from support.serving import serve_in_thread

from wildfour.game.rules import HOUSE_RULES, OPTIONS
from wildfour.table.config import TimingConfig
from wildfour.table.warmup import warm_up_bots, warm_up_hint

NETWORK_CONDITIONS = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1.25e6,
}


def measure_pages(browser, url, bot_count, switch_names):
    page = browser.new_page(viewport=dict(zip(("width", "height"), PHONE_VIEWPORT, strict=True)))
    cdp_session = page.context.new_cdp_session(page)
    cdp_session.send("Network.enable")
    cdp_session.send("Network.emulateNetworkConditions", NETWORK_CONDITIONS)
    player = PlayerPage(page, "Ann")

    def measure_action(label, action, selector):
        start_time = time.perf_counter()
        action()
        page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)
        print(f"  {label:28}{time.perf_counter() - start_time:5.2f} s", flush=True)

    measure_action("front page, first visit", lambda: page.goto(url), ".landing-body")
    measure_action("lobby", lambda: player.click_button("Play with friends"), ".lobby")
    for _ in range(bot_count):
        player.add_bot("medium")
    player.enable_rules(*(str(OPTIONS[name].title) for name in switch_names))
    measure_action("deal", lambda: player.click_button("Deal"), ".hand button")
    measure_action("reload", page.reload, ".hand button")
    play_until([player], page.locator("dialog[open].results").count)
    replay_button = page.locator("dialog[open].results").get_by_role("button", name="Replay")
    measure_action("replay", replay_button.click, "input[type=range]")
    measure_action("its chart, after that", lambda: None, ".chart")
    print(f"  The round had {page.locator('input[type=range]').get_attribute('max')} actions.")
    page.close()


def main():
    warm_up_bots()
    warm_up_hint()
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for bot_count, switch_names in ((3, ()), (9, HOUSE_RULES)):
            print(f"{bot_count + 1} players, {len(switch_names)} house rules")
            with (
                tempfile.TemporaryDirectory() as data_directory,
                serve_in_thread(
                    Path(data_directory), seed=1, timing=TimingConfig().scale_delays(0)
                ) as url,
            ):
                measure_pages(browser, url, bot_count, switch_names)


if __name__ == "__main__":
    with use_cores(2):
        main()
