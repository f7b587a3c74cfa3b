"""Organizing and playing tournaments. `site` is a Server or a Service."""

import collections
from concurrent.futures import ThreadPoolExecutor

from harness import first_free_cell, wait_until

CLOCK = {"initial_ms": 600_000, "increment_ms": 0}


def assert_adds_up(table):
    """Works the standings out again from the pairings."""
    results = collections.defaultdict(list)
    score = collections.Counter()
    for pairing in table["pairings"]:
        if pairing["points"] is None:
            continue
        score[pairing["first"]] += pairing["points"][0]
        if pairing["second"]:
            score[pairing["second"]] += pairing["points"][1]
            results[pairing["first"]].append((pairing["second"], pairing["points"][0]))
            results[pairing["second"]].append((pairing["first"], pairing["points"][1]))
    merits = []
    for rank, line in enumerate(table["standings"], 1):
        own = results[line["player"]["id"]]
        theirs, taken = [score[other] for other, _ in own], [points for _, points in own]
        expected = {"rank": rank, "score": score[line["player"]["id"]], "wins": taken.count(1),
                    "draws": taken.count(0.5), "buchholz": sum(theirs),
                    "berger": sum(score[other] * points for other, points in own)}
        assert {name: line[name] for name in expected} == expected, table
        assert line["losses"] <= taken.count(0)
        merits.append({"swiss": (line["score"], sum(theirs) - min(theirs, default=0), sum(theirs), line["berger"]),
                       "round_robin": (line["score"], line["berger"], line["wins"]),
                       "ladder": line.get("rating", 0) - 2 * line.get("deviation", 0)}[table["system"]])
    assert merits == sorted(merits, reverse=True), table
    assert set(score) <= {line["player"]["id"] for line in table["standings"]}
    assert table["entered"] == len(table["standings"])


class Contest:
    """A tournament, its organizer, and the clients that have entered it."""

    def __init__(self, site, system, size=0, organizer=None, **fields):
        self.site = site
        self.organizer = organizer or site.player("Olga")
        self.made = self.organizer.ask("organize", system=system,
                                       **{"name": "Cup", "clock": CLOCK, "break_ms": 0} | fields)
        self.id = self.made["tournament"]
        self.clients = {}
        for number in range(size):
            self.enter(site.player(f"P{number}"))

    def enter(self, client):
        client.ask("enter", tournament=self.id)
        self.clients[client.player_id] = client
        return client

    def direct(self, action, **fields):
        return self.organizer.ask("direct", tournament=self.id, action=action, **fields)

    def refuses(self, code, action, **fields):
        return self.organizer.refused(code, "direct", tournament=self.id, action=action, **fields)

    def table(self):
        """The whole of it, which must always add up."""
        response = self.site.get(f"/tournaments/{self.id}")
        assert response.status == 200, response.text
        assert_adds_up(response.json())
        return response.json()

    def wait_for(self, condition=lambda table: True, **fields):
        def look():
            table = self.table()
            return table if fields.items() <= table.items() and condition(table) else None

        return wait_until(look, f"the tournament to reach {fields or condition}")

    def in_play(self, count, **fields):
        """Waits until so many games are in play, and gives their pairings."""
        def playing(table):
            return [pairing for pairing in table["pairings"] if pairing["points"] is None]

        return playing(self.wait_for(lambda table: len(playing(table)) == count, **fields))

    def line(self, player_id):
        return next(line for line in self.table()["standings"] if line["player"]["id"] == player_id)

    def resign(self, pairing, seat="second"):
        self.clients[pairing[seat]].ask("resign", game=pairing["game"])

    def play_to_the_end(self):
        """Every entrant plays as a bot does, until they hear that the tournament has finished."""
        def play(client):
            while (message := client.receive()).get("state") != "finished":
                if message.get("turn") and message["turn"] == message["you"]:
                    client.send("move", game=message["game"], at=first_free_cell(message))

        with ThreadPoolExecutor(len(self.clients)) as pool:
            list(pool.map(play, self.clients.values()))
        return self.table()
