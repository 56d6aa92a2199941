"""Host and Origin checks, links, and trusted proxies."""

from dataclasses import replace

import pytest
from support.remote import create_table, get_first_message, http_request
from support.serving import RELAXED_LIMITS, serve_in_thread
from websockets.exceptions import InvalidStatus

from wildfour.server.limits import Rate
from wildfour.server.origins import OriginPolicy, normalize_public_url

PUBLIC_URL = "https://uno.example"


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_cross_origin_request_and_websocket_are_rejected(url, origin):
    assert http_request("POST", f"{url}/api/tables", headers={"Origin": origin}).status_code == 403
    link = create_table(url).link
    with pytest.raises(InvalidStatus, match="403"):
        get_first_message(link, origin=origin)
    assert get_first_message(link, origin=url)["type"] == "welcome"


@pytest.mark.parametrize(
    ("host", "expected_status"),
    [
        ("LocalHost:8044", 200),
        ("192.168.1.5:8044", 200),
        ("[::1]:8044", 200),
        ("elsewhere.example", 403),
        ("localhost.elsewhere.example", 403),
        ("localhost; script-src *", 403),
    ],
)
def test_host_header_must_be_localhost_or_an_ip_address(url, host, expected_status):
    response = http_request("GET", f"{url}/healthz", headers={"Host": host})
    policy = response.headers["Content-Security-Policy"]
    assert response.status_code == expected_status
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "*" not in policy


def test_base_url_prefers_an_address_that_other_machines_can_reach():
    shared_origins = OriginPolicy(network_url="http://192.168.1.5:8044")
    assert OriginPolicy().get_base_url("localhost:8044") == ("http://localhost:8044", False)
    assert shared_origins.get_base_url("127.0.0.1:8044") == ("http://192.168.1.5:8044", True)
    assert shared_origins.get_base_url("10.0.0.2:8044") == ("http://10.0.0.2:8044", True)


def test_public_url_is_normalized_and_must_have_no_path():
    assert normalize_public_url(" Uno.Example:443/ ") == PUBLIC_URL
    with pytest.raises(ValueError, match="no path"):
        normalize_public_url("https://example.org/uno")


def test_trusted_proxy_gives_public_links_and_per_client_rate_limits(tmp_path):
    def post_table(forwarded_for, **headers):
        headers |= {"Origin": PUBLIC_URL, "X-Forwarded-For": forwarded_for}
        return http_request("POST", f"{url}/api/tables", headers=headers)

    origins = OriginPolicy(public_url=PUBLIC_URL, trusted_proxies=("127.0.0.0/24",))
    limits = replace(RELAXED_LIMITS, new_table_rate=Rate(1, 0))
    with serve_in_thread(tmp_path, origins=origins, limits=limits) as url:
        link = post_table("10.0.0.1", Host="uno.example").json()["link"]
        assert link.startswith(f"{PUBLIC_URL}/t/")
        assert post_table("10.0.0.2").status_code == 201  # Some proxies rewrite the Host header.
        assert post_table("10.0.0.3, 10.0.0.2").status_code == 429


@pytest.mark.parametrize("trusted_proxies", [(), ("10.1.1.1/32",)])
def test_forwarded_for_is_ignored_from_an_untrusted_peer(tmp_path, trusted_proxies):
    origins = OriginPolicy(public_url=PUBLIC_URL, trusted_proxies=trusted_proxies)
    limits = replace(RELAXED_LIMITS, new_table_rate=Rate(2, 0))
    with serve_in_thread(tmp_path, origins=origins, limits=limits) as url:
        responses = [
            http_request("POST", f"{url}/api/tables", headers={"X-Forwarded-For": address})
            for address in ("10.0.0.0", "10.0.0.1", "10.0.0.2")
        ]
    assert [response.status_code for response in responses] == [201, 201, 429]
