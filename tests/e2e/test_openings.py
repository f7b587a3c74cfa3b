"""Swap2 and Taraguchi-10 over the protocol. The engine's own tests go through every path of each rule."""

import pytest

from harness import first_free_cell

SWAP2 = {"variant": "standard", "opening_rule": "swap2"}
TARAGUCHI = {"variant": "renju", "opening_rule": "taraguchi10"}
CLOCK = {"initial_ms": 600000, "increment_ms": 60000}
TEN = ["a1", "b1", "c1", "d1", "e1", "f1", "g1", "h1", "i1", "j1"]


class Pair:
    """The opener and the other player, who may change colours."""

    def __init__(self, service, **settings):
        self.opener, self.other = service.player("Ann"), service.player("Bob")
        room = self.opener.ask("play", opponent="friend", **settings)["room"]
        self.game = self.other.ask("join", room=room, opening_rules=True)["game"]
        self.state = self.opener.expect("game")

    def act(self, actor, type, **fields):
        """Returns what the opener was told."""
        reply = actor.ask(type, **fields)
        told = (self.other if actor is self.opener else self.opener).expect(reply["type"])
        assert {reply["you"], told["you"]} == {"x", "o"}
        self.state = reply if actor is self.opener else told
        return self.state

    def place(self, actor, *cells):
        return [self.act(actor, "move", at=cell) for cell in cells][-1]

    def take_back(self, asker, granter):
        asker.ask("offer", what="takeback")
        granter.expect("offer")
        return self.act(granter, "accept", what="takeback")


def step(state):
    return state["you"], state["turn"], state.get("stone"), state.get("options")


def test_the_opener_places_three_stones_and_the_other_chooses(service):
    pair = Pair(service, **SWAP2)
    assert pair.state["opening_rule"] == "swap2" and step(pair.state) == ("x", "x", "x", [])
    pair.opener.refused("not_allowed", "choose", option="o")
    second = pair.place(pair.opener, "h8", "h9")
    assert second["side"] == "o" and step(second) == ("x", "x", "x", [])
    pair.other.refused("not_your_turn", "move", at="a1")
    assert step(pair.place(pair.opener, "i9")) == ("x", "o", "o", ["x", "o", "place_two"])

    chosen = pair.act(pair.other, "choose", option="x")
    assert step(chosen) == ("o", "o", None, None) and chosen["players"]["x"]["name"] == "Bob"
    assert pair.place(pair.opener, "g7")["side"] == "o"


def test_a_move_at_a_choice_takes_the_colour_of_its_stone(service):
    pair = Pair(service, **SWAP2)
    pair.place(pair.opener, "h8", "h9", "i9")
    pair.act(pair.other, "choose", option="place_two")
    assert "players" not in pair.place(pair.other, "g7", "j10")
    sixth = pair.place(pair.opener, "k11")
    assert (sixth["side"], sixth["you"], sixth["turn"], sixth["players"]["o"]["name"]) == ("o", "o", "x", "Ann")


def test_clocks_offers_chat_and_the_result_follow_the_person(service):
    pair = Pair(service, clock=CLOCK, **SWAP2)
    assert pair.place(pair.opener, "h8", "h9")["clock"]["x_ms"] <= 600000
    earned = pair.place(pair.opener, "i9")["clock"]["x_ms"]
    assert 600000 < earned <= 660000
    clock = pair.act(pair.other, "choose", option="x")["clock"]
    assert clock["o_ms"] == earned and 600000 < clock["x_ms"] <= 660000

    pair.opener.ask("say", text="hello")
    pair.other.expect("said", side="o")
    pair.opener.ask("offer", what="draw")
    pair.other.expect("offer", side="o", state="open")
    pair.opener.drop()
    pair.other.expect("presence", side="o", online=False)
    back = service.player(token=pair.opener.token)
    assert back.expect("game")["you"] == "o"
    assert back.ask("resign")["result"]["winner"] == "x"
    [summary] = back.ask("history")["games"]
    assert (summary["winner"], summary["players"]["x"]["name"], summary["opening_rule"]) == ("x", "Bob", "swap2")
    record = service.get(f"/games/{pair.game}.sgf").text
    assert "PB[Bob]" in record and "PW[Ann]" in record and "swap2" in record


def test_a_list_shows_the_colours_held_now(service):
    opener, other = service.player("Ann"), service.player("Bob")
    opener.ask("play", opponent="human", **SWAP2)
    other.ask("play", opponent="human", **SWAP2)
    opener.expect("game")
    for cell in ("h8", "h9", "i9"):
        opener.ask("move", at=cell)
    other.ask("choose", option="x")
    [listed] = other.ask("list")["games"]
    assert (listed["players"]["x"]["name"], listed["ply"]) == ("Bob", 3)


def test_a_choice_is_safe_to_send_twice(service):
    pair = Pair(service, **SWAP2)
    pair.place(pair.opener, "h8", "h9", "i9")
    pair.other.refused("stale_move", "choose", option="x", ply=3)
    pair.act(pair.other, "choose", option="x", ply=4)
    pair.place(pair.opener, "g7")
    assert pair.other.ask("choose", option="x", ply=4)["type"] == "ok"
    assert pair.opener.ask("move", at="h9", ply=2)["type"] == "ok"
    pair.other.refused("stale_move", "move", at="h8", ply=1)
    pair.other.refused("not_allowed", "choose", option="o")


def test_abort_ends_with_the_first_turn(service):
    early, late = Pair(service, **SWAP2), Pair(service, **SWAP2)
    early.place(early.opener, "h8", "h9")
    assert early.act(early.other, "abort")["result"]["reason"] == "aborted"
    late.place(late.opener, "h8", "h9", "i9")
    late.other.refused("cannot_abort", "abort")


def test_a_takeback_never_reaches_into_the_opening_and_a_rematch_exchanges_the_opener(service):
    pair = Pair(service, **SWAP2)
    pair.place(pair.opener, "h8", "h9", "i9")
    pair.opener.refused("cannot_offer", "offer", what="takeback")
    pair.act(pair.other, "choose", option="x")
    pair.place(pair.opener, "g7")
    pair.other.refused("cannot_offer", "offer", what="takeback")
    assert step(pair.take_back(pair.opener, pair.other)) == ("o", "o", None, None)
    pair.opener.refused("cannot_offer", "offer", what="takeback")

    pair.act(pair.opener, "resign")
    pair.opener.ask("offer", what="rematch")
    pair.other.expect("offer")
    assert step(pair.other.ask("accept", what="rematch")) == ("x", "x", "x", [])


def test_taraguchi_limits_each_stone_and_takes_ten_proposals(service):
    pair = Pair(service, **TARAGUCHI)
    assert pair.state["allowed"] == ["h8"]
    pair.opener.refused("not_allowed", "move", at="a1")
    assert len(pair.place(pair.opener, "h8")["allowed"]) == 8
    pair.place(pair.other, "h9")
    pair.place(pair.opener, "j9")
    assert "propose" in pair.place(pair.other, "g6")["options"]
    for cells in (TEN[:9], TEN[:9] + ["a1"], TEN[:9] + ["h8"], TEN[:9] + ["z26"]):
        pair.opener.refused("not_allowed", "propose", cells=cells)

    proposed = pair.act(pair.opener, "propose", cells=TEN, ply=5)
    assert (proposed["allowed"], proposed["turn"], proposed["stone"]) == (TEN, "o", "x")
    assert pair.opener.ask("propose", cells=TEN, ply=5)["type"] == "ok"
    pair.other.refused("not_allowed", "move", at="k1")
    fifth = pair.place(pair.other, "c1")
    assert (fifth["side"], fifth["turn"]) == ("x", "o")
    assert step(pair.place(pair.other, "c2")) == ("x", "x", None, None)


@pytest.mark.parametrize("settings, steps", [
    (SWAP2, [("move", {"at": "h8"}), ("move", {"at": "h9"}), ("move", {"at": "i9"}),
             ("choose", {"option": "place_two"}), ("move", {"at": "g7"}), ("move", {"at": "j10"}),
             ("choose", {"option": "o"})]),
    (TARAGUCHI, [("move", {"at": "h8"}), ("choose", {"option": "x"}), ("move", {"at": "h9"}), ("move", {"at": "j9"}),
                 ("move", {"at": "g6"}), ("propose", {"cells": TEN}), ("move", {"at": "c1"})]),
], ids=["swap2", "taraguchi10"])
def test_a_kill_at_any_step_returns_to_that_step(server, settings, steps):
    pair = Pair(server, **settings)
    for type, fields in steps:
        actor = pair.opener if pair.state["turn"] == pair.state["you"] else pair.other
        before = pair.act(actor, type, **fields)
        server.kill()
        server.start()
        pair.other = server.player(token=pair.other.token)
        pair.other.expect("game")
        pair.opener = server.player(token=pair.opener.token)
        pair.other.until("presence", online=True)
        after = pair.opener.expect("game")
        assert step(after) == step(before)
        assert (after["board"], after.get("allowed")) == (before["board"], before.get("allowed"))


@pytest.mark.parametrize("level", ["random", "hard"])
@pytest.mark.parametrize("side", ["x", "o"])
@pytest.mark.parametrize("settings", [SWAP2, TARAGUCHI], ids=["swap2", "taraguchi10"])
def test_a_client_that_only_moves_within_allowed_gets_through_the_opening(start_service, settings, side, level):
    client = start_service("--bot-think-ms", 5).connect()
    state = client.ask("play", opponent="bot", level=level, side=side, **settings)
    while "stone" in state or state["turn"] != state["you"]:
        if state["turn"] == state["you"]:
            client.send("move", at=state["allowed"][0] if "allowed" in state else first_free_cell(state))
        state = client.receive()
    assert state["result"] is None and sum(len(row.replace(".", "")) for row in state["board"]) >= 3
