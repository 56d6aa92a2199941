"""The television page: its content, its legibility, and that it never acts as a player."""

import json
import re
from contextlib import ExitStack, contextmanager
from uuid import uuid4

import httpx
import pytest
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.chromium import INSECURE_HOSTNAME
from support.browser.layout import assert_no_overlap, resize_viewport
from support.browser.player_page import PHONE_VIEWPORT, create_arranger
from websockets.sync.client import connect

pytestmark = pytest.mark.slow
FULL_HD_VIEWPORT = 1920, 1080
UHD_VIEWPORT = 3840, 2160
# On a 55-inch screen, 2.6% of the height is 18 mm, which subtends 20 arcminutes at three metres.
MIN_FONT_FRACTION = 0.026
GUEST_NAMES = ["Ben", "Grandma Josephine", "Dev", "Eleanor", "Fay", "Gus", "Hal", "Ida", "Jo"]
TEN_HANDS = ["R1", *(f"{color}{face} {color}{face + 3}" for color in "YGB" for face in (2, 3, 4))]
MEASURE_TEXTS = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!data.trim() || parentElement.closest(".visually-hidden")) continue;
    if (!parentElement.checkVisibility()) continue;
    const { left, top, right, bottom } = parentElement.getBoundingClientRect();
    const margin = Math.min(left, top, innerWidth - right, innerHeight - bottom);
    texts.push([data, parseFloat(getComputedStyle(parentElement).fontSize), margin]);
  }
  return texts;
}"""

# Records the sockets and the wake lock requests. Plain http has no `navigator.wakeLock`.
INSTALL_SPIES = """
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); sockets.push(this); }
  };
  window.wakeLockCount = 0;
  navigator.wakeLock = { request: async () => (wakeLockCount++, { release() {} }) };
"""


@contextmanager
def connect_client(table_url, token=None):
    """Yield a function that sends a request, and returns the latest update once it is accepted."""
    url = table_url.replace("http", "ws", 1).replace(INSECURE_HOSTNAME, "127.0.0.1") + "/ws"
    with connect(url, proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": token}))

        def send_request(request_type, **fields):
            request_id, update = uuid4().hex, None
            socket.send(json.dumps({"type": request_type, "id": request_id, **fields}))
            while (message := json.loads(socket.recv(timeout=30))).get("id") != request_id:
                update = message if message["type"] == "update" else update
            assert message["type"] == "ack", message
            return update

        yield send_request


def assert_legible(page, disjoint_selector):
    """Check the font sizes, the bounds and the overlaps at each television size."""
    for width, height in UHD_VIEWPORT, FULL_HD_VIEWPORT:
        resize_viewport(page, width, height)
        texts = page.evaluate(MEASURE_TEXTS)
        assert len(texts) > 3
        assert [text for text, size, _ in texts if size < MIN_FONT_FRACTION * height] == []
        assert [text for text, _, margin in texts if margin < 0] == []
        assert_no_overlap(page, disjoint_selector)
    assert_accessible(page)


def test_television_follows_match_from_code_to_rematch(start_server, create_player):
    url = start_server(create_arranger(["R1 R2", "R7 G8 B9 W4"]))
    ann = create_player("Ann").create_table(url)
    table_url = ann.page.url
    code = ann.page.evaluate(
        "fetch(location.pathname + '/code', {method: 'POST'}).then((response) => response.json())"
    )["code"]

    # The television shares the host's localStorage, and so its token.
    television = ann.page.context.new_page()
    television.add_init_script(INSTALL_SPIES)
    sent_frames, received_frames = [], []

    def record_frames(socket):
        socket.on("framesent", lambda frame: sent_frames.append(json.loads(frame)))
        socket.on("framereceived", lambda frame: received_frames.append(frame))

    television.on("websocket", record_frames)
    television.goto(f"{url}/tv")
    television.get_by_label("Table code").fill(code.lower())
    television.keyboard.press("Enter")
    expect(television.locator(".display-code")).to_have_text(code)
    expect(television.get_by_role("img", name="QR code")).to_be_visible()
    expect(television.get_by_text("Official rules")).to_be_visible()
    assert television.evaluate("wakeLockCount") == 1

    ben = create_player("Ben")
    ben.page.goto(url)
    ben.page.get_by_label("Table code").fill(f" {code[:3].lower()} {code[3:]} ")
    ben.click_button("Join")
    ben.page.get_by_role("button", name="Join the table").wait_for()
    assert ben.page.url == table_url
    ben.join_table(ann)
    expect(television.locator(".display-roster .name")).to_have_text(["Ann", "Ben"])
    ann.select_setting(re.compile("^(One|1) round", re.IGNORECASE))
    assert_legible(television, ".display-lobby section > *")

    ann.start_match(ben)
    expect(television.get_by_role("heading", name=re.compile("Ann.*turn"))).to_be_visible()
    expect(television.locator(".card-count")).to_have_text(["2", "4"])
    ann.click(ann.page.locator(".actions .uno"))
    ann.play_card("R1")
    expect(television.get_by_role("img", name="Top card: Red 1")).to_be_visible()
    expect(television.get_by_role("log", name="What happened")).to_contain_text("Red 1")
    with connect_client(table_url) as send_request:
        (player_id,) = send_request("join", name="Cat")["you"]
        send_request("say", player=player_id, text="<b>Go</b> Ben!")
        send_request("emote", player=player_id, emote="wow")
    messages = television.get_by_role("log", name="Chat").locator("p")
    expect(messages).to_contain_text(["Cat<b>Go</b> Ben!", "Wow"])
    assert_legible(television, ".seat, .piles, .display-status, .display-feed")
    updates = [frame for frame in received_frames if json.loads(frame)["type"] != "welcome"]
    assert any(json.loads(frame)["type"] == "delta" for frame in updates)
    assert not re.search('"(R2|R7|G8|B9|W4)"', "".join(updates))

    television.evaluate("sockets[0].close()")
    ben.play_card("R7")
    ann.play_card("R2")
    expect(television.locator(".podium .name")).to_have_text(["Ann", "Ben"])
    assert_legible(television, ".display-results h2, .podium li")
    ann.click_button("Rematch")
    expect(television.locator(".display-code")).to_have_text(code)
    assert television.evaluate("sockets.length") == 2
    expected_hello = {"type": "hello", "display": True, "language": "en", "since": 0}
    assert sent_frames[0] == expected_hello | {"deltas": True}

    television.get_by_role("button", name="Full screen").click()
    expect(television.locator("html:fullscreen")).to_be_visible()

    # The host's token is still stored.
    ann.page.reload()
    expect(ann.get_button("Deal")).to_be_visible()


def test_television_fits_ten_seats(start_server, create_player, socket_guests):
    ann = create_player("Ann").create_table(start_server(create_arranger(TEN_HANDS)))
    television = create_player(viewport=FULL_HD_VIEWPORT).page
    television.goto(f"{ann.page.url}/tv")
    socket_guests.join_table(ann, GUEST_NAMES)
    expect(television.locator(".display-roster li")).to_have_count(10)
    assert_legible(television, ".display-roster li, .display-rules, .display-invitation")

    ann.start_match()
    expect(television.locator(".seat")).to_have_count(10)
    expect(television.locator(".seat .name").nth(2)).to_contain_text("Grand")
    assert_legible(television, ".seat, .piles, .display-status, .display-feed")
    resize_viewport(television, *PHONE_VIEWPORT)
    assert_no_overlap(television, ".seat, .piles, .display-status, .display-feed")

    ann.play_card("R1")
    expect(television.locator(".scores li")).to_have_count(10)
    assert_legible(television, ".display-results h2, .scores li, .display-status")

    table_id = ann.page.url.rpartition("/")[2]
    token = ann.page.evaluate(f"JSON.parse(localStorage['wildfour.1.token.{table_id}'])")
    with connect_client(ann.page.url, token) as send_request:
        send_request("set_last_round", seconds=1800)
        expect(television.locator(".display-last-round")).to_have_text("Last round in 30 min")
        assert_no_overlap(television, "header > :not(:empty)")
        send_request("set_last_round", seconds=0)
        expect(television.locator(".display-last-round")).to_have_text("Last round")


@pytest.mark.parametrize(
    ("seat_count", "rules", "target", "item_selector"),
    [
        (4, ["partners"], 500, ".scores li"),
        (10, ["partners"], 500, ".scores li"),
        (10, [], 50, ".podium li, .podium-rest li"),
    ],
)
def test_results_fit_with_long_names_and_chat(
    start_server, create_player, seat_count, rules, target, item_selector
):
    url = start_server(create_arranger(TEN_HANDS[:seat_count]))
    host_name, *guest_names = (f"{name:m<20}" for name in ["Ann", *GUEST_NAMES][:seat_count])
    table = httpx.post(
        url.replace(INSECURE_HOSTNAME, "127.0.0.1") + "/api/tables",
        json={"name": host_name, "settings": {"rules": rules, "target": target, "timer": None}},
        trust_env=False,
    ).json()
    table_url = f"{url}/t/{table['table']}"
    television = create_player(language="de").page
    television.goto(f"{table_url}/tv")
    expect(television.locator(".display-lobby")).to_be_visible()
    with ExitStack() as stack:
        send_as_host = stack.enter_context(connect_client(table_url, table["token"]))
        guest_senders = [stack.enter_context(connect_client(table_url)) for _ in guest_names]
        for send_request, name in zip(guest_senders, guest_names, strict=True):
            revision = send_request("join", name=name)["room"]["revision"]
        for send_request in guest_senders:
            send_request("agree", revision=revision)
        update = send_as_host("start")
        send_as_host("act", seat=0, action="R1", moment=update["game"]["moment"])
        expect(television.locator(".display-results")).to_be_visible()
        send_as_host("say", player=update["you"][0], text="long words " * 18)
        expect(television.locator(".display-messages p")).to_be_visible()
        assert_legible(television, f"h2, {item_selector}, .display-status, .display-feed")
