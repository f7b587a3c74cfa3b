"""Who may organize and enter, the limits, and what is shown of a tournament."""

import csv
import io

import pytest

from accounts import OPERATOR, PASSWORD, admin, log_in, register, tab
from contests import CLOCK, Contest
from harness import Table
from harness.schema import validate

LADDER = {"name": "Cup", "system": "ladder", "clock": CLOCK}


def test_a_bad_request_names_its_field(service):
    cup = Contest(service, "ladder")
    for field, changes in [("clock", {"clock": None}), ("rounds", {"system": "swiss"}), ("rounds", {"rounds": 3}),
                           ("rounds", {"system": "swiss", "rounds": 31}), ("games", {"games": 11}),
                           ("name", {"name": " "}), ("bots", {"bots": ["easy", "EASY"]}),
                           ("bots", {"bots": ["easy"], "rated": True}), ("entrants", {"entrants": ["a b"]}),
                           ("starts_at", {"starts_at": "2001-01-01T00:00:00Z"}), ("break_ms", {"break_ms": -1}),
                           ("starts_at", {"starts_at": "9999-01-01T00:00:00Z"})]:
        assert cup.organizer.refused("bad_request", "organize", **LADDER | changes)["field"] == field
    for points in ([1, 1], [0.25, 0.75], [1], [1, 0, 0], [-1, 2], [True, False], None):
        assert cup.refuses("bad_request", "correct", game="0" * 10, points=points)["field"] == "points"
    assert cup.refuses("bad_request", "remove")["field"] == "player"
    assert cup.refuses("bad_request", "start", game="0" * 10)["field"] == "game"
    for unknown in ("0" * 10, "no id"):
        for request in ("enter", "leave", "tournament"):
            cup.organizer.refused("no_such_tournament", request, tournament=unknown)
    for path in ("0" * 10, "0" * 10 + ".csv", "0" * 10 + ".sgf", "x"):
        response = service.get(f"/tournaments/{path}")
        assert (response.status, response.json()["code"]) == (404, "no_such_tournament")


def test_only_the_organizer_directs_and_a_bots_token_only_enters(service):
    cup = Contest(service, "ladder")
    service.connect().refused("not_registered", "organize", **LADDER)
    service.connect().refused("not_registered", "enter", tournament=cup.id)
    service.player().refused("not_registered", "organize", rated=True, **LADDER)
    service.player().refused("not_organizer", "direct", tournament=cup.id, action="start")
    bot = service.player(token=cup.organizer.ask("new_token", label="bot")["token"])
    bot.refused("not_allowed", "organize", **LADDER)
    bot.refused("not_allowed", "direct", tournament=cup.id, action="start")
    assert [bot.ask("enter", tournament=cup.id)["entered"] for _ in range(2)] == [1, 1]


def test_a_list_admits_only_its_handles_even_if_they_are_registered_later(service):
    cup = Contest(service, "ladder", entrants=[" ＡNN", "nobody"])
    cup.enter(register(service, "Ann"))
    for outsider in (register(service, "bob"), service.player("Ann")):
        assert "list" in outsider.refused("cannot_enter", "enter", tournament=cup.id)["message"]


def test_a_private_server_has_tournaments_for_its_accounts(start_service):
    service = start_service("--private", env=OPERATOR)
    ann = log_in(service, "ann", admin(service, "create", "ann"))
    cup = Contest(service, "round_robin", organizer=ann, bots=["random"])
    service.connect().refused("not_registered", "enter", tournament=cup.id)
    cup.enter(ann)
    cup.direct("start")
    assert cup.play_to_the_end()["pairings"][0]["game"]


def test_every_connection_of_a_player_hears_of_their_tournaments(service):
    cup = Contest(service, "ladder")
    token = service.player().token
    one, other = tab(service, token), tab(service, token)
    cup.enter(one)
    other.expect("tournament", tournament=cup.id, entered=1)
    tab(service, token).expect("tournament", tournament=cup.id)
    service.player(token=cup.organizer.token).expect("tournament", tournament=cup.id)
    one.ask("leave", tournament=cup.id)
    other.expect("tournament", entered=0)


def test_an_organizer_an_address_and_a_player_have_a_few_each(service):
    cups = [Contest(service, "ladder", organizer=organizer) for organizer in [service.player() for _ in range(4)] * 5]
    assert "organizer" in cups[0].organizer.refused("too_many_games", "organize", **LADDER)["message"]
    assert "address" in service.player().refused("too_many_games", "organize", **LADDER)["message"]
    another = Contest(service, "ladder", organizer=service.player(source="127.0.0.2"))
    keen = service.player()
    for cup in cups:
        cup.enter(keen)
    keen.refused("too_many_games", "enter", tournament=another.id)
    for cup in cups[:16]:
        keen.ask("tournament", tournament=cup.id, follow=True)
    keen.refused("too_many_games", "tournament", tournament=cups[16].id, follow=True)
    cups[0].direct("finish")
    another.enter(keen)
    cups[0].organizer.ask("organize", **LADDER)


def test_a_round_robin_is_full_at_a_hundred(server):
    cup = Contest(server, "round_robin", bots=["random"])
    for _ in range(99):
        cup.enter(server.player(check_schema=False)).drop()
    assert "100" in server.player().refused("cannot_enter", "enter", tournament=cup.id)["message"]


@pytest.mark.parametrize("public", [True, False])
def test_only_a_public_one_and_its_games_are_listed(service, public):
    cup = Contest(service, "round_robin", public=public)
    ann = cup.enter(register(service, "ann"))
    cup.enter(service.player("Bo]"))
    cup.direct("start")
    [pairing] = cup.in_play(1)
    assert service.get(f"/tournaments/{cup.id}.sgf").text == ""
    assert len(ann.ask("list")["games"]) == public
    cup.resign(pairing)
    validate(cup.wait_for(state="finished"))
    listing = service.get("/tournaments", {"Host": "club.example"}).json()
    validate(listing)
    assert [entry["link"] for entry in listing["tournaments"]] == [f"http://club.example/#tournament={cup.id}"] * public
    assert [game["tournament"] for game in service.get("/players/ann/games").json()["games"]] == [cup.id] * public
    for query, games in [("", 1), ("?round=1", 1), ("?round=2", 0)]:
        assert service.get(f"/tournaments/{cup.id}.sgf{query}").text == games * service.get(
            f"/games/{pairing['game']}.sgf").text
    assert service.get(f"/tournaments/{cup.id}.sgf?round=first").status == 400


def test_names_stay_text_in_a_spreadsheet(service):
    names = {"=1+1": "'=1+1", "+A1": "'+A1", "-A1": "'-A1", "＝A1": "'＝A1", "\u2060=A1": "'\u2060=A1", "007": "'007",
             "a;=A1": "a;'=A1", '小波, "Bo"': '小波, "Bo"', "Ann-Marie": "Ann-Marie"}
    cup = Contest(service, "swiss", rounds=1)
    for name in names:
        cup.enter(service.player(name))
    cup.enter(register(service, "-A1", "Al"))
    response = service.get(f"/tournaments/{cup.id}.csv")
    assert response.headers["Content-Type"] == "text/csv; charset=utf-8" and response.text.startswith("\ufeff")
    *guests, account = csv.DictReader(io.StringIO(response.body.decode("utf-8-sig"), newline=""))
    assert [row["name"] for row in guests] == list(names.values())
    assert (account["rank"], account["handle"], account["score"]) == ("10", "'-A1", "0")


def test_new_names_show_at_once_and_an_erased_player_is_named_nowhere(service):
    cup = Contest(service, "round_robin", organizer=register(service, "secret1", "Secret"), entrants=["secret2"],
                  bots=["random"], public=True)
    ann = cup.enter(register(service, "secret2"))
    ann = cup.enter(service.player("Secret too", ann.token))
    assert cup.line(ann.player_id)["player"]["name"] == "Secret too"
    cup.direct("start")
    cup.play_to_the_end()
    never_started = Contest(service, "ladder", organizer=cup.organizer)

    def everything():
        paths = ["", *(f"/{cup.id}{kind}" for kind in ("", ".csv", ".sgf"))]
        return [service.get(f"/tournaments{path}").text.lower() for path in paths for _ in service.servers]

    assert all("secret" in text for text in everything())
    for client in (ann, cup.organizer):
        client.ask("erase_me", password=PASSWORD)
    assert not any("secret" in text for text in everything())
    assert never_started.table()["state"] == "finished"


def test_an_entrant_who_is_in_another_game_gets_theirs_all_the_same_and_no_engine(service):
    cup = Contest(service, "round_robin", bots=["random"])
    ann = Table(service.player(), service.player()).x
    cup.enter(ann)
    cup.direct("start")
    ann.until("game", tournament=cup.id)
    ann.refused("not_allowed", "analyse", moves=[])
