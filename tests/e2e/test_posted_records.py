import socket

from harness import TIMEOUT, X_WINS
from harness.schema import validate

MIB = 1 << 20
SGF = "(;GM[4]FF[4]SZ[15]PB[小明]PW[Bob]RE[B+R];B[hh];W[ii])"


def post(site, body, query="", **headers):
    response = site.get("/records" + query, {name.replace("_", "-"): value for name, value in headers.items()},
                        method="POST", body=body.encode() if isinstance(body, str) else body)
    validate(response.json())
    return response.status, response.json()


def announce(server, length, path="/records", method="POST"):
    """Sends the header alone, and gives the socket and the first line of the answer."""
    peer = socket.create_connection(("127.0.0.1", server.port), TIMEOUT)
    peer.sendall(f"{method} {path} HTTP/1.1\r\nHost: here\r\nContent-Length: {length}\r\n"
                 "Expect: 100-continue\r\n\r\n".encode())
    return peer, peer.recv(4096).split(b"\r\n")[0]


def test_a_games_own_records_read_back(service):
    table = service.table()
    table.play(*X_WINS)
    for form in ("sgf", "psq"):
        status, record = post(service, service.get(f"/games/{table.game}.{form}").body,
                              content_type="application/x-www-form-urlencoded")
        assert (status, record["variant"], record["rows"], record["k"]) == (200, "tictactoe", 3, 3)
        assert (record["moves"], record["result"]) == (list(X_WINS), {"winner": "x", "reason": "line"})
        assert (record["names"], record["warnings"]) == ({"x": "Ann", "o": "Bob"}, [])


def test_the_character_set_is_named_and_never_guessed(server):
    _, clean = post(server, SGF)
    assert (clean["names"]["x"], clean["moves"], clean["result"]["reason"]) == ("小明", ["h8", "i9"], "resign")
    legacy = SGF.encode("gbk")
    assert post(server, legacy, "?encoding=GBK") == (200, clean)
    assert post(server, legacy, content_type='text/plain; Charset="GBK"; x=y') == (200, clean)
    assert post(server, legacy, "?encoding=gbk", content_type="text/plain;charset=UTF-8") == (200, clean)
    status, unnamed = post(server, legacy)
    assert (status, unnamed["moves"]) == (200, clean["moves"]) and "encoding" in unnamed["warnings"][0]


def test_the_query_gives_what_a_list_of_cells_lacks(server):
    _, record = post(server, "h8 a1", "?variant=Renju&rows=17&cols=19&rows_from_bottom=true")
    assert (record["variant"], record["rows"], record["cols"], record["moves"]) == ("renju", 17, 19, ["h10", "a17"])
    assert record["result"] is None


def test_a_refusal_names_its_cause(server):
    for body, query, code, words in (("h8 h8", "", "bad_record", "h8"), ("", "", "bad_record", ""),
                                     (b"\x89PNG\r\n\x1a\n\0\0", "", "bad_record", "SGF"),
                                     (SGF, "?encoding=klingon", "bad_record", "klingon"),
                                     (SGF, "?variant=chess", "bad_request", "renju"),
                                     (SGF, "?rows=99999999999", "bad_request", "3 to 26"),
                                     (SGF, "?charset=gbk", "bad_request", "encoding")):
        status, error = post(server, body, query)
        assert (status, error["code"]) == (400, code) and words in error["message"], error
    status, error = post(server, SGF, content_type="multipart/form-data; boundary=x")
    assert status == 415 and "--data-binary" in error["message"]
    assert server.get("/records").status == 405


def test_a_mebibyte_is_read_and_more_is_refused_before_it_is_sent(server):
    assert post(server, SGF.rjust(100_000)) == post(server, SGF)
    # The query is refused once the body has come, which spares a slow build the parsing.
    peer, line = announce(server, MIB, "/records?k=0")
    with peer:
        assert line == b"HTTP/1.1 100 Continue"
        peer.sendall(bytes(MIB))
        assert peer.recv(4096).startswith(b"HTTP/1.1 400")
    for length, path, method in ((MIB + 1, "/records", "POST"), (1 << 62, "/records", "POST"), (MIB, "/admin", "POST"),
                                 (MIB, "/healthz", "GET"), (MIB, "/games/0000000000/review", "POST")):
        peer, line = announce(server, length, path, method)
        peer.close()
        assert line.startswith(b"HTTP/1.1 413"), (length, path)


def test_one_address_cannot_hold_many_long_bodies(server, cleanup):
    lines = []
    for _ in range(17):
        peer, line = announce(server, 20_000)
        cleanup.enter_context(peer)
        lines.append(line.split()[1])
    assert lines == [b"100"] * 16 + [b"503"]
    assert post(server, SGF)[0] == 200
    assert server.get("/records", method="POST", body=SGF.encode().ljust(20_000), source="127.0.0.2").status == 200
