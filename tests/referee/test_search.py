import re
from itertools import chain

import pytest

from wildfour import Rules
from wildfour.game.limits import AUTO_TARGET
from wildfour.language import CODES, language_for
from wildfour.referee.questions import build_questions
from wildfour.referee.search import search_rules
from wildfour.referee.terms import VOCABULARY

QUESTIONS = [*chain(*build_questions(Rules()).values())]
# Queries in English, French, German and Spanish, by the question that must rank first.
QUERIES = {
    "wild_four": "+4|+ 4|4+|Plus Four|plus4|DRAW 4|draw four|wild draw four|+4s|＋４|plus quatre|"
    "Zieh Vier|más cuatro|chupate 4|when can i play a draw 4",
    "first_wild_four": "first card|what if the first card is a +4|start with draw four|"
    "Première carte|PREMIERE CARTE +4|erste Karte|primera carta",
    "first_action": "first card is a skip|start with a wild|commencer par un joker|"
    "erste Karte Aussetzen|primera carta comodin",
    "finish_on_wild": "can I end on a wild|end on a wild|Can you win on a +4?|uno last card wild|"
    "finir sur un joker|mit Wunschkarte aufhören|mit joker aufhoeren|"
    "terminar con comodín|ganar con un +4",
    "finish_on_action": "finish with an action card|end on a skip|acabar con carta especial|"
    "can you finish with a +2",
    "stack_two": "can I stack|stacking|+2 on +2|stack plus twos|cumuler les +2|+2 stapeln|acumular",
    "stack_four": "stack +4|draw 4 on draw 4|+4 sur +4|se pueden sumar los +4",
    "four_on_two": "+4 on +2|can you put a plus 4 on a plus 2|stack +4 on +2|+4 auf +2",
    "two_on_four": "+2 on +4|draw two on a draw four|can i stack a +2 on a +4|+2 sobre +4",
    "challenge": "who draws after a challenge|chall|challange|contester|anzweifeln|desafío|bluff|"
    "draw 6",
    "late_catch": "is it too late to catch|contre-uno|zu spät|zu spaet erwischt|pillar",
    "forgot_uno": "forgot to say uno|uno|oublié de dire uno|Uno vergessen|no decir uno|"
    "do you have to say uno",
    "draw_to_match": "keep drawing|draw until you can play|piocher jusqu'à|robar hasta poder|"
    "I can't go|nothing to play|no cards to play|je ne peux pas jouer|no puedo jugar",
    "draw_by_choice": "can I pass|peut-on passer|puedo pasar",
    "match_end": "tie|empate|how do you win",
    "wild": "wild on a wild",
    "same_symbol": "skip on skip|can you put a reverse on a reverse|can I stack skips",
    "drawn_card": "play the card I just drew|gezogene Karte sofort legen|carte piochée",
    "deal": "how many cards|who goes first|combien de cartes|wie viele Karten|quién empieza",
    "points": "how many points is a wild|score|valeur des cartes|Punkte|cuánto vale un comodín",
    "two_players": "reverse with 2 players|two player|zu zweit|à deux joueurs|dos jugadores",
    "empty_pile": "deck runs out|pioche vide|Stapel leer|se acaba el mazo",
    "multiples": "two cards at once|same number|plusieurs cartes|mehrere Karten|"
    "two 7s at the same time",
    "seven_zero": "7-0|seven zero|swap hands|Karten tauschen|what does a 7 do",
    "jump_in": "jump-in|out of turn|à la volée|reinwerfen",
    "extra_wilds": "blank card|shuffle hands|carte vierge",
    "fitting": "red on red|which cards can I play|welche Karten passen|5 on a 5|7 on 7|"
    "red 7 on blue 7",
    "action_cards": "action cards|cartes spéciales|Aktionskarten|what does skip do|reverse",
    "wild_on_penalty": "can I play a wild on a +2|joker sur +2|can you play a wild on a draw 4",
    "deflect": "block a +2|reverse a +4|can you skip a draw 2",
}


def search_ids(query, language_code="en"):
    result = search_rules(query, Rules(), AUTO_TARGET, language_for(language_code))
    return [question.id for question in result.questions]


@pytest.mark.parametrize("language_code", CODES)
def test_typed_query_ranks_expected_question_first(language_code):
    mismatches = {
        query: (expected_id, ids[:2])
        for expected_id, queries in QUERIES.items()
        for query in queries.split("|")
        if (ids := search_ids(query, language_code))[:1] != [expected_id]
    }
    assert not mismatches


@pytest.mark.parametrize("language_code", CODES)
def test_title_ranks_its_own_question_first(language_code):
    translate = language_for(language_code).say
    first_ids = [search_ids(translate(item.title), language_code)[0] for item in QUESTIONS]
    assert first_ids == [question.id for question in QUESTIONS]


@pytest.mark.parametrize("query", ["", "  ", "?!", "the", "xylophone", "(.*", "\0", "李雷"])
def test_query_without_known_term_matches_nothing(query):
    assert search_ids(query) == []


def test_rulebook_paragraph_matches_without_question():
    result = search_rules("empty their hand", Rules(), AUTO_TARGET, language_for("en"))
    assert [item.text for item in result.paragraphs] == [
        "The first to empty their hand wins the round."
    ]


@pytest.mark.parametrize("query", ["5 on a 5", "how do you win"])
def test_homonym_does_not_match_challenge_paragraph(query):
    result = search_rules(query, Rules(), AUTO_TARGET, language_for("en"))
    assert result.questions and not any("challenge" in item.text for item in result.paragraphs)


def test_long_query_is_rejected():
    with pytest.raises(ValueError, match="at most 200 characters, not 201"):
        search_ids("a" * 201)


def test_vocabulary_covers_every_question_with_defined_concepts():
    assert VOCABULARY["questions"].keys() == {question.id for question in QUESTIONS}
    concepts = {*re.findall(r"\w+", " ".join(VOCABULARY["questions"].values()))}
    assert concepts == VOCABULARY["concepts"].keys()
