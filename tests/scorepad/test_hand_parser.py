import pytest

from wildfour.game.cards import CARDS
from wildfour.language import CODES, language_for
from wildfour.scorepad.hand_parser import TypedHand, parse_hand


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7 7 skip +4", "7 7 S W4"),
        ("\ufeff 7,7 ;SKIP\r\n\r\n＋４.", "7 7 S W4"),
        ("seven and a skip", "7 S"),
        ("0 s r d w w4", "0 S R D W W4"),
        ("r7 YS gr b+2 R+2", "R7 YS GR BD RD"),
        ("red 7 blue skip 3", "R7 BS 3"),
        ("7 red 5 blue", "R7 B5"),
        ("7 red 5 blue wild", "R7 B5 W"),
        ("red 7 5 blue", "R7 B5"),
        ("2 +2 4 +4", "2 D 4 W4"),
        ("+2+2 +4+4", "D D W4 W4"),
        ("2+ 4+ d2", "D W4 D"),
        ("draw two, plus 2, Wild Draw Four, draw 4, wild", "D D W4 W4 W"),
        ("red draw 2 rev reverse", "RD R R"),
        ("7 + 3 + skip", "7 3 S"),
        ("+ 2, r7g5 7skip skip+4, stop", "D R7 G5 7 S S W4 S"),
        ("7-7-skip", "7 7 S"),
        ("2x skip, 3 x 7, +4 x2, 2×5", "S S 7 7 7 W4 W4 5 5"),
        ("2 skips two 7s 3 wilds", "S S 7 7 W W W"),
        ("2 red skips", "S S"),
        ("two +4s", "W4 W4"),
        ("shuffle hands, wild swap hands, blank, customizable, wx 7", "WX WX WX WX WX 7"),
        ("7 rouge et passe-tour, inversion, joker", "R7 S R W"),
        ("passe 3 changement de sens", "S 3 R"),
        ("grüne 7 und Aussetzen Richtungswechsel Farbwahl", "G7 S R W"),
        ("salto y reversa, comodin, 7 azul", "S R W B7"),
        ("7,7,Skip,+4", "7 7 S W4"),
        ("７ ７ skip ＋４", "7 7 S W4"),
        ('\u200e"7\u200b 7" (skip), [+4]!\u200f', "7 7 S W4"),
        ("7、7: skip – +4?", "7 7 S W4"),
        ("7 plus 7 plus skip", "7 7 S"),
        ("2 wild cards, a skip card, three sixes", "W W S 6 6 6"),
        ("pick up 2, take four, miss a turn", "D W4 S"),
        ("two seven nine", "2 7 9"),
        ("5 b, g 3", "B5 G3"),
        ("sept sept passe plus quatre", "7 7 S W4"),
        ("zéro, deux jokers, super joker, 2 inversions", "0 W W W4 R R"),
        ("sieben acht, zwei 7er, zieh vier, zwei ziehen, drei Neunen", "7 8 7 7 W4 D 9 9 9"),
        ("siete, dos sietes, dos comodines, más cuatro, chupa 2", "7 7 7 W W W4 D"),
        ("", ""),
    ],
)
def test_typed_cards(text, expected):
    assert parse_hand(text) == TypedHand(expected.split())


@pytest.mark.parametrize(
    ("text", "cards", "points"),
    [
        ("35", [], 35),
        (" 120 points", [], 120),
        ("7 pts", [], 7),
        ("35pts", [], 35),
        ("total: 35", [], 35),
        ("= 35", [], 35),
        ("20+50 ", [], 70),
        ("20 20 7", ["7"], 40),
        ("2x20 skip", ["S"], 40),
    ],
)
def test_numbers_of_several_digits_are_points(text, cards, points):
    assert parse_hand(text) == TypedHand(cards, points)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wild +4", "W W4"),
        ("wild 4", "W 4"),
        ("+4 wild", "W4 W"),
        ("draw four wild", "W4 W"),
        ("7 r", "7 R"),
        ("two skip", "S S"),
        ("one skip two +4", "S W4 W4"),
        ("zwei Aussetzen", "S S"),
        ("deux 7", "7 7"),
        ("7+2", "7 2"),
        ("7 + 2", "7 2"),
        ("7 plus 2", "7 D"),
        ("7 skip + 4", "7 S W4"),
        ("Joker +4", "W4"),
        ("comodin +4", "W4"),
    ],
)
def test_text_with_two_readings_is_flagged(text, expected):
    assert parse_hand(text) == TypedHand(expected.split(), is_ambiguous=True)


@pytest.mark.parametrize("text", ["079", "1,000"])
def test_number_with_two_readings_is_flagged(text):
    assert parse_hand(text).is_ambiguous


@pytest.mark.parametrize("code", CODES)
def test_every_displayed_label_is_parsed_as_its_card(code):
    for card in CARDS:
        assert parse_hand(language_for(code).say(card.label)).cards == [card]


@pytest.mark.parametrize(
    "text",
    [
        "7 banana",
        "red",
        "red blue 7",
        "-5",
        "1.5",
        "123456",
        "2x",
        "2x 3x 7",
        "0x skip",
        "red 35",
        "draw",
        "7 7 = 14",
        "3 cards",
    ],
)
def test_unknown_word_is_rejected(text):
    with pytest.raises(ValueError, match="is not a card"):
        parse_hand(text)
