import pickle
import random

import msgspec
import pytest
from support.positions import play_random_actions

from wildfour import Card, IllegalAction, Round, Rules
from wildfour.game.rules import HOUSE_RULES
from wildfour.game.sentences import tell
from wildfour.language import ENGLISH, Text, language_for, ngettext
from wildfour.language.local import get_local_language

FRENCH, SPANISH, GERMAN = map(language_for, ("fr", "es", "de"))


@pytest.mark.parametrize(
    ("preferences", "code"),
    [
        ("fr", "fr"),
        ("DE-at", "de"),
        ("es_MX.UTF-8", "es"),
        ("pt-BR, pt;q=0.9, es;q=0.8, en;q=0.5", "es"),
        ("en;q=0.1, fr;q=0.9", "fr"),
        ("en;q=0.9, de-AT", "de"),
        ("es ; Q=0.5 , de ; Q=0.5", "es"),
        ("fr;q=0", "en"),
        ("fr-CA;q=0, fr;q=0.3, en;q=0.2", "fr"),
        ("*, fr;q=0.5", "en"),
        ("en;q=0, *", "de"),
        ("fr;q=high", "fr"),
        ("en:fr", "en"),
        ("fry", "en"),
        ("C.UTF-8", "en"),
        ("../fr", "en"),
        (None, "en"),
    ],
)
def test_language_for_selects_highest_weight_then_earliest(preferences, code):
    assert language_for(preferences).code == code


def test_local_language_follows_locale_variable_precedence(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.setenv(name, "")
    for name, code in (("LANG", "de"), ("LC_MESSAGES", "es"), ("LC_ALL", "en"), ("LANGUAGE", "fr")):
        monkeypatch.setenv(name, code)
        assert get_local_language().code == code


def test_error_message_is_english_and_translatable(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    with pytest.raises(IllegalAction, match="Blue Reverse does not go on Red 7") as error_info:
        Round.arrange(["BR R1", "Y1"], top="R7").act(0, "BR")
    message = pickle.loads(pickle.dumps(error_info.value)).message
    assert FRENCH.say(message).startswith("Inversion bleue ne va pas sur 7 rouge")
    assert GERMAN.say(message).endswith("Leg Rot, eine 7 oder einen Joker.")


def test_plural_rules_are_per_language():
    zero_cards = ngettext("{count} card", "{count} cards", 0)
    assert (zero_cards, FRENCH.say(zero_cards), SPANISH.say(zero_cards)) == (
        "0 cards",
        "0 carte",
        "0 cartas",
    )


def test_player_name_is_not_translated():
    game = Round.arrange(["R1 R2 R3", "Y1"], top="R7")
    for name in ("{card}", "Red"):
        (sentence,) = tell(game.copy().act(0, "R1"), [name, "Bo"])
        assert SPANISH.say(sentence) == f"{name} juega 1 rojo."


def test_enc_hook_translates_marked_text():
    message = {"top": Card.YR.label}
    assert msgspec.json.encode(message, enc_hook=SPANISH.say) == b'{"top":"Reversa amarilla"}'
    assert msgspec.json.encode(message, enc_hook=ENGLISH.say) == b'{"top":"Yellow Reverse"}'


def test_every_event_sentence_is_marked():
    for seed in range(20):
        game = Round(3, Rules.from_names(HOUSE_RULES), seed)
        list(play_random_actions(game, random.Random(seed), max_actions=300))
        for sentence in tell(game.history, "ABC", you=0):
            assert isinstance(sentence, Text) and FRENCH.say(sentence) != sentence
