"""The deck. A card is an integer below 54, and a set of cards is a mask with one bit for each."""

import numpy as np

from wildfour.jit.decorators import kernel

RED, YELLOW, GREEN, BLUE, NO_COLOR = range(5)
COLOR_COUNT = 4

ZERO, SEVEN = 0, 7
SKIP, REVERSE, DRAW_TWO, WILD_FACE, WILD_FOUR_FACE = range(10, 15)
FACES_PER_COLOR = 13

WILD = COLOR_COUNT * FACES_PER_COLOR
WILD_FOUR = WILD + 1
CARD_KIND_COUNT = WILD_FOUR + 1
NO_CARD = 63

_FACES = [*range(FACES_PER_COLOR)] * COLOR_COUNT + [WILD_FACE, WILD_FOUR_FACE]


def _get_face_mask(*faces: int) -> int:
    return sum(1 << card for card, face in enumerate(_FACES) if face in faces)


ALL_CARDS = (1 << CARD_KIND_COUNT) - 1
WILDS = _get_face_mask(WILD_FACE, WILD_FOUR_FACE)
NUMBERS = _get_face_mask(*range(SKIP))
SKIPS = _get_face_mask(SKIP)
REVERSES = _get_face_mask(REVERSE)
DRAW_TWOS = _get_face_mask(DRAW_TWO)

# Indexed by colour. The mask of NO_COLOR is empty.
COLOR_MASKS = np.array(
    [((1 << FACES_PER_COLOR) - 1) << (FACES_PER_COLOR * color) for color in range(COLOR_COUNT)]
    + [0]
)

# Indexed by card.
CARD_FACES = np.array(_FACES)
SAME_FACE_MASKS = np.array([_get_face_mask(face) for face in _FACES])
CARD_POINTS = np.array([face if face < SKIP else 20 if face < WILD_FACE else 50 for face in _FACES])
COPY_COUNTS = np.array([1 if face == ZERO else 2 if face < WILD_FACE else 4 for face in _FACES])
MAX_COPY_COUNT = int(COPY_COUNTS.max())

DECK = np.repeat(np.arange(CARD_KIND_COUNT, dtype=np.int8), COPY_COUNTS)
DECK_SIZE = len(DECK)


@kernel
def get_color(card: int) -> int:
    """Return the printed colour of `card`, which for a wild is NO_COLOR."""
    return card // FACES_PER_COLOR


@kernel
def is_wild(card: int) -> bool:
    return card >= WILD
