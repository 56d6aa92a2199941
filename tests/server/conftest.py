import pytest
from support.services import location, postgres  # noqa: F401
from support.serving import NO_DELAYS, serve_in_thread


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serve_in_thread(tmp_path_factory.mktemp("data"), timing=NO_DELAYS) as url:
        yield url
