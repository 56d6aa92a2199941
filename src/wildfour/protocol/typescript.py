"""Generates the browser's JSDoc typedefs. Run `python -m wildfour.protocol.typescript`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAliasType, get_args, get_origin

from msgspec import NODEFAULT, UnsetType, inspect, structs

from wildfour.atomic_file import write_atomically
from wildfour.game import events
from wildfour.game.actions import ActionKind
from wildfour.game.position import Phase
from wildfour.protocol import messages, requests, responses, settings

OUTPUT_PATH = Path(__file__).parents[1] / "web" / "net" / "protocol.js"

_HEADER = """\
// Generated from wildfour.protocol by `python -m wildfour.protocol.typescript`. Do not edit.
// Only the type checker reads this file. docs/protocol.md specifies the messages.
"""
_ALIASES: tuple[Any, ...] = (
    ActionKind,
    Phase,
    settings.BotLevel,
    settings.BotSpeed,
    requests.EmoteName,
    messages.Stage,
    messages.WatchReason,
    messages.PauseReason,
    messages.PromptCode,
    events.Event,
    messages.Message,
    requests.Request,
)
_ROOT_STRUCTS = (
    requests.Hello,
    requests.NewTable,
    responses.TableSummary,
    responses.RoundReplay,
    responses.ReplayReview,
    responses.Tutorial,
)
# These Python names would shadow JavaScript globals.
_RENAMED_TYPES = {"Error": "ErrorMessage", "Event": "GameEvent", "Request": "ClientRequest"}
_PRIMITIVE_NAMES: dict[type[inspect.Type], str] = {
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


class TypedefGenerator:
    """Formats msgspec types, and collects a typedef for every struct that they refer to."""

    def __init__(self) -> None:
        self.struct_typedefs: dict[str, str] = {}
        self._alias_names = [
            (_list_members(inspect.type_info(alias)), _rename_type(alias.__name__))
            for alias in _ALIASES
        ]

    def format_alias(self, alias: TypeAliasType) -> str:
        members = map(self._format_member, _list_members(inspect.type_info(alias)))
        union = "\n *   | ".join(members)
        return f"/**\n * @typedef {{{union}\n * }} {_rename_type(alias.__name__)}\n */\n"

    def format_type(self, type_info: inspect.Type) -> str:
        """Format `type_info` as a union, in which an alias replaces a full set of its members."""
        members, names = _list_members(type_info), []
        for alias_members, alias_name in self._alias_names:
            if all(member in members for member in alias_members):
                members = [member for member in members if member not in alias_members]
                names.append(alias_name)
        return " | ".join([*names, *map(self._format_member, members)])

    def _format_member(self, member: inspect.Type | str) -> str:
        match member:
            case str():
                return json.dumps(member)
            case inspect.StructType():
                return self._define_struct(member)
            case inspect.VarTupleType(item_type):
                item = self.format_type(item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.DictType(_, value_type):
                return f"Record<string, {self.format_type(value_type)}>"
            case inspect.EnumType(enum_class) if issubclass(enum_class, str):
                return "string"
        return _PRIMITIVE_NAMES[type(member)]

    def _define_struct(self, struct: inspect.StructType) -> str:
        is_event = struct.cls.__module__ == events.__name__
        name = f"{struct.cls.__name__}Event" if is_event else _rename_type(struct.cls.__name__)
        if name not in self.struct_typedefs:
            properties = "".join(f" *   {line},\n" for line in self._generate_properties(struct))
            self.struct_typedefs[name] = f"/**\n * @typedef {{{{\n{properties} * }}}} {name}\n */\n"
        return name

    def _generate_properties(self, struct: inspect.StructType) -> Iterator[str]:
        """A field is optional if its sender may omit it."""
        if struct.tag_field:
            yield f"{struct.tag_field}: {json.dumps(struct.tag)}"
        is_request = struct.cls.__module__ == requests.__name__
        omits_defaults = struct.cls.__struct_config__.omit_defaults
        for field, declaration in zip(struct.fields, structs.fields(struct.cls), strict=True):
            is_always_sent = get_origin(declaration.type) is messages.AlwaysSent
            has_default = declaration.default is not NODEFAULT and not is_always_sent
            is_optional = has_default and (is_request or omits_defaults)
            marker = "?" if is_optional or UnsetType in get_args(declaration.type) else ""
            type_name = self.format_type(field.type)
            if omits_defaults and declaration.default is None:
                type_name = type_name.removesuffix(" | null")
            yield f"{field.encode_name}{marker}: {type_name}"


def generate_typedefs() -> str:
    """Return the expected content of `OUTPUT_PATH`."""
    generator = TypedefGenerator()
    alias_typedefs = [generator.format_alias(alias) for alias in _ALIASES]
    for struct in _ROOT_STRUCTS:
        generator.format_type(inspect.type_info(struct))
    struct_typedefs = [typedef for _, typedef in sorted(generator.struct_typedefs.items())]
    return "\n".join([_HEADER, *alias_typedefs, *struct_typedefs, "export {};\n"])


def _list_members(type_info: inspect.Type) -> list[inspect.Type | str]:
    """Flatten unions and literals into a list of types and string values."""
    match type_info:
        case inspect.UnionType(types):
            return [member for union_type in types for member in _list_members(union_type)]
        case inspect.LiteralType(values):
            return [str(value) for value in values]
    return [type_info]


def _rename_type(python_name: str) -> str:
    return _RENAMED_TYPES.get(python_name, python_name)


if __name__ == "__main__":
    write_atomically(OUTPUT_PATH, generate_typedefs().encode())
