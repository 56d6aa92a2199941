from support.remote import RemoteClient, create_table, http_request


def test_summary_is_a_subset_of_the_room_that_a_spectator_receives(url):
    host = create_table(url, bots=["easy"], start=True)
    guest = RemoteClient(host.link)
    assert guest.request("join", name="Ben") == "ack"
    guest.close()
    while not any(watcher["away"] for watcher in host.update["room"]["watchers"]):
        host.receive()

    summary = http_request("GET", f"{host.link}/summary.json").json()

    assert summary == {
        "stage": "playing",
        "seats": [
            {"id": 1, "name": "Ann", "bot": None, "away": False},
            {"id": 2, "name": "Pip", "bot": "easy", "away": False},
        ],
        "watchers": [{"id": 3, "name": "Ben", "bot": None, "away": True}],
    }
    room = RemoteClient(host.link).update["room"]
    for group in ("seats", "watchers"):
        for member, player in zip(summary[group], room[group], strict=True):
            assert member.items() <= player.items()


def test_summary_translates_the_name_of_an_unnamed_host(url):
    link = http_request("POST", f"{url}/api/tables").json()["link"]
    summaries = [
        http_request("GET", f"{link}/summary.json?language={code}") for code in ("en", "de")
    ]
    assert [summary.json()["seats"][0]["name"] for summary in summaries] == ["Player", "Spieler"]


def test_summary_of_unknown_table_is_404(url):
    for table_id in ("a" * 16, "%00"):
        response = http_request("GET", f"{url}/t/{table_id}/summary.json")
        assert (response.status_code, response.json()["code"]) == (404, "no_such_table")
