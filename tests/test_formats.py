import pytest

from wildfour.formats import Format, UnsupportedVersionError


def test_only_versions_up_to_the_current_one_are_accepted():
    record_format = Format("record", 2)
    record_format.check_version(1)
    record_format.check_version(2)
    with pytest.raises(UnsupportedVersionError, match=r"version 3.*up to version 2.*newer"):
        record_format.check_version(3)
    with pytest.raises(UnsupportedVersionError, match=r"version 0.*up to version 2\.$"):
        record_format.check_version(0)
