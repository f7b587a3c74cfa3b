"""Origin, Host and the headers that proxies add."""

from harness import Refused


def upgrade_status(server, source=None, **headers):
    try:
        server.connect(source=source, headers={name.replace("_", "-"): value for name, value in headers.items()})
    except Refused as refusal:
        return refusal.status
    return 101


def test_an_origin_must_match_the_host_and_its_port(server):
    assert upgrade_status(server) == 101
    assert upgrade_status(server, Origin=server.http_url) == 101
    for host, origin, status in [("play.example", "https://play.example", 101),
                                 ("Play.Example", "http://play.example", 101),
                                 ("play.example:443", "https://play.example", 101),
                                 ("[::1]:8080", "http://[::1]:8080", 101),
                                 ("play.example:8080", "http://play.example", 403),
                                 ("play.example", "http://play.example:8080", 403),
                                 ("play.example", "https://play.example.other.example", 403),
                                 ("play.example", "https://otherplay.example", 403),
                                 ("play.example", "null", 403)]:
        assert upgrade_status(server, Host=host, Origin=origin) == status, (host, origin)


def test_other_origins_can_be_allowed(start_server):
    server = start_server("--allow-origin", "https://one.example", "--allow-origin", "HTTP://Two.example:3000/",
                          "--public-url", "https://games.example/inarow/")
    for origin, status in [("https://one.example", 101), ("http://two.example:3000", 101), (server.http_url, 101),
                           ("https://games.example", 101), ("http://one.example", 403), ("http://two.example", 403),
                           ("https://one.example.other.example", 403)]:
        assert upgrade_status(server, Origin=origin) == status, origin


def test_a_rooms_link_comes_from_the_host_or_the_public_url(start_server):
    def link(server):
        return server.connect(headers={"Host": "play.example:81"}).ask("play", room="den")["link"]

    assert link(start_server()).startswith("http://play.example:81/")
    public = link(start_server("--public-url", "https://games.example/inarow"))
    assert public.startswith("https://games.example/inarow/") and public.endswith("den")


def test_forwarded_addresses_are_believed_only_from_a_trusted_proxy(start_server):
    server = start_server("--max-per-address", 1, "--trusted-proxy", "127.0.0.2")
    for source, statuses in [("127.0.0.1", [101, 429]), ("127.0.0.2", [101, 101])]:
        assert [upgrade_status(server, source, X_Forwarded_For=f"192.0.2.{host}") for host in [1, 2]] == statuses


def test_forwarded_addresses_are_read_from_the_right(start_server):
    server = start_server("--max-per-address", 1, "--trusted-proxy", "127.0.0.1", "--trusted-proxy", "198.51.100.1")
    for forwarded, status in [("192.0.2.1", 101), ("192.0.2.9, 192.0.2.1", 429), ("192.0.2.1, 192.0.2.2", 101),
                              ("192.0.2.9,192.0.2.1,198.51.100.1", 429), ("192.0.2.3, 198.51.100.1", 101),
                              ("::ffff:192.0.2.1", 429), ("nonsense", 101), ("other nonsense", 429)]:
        assert upgrade_status(server, X_Forwarded_For=forwarded) == status, forwarded


def test_ipv6_addresses_count_by_their_first_64_bits(start_server):
    server = start_server("--max-per-address", 1, "--trusted-proxy", "127.0.0.1")
    addresses = ["2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1"]
    assert [upgrade_status(server, X_Forwarded_For=address) for address in addresses] == [101, 429, 101]


def test_the_log_names_the_flag_when_a_shared_address_meets_a_limit(start_server):
    server = start_server("--max-per-address", 1)
    assert [upgrade_status(server) for _ in range(2)] == [101, 429]
    server.stop()
    assert "--trusted-proxy" in server.stderr
