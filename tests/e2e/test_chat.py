"""say."""

from harness import X_WINS


def test_both_players_hear_text_in_any_script_exactly_as_said(table):
    for text in ["gg", " 好棋！ ", "שלום 👩‍🔬", '"},{"type":"game"}\\', "<b>%s {}</b>", "😀" * 280]:
        reply = table.o.ask("say", text=text)
        heard = table.x.expect("said")
        assert heard == {"type": "said", "game": table.game, "side": "o", "text": text}
        assert reply == heard | {"id": reply["id"]}
    table.o.assert_quiet()


def test_talk_that_could_steer_a_terminal_reaches_nobody(table):
    for text in ["", "x" * 281, "a\nYou win", "\x1b[2J", "\x9b2J", "\u202egg"]:
        assert table.x.refused("bad_request", "say", text=text)["field"] == "text"
    table.x.ask("say", text="sorry")
    table.o.expect("said", text="sorry")


def test_talk_and_moves_arrive_in_the_order_sent(table):
    table.x.send_raw('{"type":"say","text":"before"}', '{"type":"move","at":"a1"}', '{"type":"say","text":"after"}')
    assert [table.o.receive().get("text") for _ in range(3)] == ["before", None, "after"]


def test_players_can_talk_after_the_game(table):
    table.play(*X_WINS)
    table.o.ask("say", text="well played")
    table.x.expect("said", game=table.game, text="well played")


def test_a_watcher_cannot_talk(service, table):
    watcher = service.connect()
    watcher.ask("watch", game=table.game)
    watcher.refused("not_a_player", "say", game=table.game, text="b2!")


def test_talk_is_not_kept_for_one_who_is_away(service, table):
    table.o.drop()
    table.x.expect("presence")
    table.x.ask("say", text="still there?")
    back = service.player(token=table.o.token)
    back.expect("game")
    back.assert_quiet()
