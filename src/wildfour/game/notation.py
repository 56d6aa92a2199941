"""Normalization of typed input (`red 7`, `wild green`, `+4 b uno`) to the notation."""

import re
import unicodedata

MAX_INPUT_LENGTH = 100

_DIGIT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SUBSTITUTIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[\s,._\-\ufeff]+", " "),
        (r"\b(and )?(call|say) (?=uno)", ""),
        (r"^ ?uno\b[ !]*([^ !].*)", r"\1!"),  # A leading call: "uno red 7".
        (r"^ ?play\b( (a|an|the|my)\b)?", ""),
        *((rf"(?<![a-z]){word}(?![a-z])", str(digit)) for digit, word in enumerate(_DIGIT_WORDS)),
        (r"(?<=\d) (?=\d)", "?"),  # Keep "1 0" invalid when spaces are removed.
        (" ", ""),
        (r"^((draw|pick(up)?)(a|1)?(card)?|take(a|1)card)$", "draw"),
        (r"^keep(it)?$", "pass"),
        # Colours precede draw cards: "yellow" ends in the w of "w+4", and "red" in the d of "d2".
        ("wild", "w"),
        (r"rev(erse)?|rv", "v"),  # Not "r" yet, which alone is a colour.
        (r"sk(ip)?", "s"),
        ("red", "r"),
        (r"yel(low)?", "y"),
        (r"green|grn", "g"),
        (r"blue?", "b"),
        # After a colour and a number, "+" is the flag of a multiple: "r2+" is not a Draw Two.
        (r"^((?:[rygb]\d|\d[rygb])(?:@\d)?)(\+|plus|(and)?more)(?=$|!|uno)", r"\1&"),
        (r"w?((draw|plus|\+|d)4|4\+)", "w4"),
        (r"(draw|plus|\+|d)2|2\+", "d"),
        (r"swap(with)?(seat)?", "@"),
        (r"(?<=.)(!*uno!*|!+)$", "!"),
        # Both word orders are valid: "7 red", "green wild".
        (r"^([0-9sdv]|r(?=[ygb]))([rygb])(?=$|[@!&])", r"\2\1"),
        (r"(?<=^[rygb])v", "r"),
        (r"^([rygb])(w4?)(?=$|!)", r"\2\1"),
        (r"^(w4?):?([rygb])", r"\1:\2"),
        (r"^(?:colou?r:?)?([rygb])$", r"color:\1"),
        (r"^(uno|catch)!$", r"\1"),
        (r"(?<=\d)&", "+"),
    )
]
_KEYWORD_PATTERN = re.compile(r"draw|pass|accept|challenge|uno|catch|color:?")


def normalize_notation(text: str) -> str:
    """Return `text` in the notation. Invalid input gives a string that is not valid notation."""
    if len(text) > MAX_INPUT_LENGTH:
        return ""
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, replacement in _SUBSTITUTIONS:
        text = pattern.sub(replacement, text)
    keyword = _KEYWORD_PATTERN.match(text)
    keyword_end = keyword.end() if keyword else 0
    return text[:keyword_end] + text[keyword_end:].upper()
