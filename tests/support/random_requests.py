"""Random requests for a `TableHarness`, most of which are valid."""

import random

from support.option_sets import draw_rules
from support.tabletop import BOT_LEVELS, PLAYER_NAMES, FakeDevice, TableHarness

from wildfour.protocol import requests
from wildfour.protocol.settings import TableSettings

SETTINGS = [
    TableSettings(draw_rules(rng).names, rng.choice([None, 2, 60]), rng.choice([None, 10]))
    for rng in map(random.Random, range(60))
]


def choose_random_request(device, rng):
    room, game = device.room, device.game
    legal = [(view.seat, option) for view in device.update.views for option in view.legal]
    if legal and rng.random() < 0.8:
        seat, option = rng.choice(legal[: rng.choice([1, 1, 99])])  # Usually a play.
        return (
            requests.Act,
            seat,
            option.action + "!" * (bool(option.card) and rng.random() < 0.5),
            game.moment,
        )
    player = rng.choice([0, *(player.id for player in room.seats + room.watchers)])
    rare_requests = [
        (requests.Join, rng.choice(PLAYER_NAMES)),
        (requests.Rename, player, rng.choice(PLAYER_NAMES)),
        (requests.Sit, player, rng.random() < 0.7),
        (requests.Remove, player),
        (requests.MakeHost, player),
        (requests.AddBot, rng.choice(BOT_LEVELS[:2])),
        (requests.SetLevel, player, "easy"),
        (requests.Configure, rng.choice(SETTINGS)),
        (requests.Pause, True),
        (requests.Emote, player, "wow"),
        (requests.Say, player, "Good luck"),
        (requests.SetChat, rng.random() < 0.7),
        (requests.SetBotSpeed, rng.choice(["slow", "normal", "fast"])),
        (requests.ShuffleSeats,),
        (requests.DealIn, player, rng.random() < 0.8),
        (requests.SetLastRound, rng.choice([None, 0, 60])),
    ]
    common_requests = [
        (requests.Agree, room.revision),
        (requests.Start,),
        (requests.Ready,),
        (requests.Rematch,),
        (requests.Pause, False),
    ]
    return rng.choice(rare_requests if rng.random() < 0.15 else common_requests)


def choose_membership_request(device, rng):
    room, claims = device.room, device.update.claims
    player = rng.choice(room.seats).id if room.seats else 0
    return rng.choice(
        [
            (requests.Nudge,),
            (requests.ClaimSeat, player),
            (requests.ClaimSeat, player),
            (requests.AnswerClaim, claims[0].id if claims else 0, rng.random() < 0.5),
            (requests.EndMatch,) if rng.random() < 0.2 else (requests.Stay,),
        ]
    )


def run_random_table(seed, step_count):
    """Return the devices of a table after random play, membership changes and reconnections.

    The first device starts with two seats, and the last two are a spectator and a display.
    """
    rng = random.Random(seed)
    rules = " ".join(draw_rules(rng, players=4).names)
    harness = TableHarness("person person easy", rules, 60, rng.choice([None, 10]), seed=seed)
    assert harness.host.request(requests.Join, "Player") == "ack"
    harness.deal()
    devices = [*harness.people, harness.add_guest(), FakeDevice(harness, is_display=True)]
    for _ in range(step_count):
        device, sample = rng.choice(devices), rng.random()
        if not device.is_connected:
            if sample < 0.2:
                device.connect(rng.choice([0, device.update.seq]))
        elif sample < 0.02:
            device.disconnect()
        elif sample < 0.2:
            harness.advance_clock(rng.choice([0.3, 1, 3, 35]))
        elif sample < 0.25:
            device.send_request(*choose_membership_request(device, rng))
        else:
            device.send_request(*choose_random_request(device, rng))
    return devices
