"""The version of each stored format, and the one check that a stored version can be read."""

from dataclasses import dataclass


class UnsupportedVersionError(ValueError):
    """Stored data has a format version that this release cannot read. The data is unchanged."""


@dataclass(frozen=True)
class Format:
    """A stored format. This release writes `version`, and reads every version from 1 to it."""

    name: str
    version: int

    def check_version(self, stored_version: int) -> None:
        """Raise `UnsupportedVersionError` unless this release reads `stored_version`."""
        if not 1 <= stored_version <= self.version:
            advice = " A newer Wildfour may open it." if stored_version > self.version else ""
            raise UnsupportedVersionError(
                f"This {self.name} has format version {stored_version}, and this Wildfour reads "
                f"up to version {self.version}.{advice}"
            )


RECORD = Format("record", 1)
TABLE_LOG = Format("table", 1)
PAD_LOG = Format("score pad", 1)
TERMINAL_SAVE = Format("saved match", 1)
SEAT_TOKEN = Format("seat file", 1)
