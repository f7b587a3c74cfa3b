"""Playing tournaments of each system, and what the organizer and the entrants can do in them."""

import time
from datetime import datetime, timedelta, timezone

from accounts import OPERATOR, admin, register
from contests import Contest
from harness import seconds_of


def opponents(table):
    return [frozenset((pairing["first"], pairing["second"])) for pairing in table["pairings"] if pairing["second"]]


def test_a_swiss_has_no_repeat_and_gives_each_bye_to_another(service):
    cup = Contest(service, "swiss", 7, rounds=3)
    assert (cup.made["state"], cup.made["round"], cup.made["rounds"]) == ("open", 0, 3)
    started = cup.direct("start")
    assert (started["state"], started["round"], len(started["pairings"])) == ("running", 1, 4)
    table = cup.play_to_the_end()
    assert (table["state"], table["round"], len(set(opponents(table)))) == ("finished", 3, 9)
    byes = [pairing for pairing in table["pairings"] if pairing["second"] is None]
    assert len({bye["first"] for bye in byes}) == 3
    assert [(bye["round"], bye["game"], bye["points"]) for bye in byes] == [(n, None, [1, 0]) for n in (1, 2, 3)]


def test_a_double_round_robin_with_built_in_bots_gives_everyone_both_colours(service):
    cup = Contest(service, "round_robin", 3, games=2, bots=["random", " Easy"])
    cup.direct("start")
    table = cup.play_to_the_end()
    games = [(pairing["first"], pairing["second"]) for pairing in table["pairings"] if pairing["second"]]
    assert (table["rounds"], len(games), len(set(games))) == (5, 20, 20)
    assert [pairing["points"] for pairing in table["pairings"] if not pairing["second"]] == [[0, 0]] * 5
    assert sum(line["score"] for line in table["standings"]) == 20
    names = {line["player"]["bot"]: line["player"]["name"] for line in table["standings"]}
    assert (names["random"], names["easy"]) == ("random bot", "easy bot")
    for client in cup.clients.values():
        # A bot that names no game relies on one game's end coming before the next one's start.
        story = [bool(told["result"]) for told in client.log if told["type"] == "game" or told.get("result")]
        assert story == [False, True] * 8


def test_a_ladder_pairs_whoever_is_connected_and_free_and_never_two_bots(service):
    cup = Contest(service, "ladder", 2, bots=["random", "easy"])
    ann, away = cup.clients.values()
    away.close()
    elsewhere = ann.ask("play", opponent="bot")["game"]
    assert cup.direct("start")["rounds"] is None
    assert cup.table()["pairings"] == []
    ann.ask("resign", game=elsewhere)
    for _ in range(4):
        ann.ask("resign", game=ann.until("game", tournament=cup.id, result=None)["game"])
    cup.in_play(1)
    met = [pair - {ann.player_id} for pair in opponents(cup.table())]
    assert len(met) == 5 and met[0] == met[2] != met[1] == met[3] and {away.player_id} not in met

    away = service.player(token=away.token)
    away.until("game", tournament=cup.id)
    table = cup.direct("finish")
    assert [pairing["points"] for pairing in table["pairings"]].count([0, 0]) == 2
    assert cup.line(ann.player_id)["losses"] == 4 and cup.line(ann.player_id)["rating"] < 1400
    assert (cup.line(away.player_id)["rating"], cup.line(away.player_id)["deviation"]) == (1500, 350)


def test_its_games_say_so_and_have_no_abort_takeback_or_rematch(service):
    cup = Contest(service, "round_robin", 2)
    cup.direct("start")
    [pairing] = cup.in_play(1)
    x, o, game = cup.clients[pairing["first"]], cup.clients[pairing["second"]], pairing["game"]
    assert x.until("game", game=game, you="x", tournament=cup.id)["turn_limit_ms"] == 60_000
    x.refused("cannot_abort", "abort")
    x.ask("move", at="b2")
    x.refused("cannot_offer", "offer", what="takeback")
    x.ask("offer", what="draw")
    o.until("offer")
    o.ask("accept", what="draw")
    o.refused("cannot_offer", "offer", what="rematch")
    assert cup.wait_for(state="finished")["pairings"][0]["points"] == [0.5, 0.5]
    assert x.ask("history")["games"][0]["tournament"] == cup.id
    assert service.table().state["tournament"] is None


def test_points_follow_the_person_through_a_swap_and_a_rated_game_is_rated(service):
    cup = Contest(service, "swiss", organizer=register(service, "olga"), rounds=9, variant="standard",
                  opening_rule="swap2", rated=True, public=True)
    service.player().refused("not_registered", "enter", tournament=cup.id)
    for handle in ("ann", "bob"):
        cup.enter(register(service, handle))
    assert cup.direct("start")["rounds"] == 1
    [pairing] = cup.in_play(1)
    for cell in ("h8", "h9", "i9"):
        cup.clients[pairing["first"]].ask("move", game=pairing["game"], at=cell)
    second = cup.clients[pairing["second"]]
    assert second.ask("choose", game=pairing["game"], option="x")["you"] == "x"
    assert second.ask("resign", game=pairing["game"])["result"]["rating_change"] == {"x": -162, "o": 162}
    assert cup.wait_for(state="finished")["pairings"][0]["points"] == [1, 0]

    ratings = service.get("/players/ann").json()["ratings"]
    corrected = cup.direct("correct", game=pairing["game"], points=[0, 1])
    assert corrected["standings"][0]["player"]["id"] == second.player_id
    assert service.get("/players/ann").json()["ratings"] == ratings


def test_those_who_are_away_at_a_start_lose_and_are_absent_until_they_enter_again(start_service):
    service = start_service("--first-move", 1)
    cup = Contest(service, "swiss", 4, rounds=3, break_ms=600_000)
    present, *gone = cup.clients.values()
    for client in gone:
        client.close()
    cup.direct("start")
    state = present.until("game")
    if state["you"] == "x":
        present.send("move", at="b2")
    result = present.until("game", turn=None)["result"]
    table = cup.wait_for(lambda table: table["next_round_at"])
    assert result["reason"] in ("abandoned", "aborted")
    assert [0, 0] in [pairing["points"] for pairing in table["pairings"]]
    assert [(cup.line(client.player_id)["status"], cup.line(client.player_id)["losses"]) for client in gone] == [
        ("absent", 1)] * 3
    cup.enter(service.player(token=gone[0].token))
    assert cup.line(gone[0].player_id)["status"] == "playing"


def test_entries_come_late_until_half_way_and_the_rounds_follow_their_number(service):
    cup = Contest(service, "swiss", 4, rounds=4)
    assert cup.direct("start")["rounds"] == 3
    late = cup.enter(service.player())
    for number in (1, 2):
        for pairing in cup.in_play(2, round=number, rounds=4):
            cup.resign(pairing)
    table = cup.wait_for(round=3)
    assert [p["round"] for p in table["pairings"] if late.player_id in (p["first"], p["second"])] == [2, 3]
    assert "half way" in service.player().refused("cannot_enter", "enter", tournament=cup.id)["message"]
    assert cup.enter(late) and cup.table()["entered"] == 5


def test_leaving_removal_and_a_ban_forfeit_the_rest_of_a_round_robin(start_service):
    service = start_service(env=OPERATOR)
    cup = Contest(service, "round_robin", 6)
    cup.direct("start")
    service.player().refused("cannot_enter", "enter", tournament=cup.id)
    left, removed, banned = cup.in_play(3)
    leaver = cup.clients[left["first"]]
    leaver.ask("leave", tournament=cup.id)
    cup.direct("remove", player=removed["first"])
    assert cup.clients[removed["second"]].until("game", turn=None)["result"] == {"winner": "o", "reason": "abandoned"}
    cup.clients[removed["first"]].refused("cannot_enter", "enter", tournament=cup.id)
    admin(service, "ban", banned["first"])
    assert cup.in_play(1) == [left], "a game in play outlasts the leaving"
    cup.resign(left)

    gone = {pairing["first"]: cup.clients.pop(pairing["first"]) for pairing in (left, removed, banned)}
    table = cup.play_to_the_end()
    assert [cup.line(player)["status"] for player in gone] == ["left", "removed", "left"]
    assert [cup.line(player)["score"] for player in gone] == [1, 0, 0]
    assert len(set(opponents(table))) == 15 and sum(bool(pairing["game"]) for pairing in table["pairings"]) == 6


def test_leaving_or_removal_before_the_start_leaves_no_line(service):
    cup = Contest(service, "round_robin", 3)
    leaver, removed, _ = cup.clients.values()
    for _ in range(2):
        assert leaver.ask("leave", tournament=cup.id)["entered"] == 2
    assert cup.direct("remove", player=removed.player_id)["entered"] == 1
    removed.refused("cannot_enter", "enter", tournament=cup.id)
    cup.refuses("no_such_player", "remove", player=leaver.player_id)
    assert "two" in cup.refuses("not_allowed", "start")["message"]
    cup.enter(leaver)
    assert len(cup.direct("start")["pairings"]) == 1


def test_a_pause_starts_no_game_and_finishing_early_aborts_those_in_play(service):
    cup = Contest(service, "swiss", 4, rounds=3, games=2)
    cup.refuses("not_allowed", "pause")
    cup.direct("start")
    first_games = cup.in_play(2)
    assert cup.direct("pause")["state"] == cup.direct("pause")["state"] == "paused"
    cup.refuses("game_not_over", "correct", game=first_games[0]["game"], points=[1, 0])
    for pairing in first_games:
        cup.resign(pairing)
    assert len(cup.direct("correct", game=first_games[0]["game"], points=[0.5, 0.5])["pairings"]) == 2
    cup.refuses("no_such_game", "correct", game=service.table().game, points=[1, 0])

    cup.direct("resume")
    returns = cup.in_play(2, round=1)
    assert {(p["second"], p["first"]) for p in returns} == {(p["first"], p["second"]) for p in first_games}
    assert cup.direct("finish")["state"] == "finished"
    assert cup.clients[returns[0]["first"]].until("game", game=returns[0]["game"], turn=None)["result"] == {
        "winner": None, "reason": "aborted"}
    cup.in_play(0)
    table = cup.table()
    assert [pairing["points"] for pairing in table["pairings"]] == [[0.5, 0.5], [1, 0], [0, 0], [0, 0]]
    assert sum(line["losses"] for line in table["standings"]) == 1
    cup.refuses("not_allowed", "resume")
    service.player().refused("cannot_enter", "enter", tournament=cup.id)


def test_it_starts_by_itself_and_keeps_its_break(service):
    soon = datetime.now(timezone(timedelta(hours=8))) + timedelta(seconds=0.3)
    cup = Contest(service, "round_robin", starts_at=soon.isoformat(), bots=["random", "easy"], break_ms=None)
    table = cup.wait_for(state="finished")
    assert table["break_ms"] == 30_000
    game = service.get(f"/games/{table['pairings'][0]['game']}").json()
    assert seconds_of(game["started_at"]) > soon.timestamp() - 0.002

    cup = Contest(service, "round_robin", bots=["random", "easy", "medium"], break_ms=200)
    cup.direct("start")
    games = [service.get(f"/games/{pairing['game']}").json() for pairing in cup.wait_for(state="finished")["pairings"]
             if pairing["game"]]
    assert all(seconds_of(b["started_at"]) - seconds_of(a["finished_at"]) > 0.198 for a, b in zip(games, games[1:]))


def test_a_large_one_is_cut_to_the_top_and_your_own_and_comes_twice_a_second_at_most(service):
    cup = Contest(service, "swiss", rounds=2)
    follower, began = service.connect(), time.monotonic()
    follower.ask("tournament", tournament=cup.id.upper(), follow=True)
    for _ in range(44):
        cup.enter(service.player(check_schema=False))
    assert len(cup.direct("start")["standings"]) == 20
    last = cup.in_play(22)[-1]
    assert len(follower.until("tournament", round=1)["standings"]) == 20
    assert len(follower.log) - 1 <= 2 * (time.monotonic() - began)

    lowest = cup.table()["standings"][-1]
    assert cup.clients[lowest["player"]["id"]].until("tournament", round=1)["standings"][20:] == [lowest]
    assert cup.clients[last["first"]].ask("tournament", tournament=cup.id)["pairings"][20:] == [last]

    follower.ask("tournament", tournament=cup.id, follow=False)
    follower.unread.clear()
    cup.direct("pause")
    cup.clients[last["first"]].until("tournament", state="paused")
    follower.assert_quiet()
