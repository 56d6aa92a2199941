"""docs/api.md lists every exported name, with its current parameters and members."""

import inspect
import re
from annotationlib import Format
from importlib import import_module
from pathlib import Path

import pytest

from wildfour.game.position import Position
from wildfour.game.rules import OPTIONS

REFERENCE_PATH = Path(__file__).parent.parent / "docs" / "api.md"
PACKAGES = [
    "wildfour",
    *(f"wildfour.{name}" for name in ("bots", "simulation", "envs", "review", "language")),
]


def parse_reference(package):
    """Return the parameters and the members that each row of the section on `package` lists."""
    section = REFERENCE_PATH.read_text().split(f"## `{package}`\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)(?:\((.*?)\))?` \|.*\|(.*)\|$", section, re.MULTILINE)
    return {
        name: (re.findall(r"\w+", parameters), set(re.findall(r"`(\w+)`", members)))
        for name, parameters, members in rows
    }


def get_public_members(cls):
    """Return the public attributes that Wildfour declares on `cls`, except enum members."""
    return {
        name
        for base in cls.__mro__
        if base.__module__.startswith("wildfour")
        for name in (*vars(base), *inspect.get_annotations(base, format=Format.STRING))
        if not name.startswith("_") and not name.isupper()
    }


def has_instance_attribute(cls, name):
    bases = (base for base in cls.__mro__ if base.__module__.startswith("wildfour"))
    return any(name in base.__static_attributes__ for base in bases)


@pytest.mark.parametrize("package", PACKAGES)
def test_reference_matches_exports(package):
    module, rows = import_module(package), parse_reference(package)
    exports = {name: getattr(module, name) for name in module.__all__}
    if package == "wildfour":
        exports["Position"] = Position
    assert rows.keys() == exports.keys()
    for name, (parameters, members) in rows.items():
        export = exports[name]
        if parameters:
            signature = inspect.signature(export, annotation_format=Format.STRING)
            assert parameters == list(signature.parameters), name
        if inspect.isclass(export):
            inherited = rows["Position"][1] if issubclass(export, Position) else set()
            options = OPTIONS.keys() if name == "Rules" else set()
            declared = get_public_members(export)
            assert declared - members - inherited - options == set(), name
            if export is not Position:
                assert all(has_instance_attribute(export, item) for item in members - declared), (
                    name
                )
