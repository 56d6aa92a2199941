"""Parsing the options that follow a bot's name, as in `master:bluff=no`."""

_BOOLEANS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_TYPE_DESCRIPTIONS: dict[type, str] = {bool: "yes or no", int: "a whole number", float: "a number"}


def parse_option(
    bot_name: str, option_spec: str, defaults: dict[str, object]
) -> tuple[str, object]:
    """Parse `name=value`, converting the value to the type of `defaults[name]`."""
    name, _, text = (part.strip() for part in option_spec.partition("="))
    if name not in defaults:
        suggestion = f"try {', '.join(defaults)}" if defaults else "it takes none"
        raise ValueError(f"{bot_name} has no option {name!r}: {suggestion}.")
    value_type = type(defaults[name])
    try:
        if value_type is bool:
            return name, _BOOLEANS[text.lower()]
        return name, value_type(text) if value_type in (int, float) else text
    except KeyError, ValueError:
        expected = _TYPE_DESCRIPTIONS[value_type]
        raise ValueError(f"{bot_name}'s option {name} is {expected}, not {text!r}.") from None
