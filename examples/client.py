"""A complete client: it joins a table, agrees to its rules, and plays the first legal action.

python examples/client.py LINK [NAME]
"""

import json
import secrets
import sys

from websockets.sync.client import connect


def generate_requests(update):
    """Yield the requests to send in response to `update`."""
    room, game = update["room"], update["game"]
    own_player = next((player for player in room["seats"] if player["id"] in update["you"]), None)
    if own_player is None:
        return
    if room["stage"] == "lobby" and not own_player["ready"]:
        yield {"type": "agree", "revision": room["revision"]}
    elif room["stage"] == "round_over" and not own_player["ready"]:
        yield {"type": "ready"}
    elif room["stage"] == "playing" and not room["paused"]:
        view = update["views"][0]
        if view["legal"] and not view["automatic"]:
            legal_action = view["legal"][0]
            action = legal_action["action"] + ("!" if legal_action["needs_call"] else "")
            yield {"type": "act", "seat": view["seat"], "action": action, "moment": game["moment"]}


def play_match(link, name="Example"):
    with connect(link.replace("http", "ws", 1).rstrip("/") + "/ws") as socket:

        def send_request(request):
            socket.send(json.dumps({**request, "id": secrets.token_hex(8)}))

        socket.send(json.dumps({"type": "hello"}))
        send_request({"type": "join", "name": name})
        for message in map(json.loads, socket):
            if message["type"] == "error" and (message["fatal"] or message["code"] == "bad_name"):
                sys.exit(message["message"])
            if message["type"] != "update":
                continue
            for view in message["views"]:
                for event in view["events"]:
                    if event["text"]:
                        print(event["text"])
            if message["room"]["stage"] == "match_over":
                winner = message["room"]["seats"][message["game"]["result"]["match_winner"]]
                print(winner["name"], "wins the match.")
                return
            for request in generate_requests(message):
                send_request(request)


if __name__ == "__main__":
    play_match(*sys.argv[1:])
