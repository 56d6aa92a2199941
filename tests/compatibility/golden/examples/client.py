"""A whole client: it sits at a table, agrees to its rules, and plays the first thing it can.

python examples/client.py LINK [NAME]
"""

import json
import secrets
import sys

from websockets.sync.client import connect


def replies(update):
    """Yield the requests that an update calls for."""
    room, game = update["room"], update["game"]
    me = next((player for player in room["seats"] if player["id"] in update["you"]), None)
    if me is None:
        return
    if room["stage"] == "lobby" and not me["ready"]:
        yield {"type": "agree", "revision": room["revision"]}
    elif room["stage"] == "round_over" and not me["ready"]:
        yield {"type": "ready"}
    elif room["stage"] == "playing" and not room["paused"]:
        view = update["views"][0]
        if view["legal"] and not view["automatic"]:
            option = view["legal"][0]
            action = option["action"] + ("!" if option["needs_call"] else "")
            yield {"type": "act", "seat": view["seat"], "action": action, "moment": game["moment"]}


def play(link, name="Example"):
    with connect(link.replace("http", "ws", 1).rstrip("/") + "/ws") as socket:

        def send(request):
            socket.send(json.dumps({**request, "id": secrets.token_hex(8)}))

        socket.send(json.dumps({"type": "hello"}))
        send({"type": "join", "name": name})
        for message in map(json.loads, socket):
            if message["type"] == "error" and (message["fatal"] or message["code"] == "bad_name"):
                sys.exit(message["message"])
            if message["type"] != "update":
                continue
            for view in message["views"]:
                for told in view["events"]:
                    if told["text"]:
                        print(told["text"])
            if message["room"]["stage"] == "match_over":
                winner = message["room"]["seats"][message["game"]["result"]["match_winner"]]
                print(winner["name"], "wins the match.")
                return
            for request in replies(message):
                send(request)


if __name__ == "__main__":
    play(*sys.argv[1:])
