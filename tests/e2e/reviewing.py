"""Asking for reviews, and keeping them waiting."""

import os

from harness import play_out

# o must answer a corner in the centre, so b1 loses; x lets the win go with c1, and the game is drawn.
SLIPS = ["a1", "b1", "c1", "b2", "b3", "a2", "c2", "c3", "a3"]
# With one core a server has one thread for its bots.
ONE_BOT_THREAD = {"prefix": ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]}
SLOW_BOTS = ("--bot-think-ms", 3_600_000)


def finished_review(client, **fields):
    return until_done(client, client.ask("review", **fields))


def until_done(client, review):
    while not review["done"]:
        review = client.take(type="review", review=review["review"])
    return without_id(review)


def without_id(message):
    return {field: value for field, value in message.items() if field != "id"}


def occupy_the_bots(server):
    """Gives a player whose bot thinks until they resign. It needs SLOW_BOTS and ONE_BOT_THREAD."""
    player = server.player()
    player.ask("play", opponent="bot", level="max", variant="freestyle", rows=20, cols=20, side="o",
               opening=["j10", "k11", "c3", "r18"])
    return player


def bot_game(client):
    """The id of a finished game."""
    return play_out(client, client.ask("play", opponent="bot"))["game"]


def first_moves(count):
    """So many different games of two moves."""
    cells = [col + row for col in "abc" for row in "123"]
    return [[x, o] for x in cells for o in cells if x != o][:count]
