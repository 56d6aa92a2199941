"""The types of rule option, and the base class of a set of option values.

`rules.py` declares the game's options with these types.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from functools import cache
from types import MappingProxyType
from typing import Any, Self, override

from wildfour.game.errors import RulesError
from wildfour.game.validation import validate_int
from wildfour.language import _, joined

type OptionValue = bool | int | str


class Topic(Enum):
    """A position in the rulebook at which options insert paragraphs."""

    DEAL = auto()
    DRAWING = auto()
    TURN = auto()
    ACTION_CARDS = auto()
    CHALLENGES = auto()
    UNO = auto()
    WINNING = auto()
    SCORING = auto()


class Group(Enum):
    """A heading under which a lobby lists options."""

    DEAL = "deal"
    PLAYING = "playing"
    DRAWING = "drawing"
    PENALTIES = "penalties"
    FINISHING = "finishing"

    @property
    def title(self) -> str:
        return _GROUP_TITLES[self]


_GROUP_TITLES = {
    Group.DEAL: _("Hands and teams"),
    Group.PLAYING: _("Playing cards"),
    Group.DRAWING: _("Drawing cards"),
    Group.PENALTIES: _("Penalty cards"),
    Group.FINISHING: _("Going out and scoring"),
}


@dataclass(frozen=True, kw_only=True)
class RulebookEntry:
    """The rulebook paragraphs of one option. Its description appears under `topic`."""

    topic: Topic
    sort_key: int = 0  # Within a topic; equal keys keep declaration order.
    includes_default: bool = False  # Whether the default value is described too.
    notes: Mapping[Topic, str] = field(default_factory=dict)  # For a non-default value.
    default_notes: Mapping[Topic, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False)
class Option[T: OptionValue = Any](ABC):
    """The declaration of one rule option. Its default is official, unless `default_note` is set."""

    name: str = ""  # Set from the name of the `OptionSet` field.
    default: T
    title: str
    description: str
    group: Group
    rulebook: RulebookEntry
    default_note: str = ""  # States how the default differs from the printed rules.
    is_house_rule: bool = False  # Whether it is one of the five that `house` selects.
    requires: str | None = None  # A switch that must be on for any non-default value.
    requirement_reason: str = ""  # Completes the error message for a missing `requires`.

    @property
    def flag(self) -> str:
        """The command-line flag: `--jump-in`."""
        return f"--{self.name.replace('_', '-')}"

    @property
    def default_description(self) -> str:
        return self.describe(self.default)

    @property
    def default_label(self) -> str:
        return _("Default") if self.default_note else _("Official")

    @property
    def default_summary(self) -> str:
        """The default rule, after its label and before its note."""
        summary = _format_valued_title(self.default_label, self.default_description)
        return joined(" ", (summary, self.default_note)) if self.default_note else summary

    @property
    @abstractmethod
    def values(self) -> tuple[T, ...]:
        """Every valid value."""

    @abstractmethod
    def validate(self, value: object) -> T:
        """Return `value` as this option's type, or raise an error that names the option."""

    @abstractmethod
    def parse_value(self, text: str | None) -> T:
        """Parse the text after `=` in `name=value`. `text` is None for a bare name."""

    @abstractmethod
    def encode(self, value: T) -> int:
        """Return `value` as it is stored in the kernel's state."""

    @abstractmethod
    def describe(self, value: T) -> str:
        """Return the sentence that states the rule for `value`."""

    @abstractmethod
    def format_title(self, value: T) -> str:
        """Return the label of a non-default `value`."""

    def format_name(self, value: T) -> str:
        """Return a non-default `value` as an item of `OptionSet.names`."""
        return f"{self.name}={value}"


@dataclass(frozen=True, kw_only=True, eq=False)
class SwitchOption(Option[bool]):
    """An option that is off by default. `description` states the rule when it is on."""

    default: bool = field(default=False, init=False)
    off_description: str

    @property
    @override
    def values(self) -> tuple[bool, ...]:
        return False, True

    @override
    def validate(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise TypeError(f"{self.name} must be True or False, not {value!r}.")
        return value

    @override
    def parse_value(self, text: str | None) -> bool:
        if text is not None:
            raise ValueError(f"{self.name} is a switch and takes no value, not {text!r}.")
        return True

    @override
    def encode(self, value: bool) -> int:
        return value

    @override
    def describe(self, value: bool) -> str:
        return self.description if value else self.off_description

    @override
    def format_title(self, value: bool) -> str:
        return self.title

    @override
    def format_name(self, value: bool) -> str:
        return self.name


@dataclass(frozen=True, kw_only=True, eq=False)
class IntegerOption(Option[int]):
    """An integer from `minimum` to `maximum`, inclusive."""

    minimum: int
    maximum: int
    format_description: Callable[[int], str]

    @property
    @override
    def values(self) -> tuple[int, ...]:
        return tuple(range(self.minimum, self.maximum + 1))

    @override
    def validate(self, value: object) -> int:
        return validate_int(self.name, value, self.minimum, self.maximum)

    @override
    def parse_value(self, text: str | None) -> int:
        try:
            value = int(text or "")
        except ValueError:
            raise ValueError(
                f"{self.name} must be a whole number from {self.minimum} to {self.maximum}, "
                f"as in {self.format_name(self.default)}, not {text or ''!r}."
            ) from None
        return self.validate(value)

    @override
    def encode(self, value: int) -> int:
        return value

    @override
    def describe(self, value: int) -> str:
        return self.format_description(value)

    @override
    def format_title(self, value: int) -> str:
        return _format_valued_title(self.title, value)


@dataclass(frozen=True)
class Choice:
    """The texts of one value of a `ChoiceOption`."""

    title: str
    description: str


@dataclass(frozen=True, kw_only=True, eq=False)
class ChoiceOption(Option[str]):
    """One of the keys of `choices`. The kernel stores the key's index."""

    choices: Mapping[str, Choice]

    @property
    @override
    def values(self) -> tuple[str, ...]:
        return tuple(self.choices)

    @override
    def validate(self, value: object) -> str:
        if isinstance(value, str) and value in self.choices:
            return str(value)  # A `StrEnum` member becomes a plain string.
        error_type = ValueError if isinstance(value, str) else TypeError
        raise error_type(f"{self.name} must be one of {', '.join(self.choices)}, not {value!r}.")

    @override
    def parse_value(self, text: str | None) -> str:
        return self.validate(_normalize_identifier(text or ""))

    @override
    def encode(self, value: str) -> int:
        return self.values.index(value)

    @override
    def describe(self, value: str) -> str:
        return self.choices[value].description

    @override
    def format_title(self, value: str) -> str:
        return _format_valued_title(self.title, self.choices[value].title)


def declare_option[T: OptionValue](option: Option[T]) -> T:
    """Return the dataclass field for `option`. Type checkers see the type of its value."""
    return field(default=option.default, metadata={Option: option})


def get_option_name(item: str) -> str:
    """Return the option name in `hand_size=5` or `--Jump-In`."""
    return _normalize_identifier(item.partition("=")[0])


@dataclass(frozen=True, kw_only=True, repr=False)
class OptionSet:
    """A validated value for each option. A subclass declares its fields with `declare_option`."""

    def __post_init__(self) -> None:
        for name, option in self.get_options().items():
            object.__setattr__(self, name, option.validate(getattr(self, name)))
        for option, _value in self.changed_options:
            if option.requires and not getattr(self, option.requires):
                raise _create_requirement_error(option, self.get_options()[option.requires])

    @classmethod
    @cache
    def get_options(cls) -> Mapping[str, Option]:
        """Return the registry: each option by name, in declaration order."""
        return MappingProxyType(
            {item.name: replace(item.metadata[Option], name=item.name) for item in fields(cls)}
        )

    @classmethod
    def from_names(cls, names: Iterable[str]) -> Self:
        """Parse switch names and `name=value` items, spelt as in Python or as flags."""
        options = cls.get_options()
        values: dict[str, OptionValue] = {}
        for item in names:
            name = get_option_name(item)
            if name not in options:
                raise ValueError(f"There is no rule {item!r}: try {', '.join(options)}.")
            value = options[name].parse_value(item.partition("=")[2] if "=" in item else None)
            if values.setdefault(name, value) != value:
                raise ValueError(f"{name} is given twice, as {values[name]} and as {value}.")
        return cls(**values)

    @property
    def changed_options(self) -> tuple[tuple[Option, OptionValue], ...]:
        """Each option that is not at its default, with its value."""
        return tuple(
            (option, value)
            for name, option in self.get_options().items()
            if (value := getattr(self, name)) != option.default
        )

    @property
    def names(self) -> tuple[str, ...]:
        """The non-default options, in the form that `from_names` parses."""
        return tuple(option.format_name(value) for option, value in self.changed_options)

    @property
    def state_fields(self) -> dict[str, int]:
        """The value of each option's field, which has the same name, in the kernel's state."""
        options = self.get_options()
        return {name: option.encode(getattr(self, name)) for name, option in options.items()}

    def __repr__(self) -> str:
        arguments = (f"{option.name}={value!r}" for option, value in self.changed_options)
        return f"{type(self).__name__}({', '.join(arguments)})"


def _create_requirement_error(option: Option, required_option: Option) -> RulesError:
    name, required_name = option.name, required_option.name
    return RulesError(
        name,
        f"{name} needs {required_name}: {option.requirement_reason}. "
        f"Turn on {required_name}, or turn off {name}.",
        _(
            "“{option}” needs “{required}”: turn that on too, or turn “{option}” off.",
            option=option.title,
            required=required_option.title,
        ),
    )


def _normalize_identifier(text: str) -> str:
    return text.strip().lower().lstrip("-").replace("-", "_")


def _format_valued_title(title: str, value: int | str) -> str:
    return _("{title}: {rule}", title=title, rule=value)
