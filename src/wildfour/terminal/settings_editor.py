"""The host's proposals to change a table's settings."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wildfour.protocol.messages import OptionText, PresetText
from wildfour.protocol.requests import Configure, Request
from wildfour.protocol.settings import TableSettings
from wildfour.terminal import rule_options


class SettingsEditor:
    """Input can be faster than the table's responses, so a change applies to the last proposal."""

    def __init__(self, send: Callable[[Request], None], *, has_explicit_target: bool) -> None:
        self.has_explicit_target = has_explicit_target  # If true, a preset keeps the target.
        self._send = send
        self._options: Sequence[OptionText] = ()
        self._settings = TableSettings()

    def reset(self, options: Sequence[OptionText], settings: TableSettings) -> None:
        """Base the next proposal on `settings`. Call this only while no proposal is pending."""
        self._options, self._settings = options, settings

    def cycle_option(self, option: OptionText, offset: int = 1) -> None:
        """Propose the value `offset` positions after the current one, wrapping around."""
        values = rule_options.list_values(option)
        index = values.index(self._get_values()[option.name])
        self.propose_options({option.name: values[(index + offset) % len(values)]})

    def propose_options(self, changes: rule_options.OptionValues) -> None:
        """Propose the values in `changes`, adjusting the options related to them by `needs`."""
        options, values = self._options, self._get_values()
        # Defaults are applied first, so that they cannot undo a switch that another value needs.
        for option in sorted(
            options, key=lambda option: changes.get(option.name) != option.default
        ):
            if option.name in changes:
                values = rule_options.replace_value(options, values, option, changes[option.name])
        self._propose(replace(self._settings, rules=rule_options.encode_rules(options, values)))

    def propose_preset(self, preset: PresetText) -> None:
        target = self._settings.target if self.has_explicit_target else preset.target
        self._propose(replace(self._settings, rules=preset.rules, target=target))

    def propose_target(self, target: int | None) -> None:
        self.has_explicit_target = True
        self._propose(replace(self._settings, target=target))

    def propose_timer(self, timer: int | None) -> None:
        self._propose(replace(self._settings, timer=timer))

    def _propose(self, settings: TableSettings) -> None:
        self._settings = settings
        self._send(Configure(settings))

    def _get_values(self) -> rule_options.OptionValues:
        return rule_options.decode_rules(self._options, self._settings.rules)
