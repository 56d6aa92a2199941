import json
import random
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from support.remote import (
    TIMEOUT_SECONDS,
    RemoteClient,
    create_table,
    get_first_message,
    http_request,
)
from support.serving import invoke_cli

from wildfour.game.events import Played
from wildfour.language import ENGLISH, _, language_for
from wildfour.protocol import messages, requests, responses
from wildfour.protocol.messages import Welcome
from wildfour.server.message_encoding import MessageEncoder
from wildfour.table.broadcast.texts import get_texts
from wildfour.terminal.transport.deltas import DeltaDecoder

PROJECT_ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def finished_round(url):
    """The host of a table, and the result of its first round."""
    host = create_table(url, bots=["easy", "medium"], start=True, settings={"rules": ["stacking"]})
    return host, host.play_round(random.Random(1))


def test_replay_frames_reveal_every_hand(url, finished_round):
    host, result = finished_round
    response = http_request("GET", f"{url}/r/{result['replay']}/frames.json")
    replay = msgspec.json.decode(response.content, type=responses.RoundReplay)
    assert replay.names == ("Ann", "Pip", "Fig") and replay.settings.rules == ("stacking",)
    assert all(tuple(map(len, frame.hands)) == frame.game.counts for frame in replay.frames)
    assert [list(hand) for hand in replay.frames[-1].hands] == result["hands"]
    assert host.link[-16:] not in response.text


def test_downloaded_record_passes_replay_command(url, finished_round, tmp_path):
    host, result = finished_round
    response = http_request("GET", f"{url}/r/{result['replay']}/record.jsonl")
    (record_path := tmp_path / "round.jsonl").write_bytes(response.content)
    output = invoke_cli("replay", record_path).output
    assert "every card follows from the shuffle's secret" in output
    assert host.update["game"]["hash"] in output
    assert response.headers["Content-Disposition"].startswith("attachment")


def test_no_known_identifier_is_the_replay_id_of_an_unfinished_round(url):
    host = create_table(url, bots=["easy"], start=True)
    for identifier in (host.link[-16:], host.update["game"]["hash"], host.token):
        for file_name in ("frames.json", "record.jsonl", "review.json"):
            response = http_request("GET", f"{url}/r/{identifier}/{file_name}")
            assert (response.status_code, response.json()["code"]) == (404, "no_such_replay")


def test_page_is_served_for_table_and_replay_links(url, finished_round):
    host, result = finished_round
    page = http_request("GET", url).text
    for link, expected_status in [
        (host.link, 200),
        (f"{host.link}/tv", 200),
        (f"{url}/tv", 200),
        (f"{url}/learn", 200),
        (f"{url}/t/none/tv", 404),
        (f"{url}/r/{result['replay']}", 200),
        (f"{url}/t/none", 404),
        (f"{url}/r/none", 404),
    ]:
        response = http_request("GET", link)
        assert (response.status_code, response.text) == (expected_status, page)


def test_static_files_are_compressed_cacheable_and_confined_to_web_directory(url):
    script_url = url + re.search(r'src="(/static/[^"]+\.js)"', http_request("GET", url).text)[1]
    headers = http_request("GET", script_url).headers
    assert headers["Content-Encoding"] == "gzip" and "javascript" in headers["Content-Type"]
    conditional_headers = {"If-None-Match": headers["ETag"]}
    assert http_request("GET", script_url, headers=conditional_headers).status_code == 304
    assert http_request("GET", f"{url}/static/%2e%2e/server/app.py").status_code == 404


def test_manifest_and_its_icons_are_served_with_their_types(url):
    response = http_request("GET", f"{url}/manifest.webmanifest")
    assert response.headers["Content-Type"] == "application/manifest+json"
    assert "manifest-src 'self'" in response.headers["Content-Security-Policy"]
    icons = response.json()["icons"]
    assert icons
    for icon in icons:
        assert http_request("GET", url + icon["src"]).headers["Content-Type"] == icon["type"]


def test_texts_include_measured_effect_of_each_house_rule(url):
    switches = http_request("GET", f"{url}/api/texts").json()["switches"]
    assert [bool(switch["effect"]) for switch in switches if switch["house"]] == [True] * 5


def test_qr_code_is_served_only_for_existing_table(url):
    link = create_table(url).link
    response = http_request("GET", f"{link}/qr.svg")
    assert response.headers["Content-Type"] == "image/svg+xml" and response.text.startswith("<svg")
    assert http_request("GET", f"{link}x/qr.svg").status_code == 404


def test_immediate_deal_with_impossible_option_is_rejected(url):
    body = {"bots": ["easy"] * 4, "settings": {"rules": ["partners"]}, "start": True}
    response = http_request("POST", f"{url}/api/tables", json=body)
    assert (response.status_code, response.json()["code"]) == (400, "cannot_start")
    assert "not 5" in response.json()["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot_count", "rules"),
    [(1, ""), (3, "partners multiples stacking deflect force_play hand_size=5 scoring=lowest")],
)
def test_example_client_plays_a_match(url, bot_count, rules):
    settings = {"rules": rules.split(), "target": 100}
    host = create_table(url, bots=["easy"] * bot_count, settings=settings)
    host.request("sit", player=1, seated=False)
    command = [sys.executable, PROJECT_ROOT / "examples/client.py", host.link, "Eve"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as client:
        while host.update["room"]["cannot_start"]:
            host.receive()
        assert host.request("start") == "ack"
        output = client.communicate(timeout=TIMEOUT_SECONDS)[0]
    assert client.returncode == 0
    assert "You are dealt" in output and output.endswith("wins the match.\n")


def test_protocol_docs_name_every_message_and_field_and_have_valid_examples(url):
    page = (PROJECT_ROOT / "docs/protocol.md").read_text()
    documented_names = set(re.findall(r"\w+", " ".join(page.split("`")[1::2])))
    for module in (messages, requests, responses):
        for name, value in vars(module).items():
            if isinstance(value, msgspec.StructMeta) and not name.startswith("_"):
                tag = value.__struct_config__.tag or "type"
                assert {*value.__struct_fields__, tag} <= documented_names
    examples = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    new_table, act_request, delta = map(json.loads, examples)
    decoder, welcome = DeltaDecoder(), Welcome(1, "", get_texts())
    decoder.expand_message(json.loads(MessageEncoder(ENGLISH, uses_deltas=True).encode(welcome)))
    decoder.expand_message({"type": "update", "views": [{}]})
    [narrated] = decoder.expand_message(delta)["views"][0]["events"]
    assert msgspec.convert(narrated["event"], Played) == Played(0, "R5", "R", jumped=False)
    body = http_request("POST", f"{url}/api/tables", json=new_table).json()
    assert RemoteClient(body["link"], body["token"]).request(**act_request) != "bad_message"
    emotes = http_request("GET", f"{url}/api/texts").json()["emotes"]
    assert get_args(requests.EmoteName.__value__) == tuple(emotes)


def test_language_is_chosen_per_connection_and_request(url):
    missing_url = f"{url}/t/{'a' * 16}"
    french_headers = {"Accept-Language": "pt-BR,fr-CA;q=0.8,en;q=0.5"}

    def get_socket_error(headers=None, **hello_fields):
        hello = json.dumps({"type": "hello", **hello_fields})
        return get_first_message(missing_url, hello, additional_headers=headers)["message"]

    def get_http_error(query):
        response = http_request("GET", f"{missing_url}/qr.svg{query}", headers=french_headers)
        return response.json()["message"]

    error_text = _("There is no table at this link.")
    english, french, german = (language_for(code).say(error_text) for code in ("en", "fr", "de"))
    assert len({english, french, german}) == 3
    assert get_socket_error() == get_socket_error(language="xx") == english
    assert get_socket_error(french_headers) == french
    assert get_socket_error(french_headers, language="de") == german
    assert get_http_error("") == french
    assert get_http_error("?language=de") == german

    host = create_table(url)
    guest = RemoteClient(host.link, additional_headers=french_headers)
    guest.request("join", name="Ben")
    notice = _("{name} sits down.", name="Ben")
    assert host.receive_until("update")["notices"] == [notice] != guest.update["notices"]
    assert guest.update["notices"] == [language_for("fr").say(notice)]


def test_uppercase_table_id_redirects_and_invalid_id_returns_404(url):
    link = create_table(url).link
    response = http_request("GET", link[:-16] + link[-16:].upper())
    assert url + response.headers["Location"] == link
    assert [http_request("GET", f"{url}/{prefix}/%00").status_code for prefix in "tr"] == [404, 404]


@pytest.mark.parametrize("path", ["/nowhere", "/t", "/index.html", "/r/a/b"])
def test_unknown_path_returns_the_page_with_404(url, path):
    response = http_request("GET", url + path)
    assert (response.status_code, response.text) == (404, http_request("GET", url).text)


@pytest.mark.parametrize("path", ["/api/nowhere", "/static/none.js", "/r/a/none.json"])
def test_unknown_api_path_returns_json_error(url, path):
    response = http_request("GET", url + path)
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_wrong_method_returns_json_error(url):
    response = http_request("GET", f"{url}/api/tables")
    assert (response.status_code, response.json()["code"]) == (405, "wrong_method")
    assert response.headers["Allow"] == "POST"
