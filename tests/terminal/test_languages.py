"""The terminal clients in French, German and Spanish: typed input, and fit in 80 by 24."""

import re
from collections import defaultdict
from types import SimpleNamespace

import pytest

from wildfour import Card
from wildfour.language import build, language_for
from wildfour.language.vocabulary import translate_to_english
from wildfour.protocol.settings import TableSettings
from wildfour.table.config import TimingConfig
from wildfour.terminal import rule_options
from wildfour.terminal.client import Client
from wildfour.terminal.full_screen.app import MIN_WINDOW_SIZE
from wildfour.terminal.full_screen.rendering.text import wrap_text
from wildfour.terminal.plain import formatter
from wildfour.terminal.plain.parser import parse_move
from wildfour.terminal.transport.local import LocalTransport

pytestmark = pytest.mark.slow


PROMPT_SOURCE_PATTERN = "pages/|refusals|prompts|serializers|hints"


@pytest.fixture(params=build.TRANSLATED_CODES)
def language(request, monkeypatch):
    monkeypatch.setenv("LANGUAGE", request.param)
    return language_for(request.param)


@pytest.mark.parametrize(
    ("code", "input_lines", "expected"),
    [
        ("fr", "Inversion ROUGE", "Vous jouez Inversion rouge."),
        ("fr", "joker; verte", "Vous jouez Joker et demandez du vert."),
        ("fr", "+4 bleu; o", "Vous jouez Joker +4 et demandez du bleu."),
        ("fr", "7 rouge avec pip", "Vous échangez votre main avec Pip."),
        ("fr", "regles", "Les cartes Action."),
        ("es", "comodin +4 azul; si", "Juegas Comodín +4 y pides azul."),
        ("es", "wild; y", "Juegas Comodín y pides amarillo."),
        ("es", "robar", "solo se roba cuando no sirve ninguna"),
        ("de", "rote 7; Pip", "Du tauschst die Karten mit Pip."),
        ("de", "Blau 2", "Blau 2 passt nicht auf Rot 7"),
        ("de", "red reverse", "Du legst Rot Retour."),
    ],
)
def test_translated_input_is_accepted(run_plain_session, monkeypatch, code, input_lines, expected):
    monkeypatch.setenv("LANGUAGE", code)
    assert expected in run_plain_session(
        input_lines, "R7 RR B2 W W4", "Y1 Y2 Y3", rules=("seven_zero",)
    )


def test_every_translated_card_label_parses(language):
    for card in Card:
        assert parse_move(translate_to_english(language.say(card.label)), []) == card


def test_every_translated_help_word_parses(language, monkeypatch):
    def parse_help_words():
        lines = formatter.get_help_lines(
            SimpleNamespace(is_remote=False, unused_moves=set(), option_values={})
        )
        list_texts = (re.split(r"[:.]", lines[index])[1] for index in (0, 2, 3))
        words = (re.split(r", | (?:or|ou|o|oder) ", words) for words in list_texts)
        cards, *other_words = (
            [translate_to_english(word.strip()) for word in word_list] for word_list in words
        )
        return [parse_move(card, []) for card in cards], other_words

    translated_words = parse_help_words()
    monkeypatch.setenv("LANGUAGE", "en")
    assert translated_words == parse_help_words()


def test_every_prompt_and_error_fits_two_lines(language):
    card = max((language.say(card.label) for card in Card), key=len)
    longest_values = defaultdict(lambda: "9" * 8, name="N" * 24, card=card, top=card, face=card)
    prompts = [
        message
        for message in build.load_catalogue(language.code, build.build_template())
        if any(re.search(PROMPT_SOURCE_PATTERN, file) for file, _ in message.locations)
    ]
    assert len(prompts) > 100
    for message in prompts:
        for form in build.get_forms(message.string):
            assert len(wrap_text(form.format_map(longest_values), 78)) <= 2, form


def is_displayed(window, text):
    return "".join(text.split()) in "".join(window.text.split())


@pytest.mark.anyio
async def test_lobby_fits_ten_seats_in_smallest_window(language, open_window):
    transport = LocalTransport.create("Ann", ["medium"] * 9, TableSettings(), should_ask_rules=True)
    async with open_window(transport, Client(transport), MIN_WINDOW_SIZE) as window:
        client = window.client
        await window.press("4")
        await window.wait_for(lambda: client.room.settings.rules)
        text, buttons = window.app.page.get_prompt()
        expected_texts = [text, *(button.label for button in buttons)]
        expected_texts += [preset.description for preset in client.texts.presets]
        expected_texts += [player.name for player in client.room.seats]
        assert [text for text in expected_texts if not is_displayed(window, text)] == []
        await window.press("o")
        for group in rule_options.list_groups(client.texts):
            for option in group.options:
                effect = rule_options.describe_effect(client.texts, option, option.default)
                for text in (option.title, option.description, option.default_summary, effect):
                    assert is_displayed(window, text)
                await window.press("down")


@pytest.mark.anyio
@pytest.mark.parametrize("hand", ["G1 W4", "G1 G2 W4"])
async def test_longest_turn_prompt_fits(language, open_arranged_window, hand):
    hands = hand, "R4 B5 B6", "W4 Y8 Y9"
    async with open_arranged_window(
        *hands, turn=2, rules=("stacking",), timing=TimingConfig().scale_delays(0)
    ) as window:
        await window.wait_for(lambda: window.client.is_own_turn)
        text, buttons = window.app.page.move_input.get_prompt()
        assert {"A", "X", "H"} <= {button.key for button in buttons}
        assert is_displayed(window, text) and all(
            is_displayed(window, button.label) for button in buttons
        )
