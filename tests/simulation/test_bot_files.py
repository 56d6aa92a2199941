"""Loading custom bots from files."""

from pathlib import Path

import pytest

from wildfour import Round, bots, simulate
from wildfour.bots.custom import is_file_spec, load_bot

EXAMPLES_DIRECTORY = Path(__file__).parents[2] / "examples"
BOT_SOURCE = """
class First:
    def __init__(self, seed=None, depth=1, bluff=True):
        self.seed, self.depth, self.bluff = seed, depth, bluff
    def choose(self, view):
        return view.legal[0]
"""


def write_source(directory, source, name="mine.py"):
    path = directory / name
    path.write_bytes(source.encode())
    return path


@pytest.mark.parametrize(
    "spec", ["a.py:Bot", " a.py : Bot ", "a.py", r"C:\My Bots\A.PY:Bot", "../a.py:Bot:depth=2"]
)
def test_is_file_spec_accepts_paths(spec):
    assert is_file_spec(spec)


@pytest.mark.parametrize("spec", ["casual", "master:bluff=no", "happy", ""])
def test_is_file_spec_rejects_built_in_names(spec):
    assert not is_file_spec(spec)


@pytest.mark.slow
@pytest.mark.parametrize("spec", ["my_bot.py:MyBot", "my_bot.py", "fast_bot.py:blocker"])
def test_example_bot_plays_round(spec):
    lineup = [load_bot(f"{EXAMPLES_DIRECTORY / spec}", seed=1), bots.make("random", seed=2)]
    assert bots.play_round(Round(2, seed=3), lineup) in (0, 1)


def test_seed_and_options_are_passed_to_constructor(tmp_path):
    bot = load_bot(f"{write_source(tmp_path, BOT_SOURCE)}:First:depth=3:bluff=no", seed=5)
    assert (bot.seed, bot.depth, bot.bluff) == (5, 3, False)


def test_file_with_bom_and_crlf_loads_from_directory_with_colon(tmp_path):
    (directory := tmp_path / "C: my bots").mkdir()
    path = write_source(directory, "\ufeff" + BOT_SOURCE.replace("\n", "\r\n"))
    assert load_bot(f" {path} : First ").depth == 1


def test_edited_file_is_reloaded_and_imports_sibling_module(tmp_path):
    write_source(tmp_path, "DEPTH = 9", "sibling_module.py")
    assert load_bot(f"{write_source(tmp_path, BOT_SOURCE)}").depth == 1
    edited_source = "from sibling_module import DEPTH" + BOT_SOURCE.replace(
        "depth=1", "depth=DEPTH"
    )
    assert load_bot(f"{write_source(tmp_path, edited_source)}").depth == 9


NUMBA_PREFIX = "import numpy as np\nfrom numba import njit\n@njit\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "suffix", "message"),
    [
        (BOT_SOURCE, ":Second", "no bot 'Second': try mine.py:First"),
        (BOT_SOURCE, ":First:width=2", "no option 'width'"),
        (BOT_SOURCE + "class Other(First): pass", "", "needs a bot's name"),
        ("x = 1", ":x", "a bot is a class with choose"),
        ("\n1 / 0", ":A", r"ZeroDivisionError: division by zero \(mine.py, line 2\)"),
        ("class A(", ":A", "SyntaxError.*line 1"),
        ("raise SystemExit", ":A", "raised SystemExit"),
        (BOT_SOURCE.replace("depth=1", "depth"), ":First", "SyntaxError"),
        (BOT_SOURCE.replace("seed=None", "seed, size"), ":First", "Making First raised TypeError"),
        (NUMBA_PREFIX + "def f(view): return 1", ":f", r"write f\(table, me\)"),
        (
            NUMBA_PREFIX + "def f(table, me): return table.held[1]",
            ":f",
            "'held', which is no field",
        ),
        (NUMBA_PREFIX + "def f(table, me, w=np.ones(3)): return 1", ":f", "of type ndarray"),
        (NUMBA_PREFIX + "def f(table, me): return open(me)", ":f", "cannot compile f"),
        (NUMBA_PREFIX + "def f(table, me): return 0.5", ":f", "must return a whole number"),
        (
            NUMBA_PREFIX + "def f(table, me): return np.random.randint(9)",
            ":f",
            r"Use roll\(me, n\)",
        ),
    ],
)
def test_invalid_file_error_names_cause(tmp_path, source, suffix, message):
    with pytest.raises(ValueError, match=message):
        load_bot(f"{write_source(tmp_path, source)}{suffix}")


def test_missing_file_error_names_path():
    with pytest.raises(ValueError, match=r"There is no file nowhere\.py"):
        load_bot("nowhere.py:Bot")


@pytest.mark.slow
def test_numba_bot_takes_options():
    spec = f"{Path(__file__).parents[2] / 'examples' / 'fast_bot.py'}:blocker"

    def count_wins(bot):
        return simulate([bot, "casual"], rounds=2000, seed=1).bots[0].wins

    # With no hand that small, the bot is `casual`.
    assert count_wins(f"{spec}:max_size=0") == count_wins("casual") != count_wins(spec)
    view = Round.arrange(["RS R1", "G1 G2 G3 G4 G5"], top="R7").view(0)
    assert {bots.make(f"{spec}: max_size = 5", seed).choose(view) for seed in range(9)} == {"RS"}
    with pytest.raises(ValueError, match="no option 'depth': try max_size"):
        bots.make(f"{spec}:depth=2")
