"""What the kernel allows under each set of rules, as `probes.py` recorded it."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from wildfour.game.rules import Rules

FACTS_PATH = Path(__file__).with_name("facts.json")


def get_facts(rules: Rules) -> dict[str, int]:
    """Return the result of each probe under `rules`: a bool, or a number of cards."""
    return {
        name: fact["values"][format_fact_key(rules, fact["options"])]
        for name, fact in _load_facts().items()
    }


def format_fact_key(rules: Rules, option_names: Iterable[str]) -> str:
    return " ".join(f"{name}={getattr(rules, name)}" for name in option_names)


@cache
def _load_facts() -> dict[str, Any]:
    return json.loads(FACTS_PATH.read_bytes())  # type: ignore[no-any-return]
