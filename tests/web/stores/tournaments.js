import assert from "node:assert/strict";
import { test } from "node:test";
import { encountersOf, merged, pointsText } from "../../../clients/web/src/tournament/results";
import { connectedTab, error, game, person, playingTab, settle } from "./harness.js";

const standing = (id, fields) => ({ rank: 1, player: person(id), status: "playing", score: 0, ...fields });
const pairing = (game, fields) => ({ round: 1, first: "a", second: "b", game, points: null, ...fields });
const crowd = (count) => Array.from({ length: count }, (_, index) => standing(`p${index}`, { rank: index + 1 }));

const tournament = (fields) => ({
  type: "tournament",
  tournament: "t1",
  state: "running",
  organizer: person("boss"),
  round: 1,
  entered: fields?.standings?.length ?? 0,
  standings: [],
  pairings: [],
  ...fields,
});

async function followingTab(t, first, hash = "#tournament=t1") {
  const tab = await connectedTab(t, { hash });
  tab.socket.answersPings = true;
  tab.serve = () => ({ value: tournament({ standings: crowd(first.entered) }) });
  assert.deepEqual(await tab.socket.answer("tournament", first), {
    type: "tournament",
    tournament: "t1",
    follow: true,
  });
  return tab;
}

const asked = ({ socket }) => socket.requests.splice(0).map(({ type, game }) => `${type} ${game ?? ""}`.trim());
const resigned = { result: { winner: "x", reason: "resign" }, turn: null };

test("a class of 40 whose tournament changes twice a second reads it whole about ten times a second", async (t) => {
  const cut = tournament({ standings: crowd(20), entered: 40 });
  const tab = await followingTab(t, cut);
  assert.equal(tab.client.tournaments.followed.tournament.standings.length, 40);
  for (let change = 0; change < 40; change++) {
    await tab.socket.push(cut);
    await tab.pass(500);
  }
  assert.ok(tab.fetched.length >= 4 && tab.fetched.length <= 6, `${tab.fetched.length} readings in 20 s`);

  await tab.pass(5000);
  const settled = tab.fetched.length;
  await tab.pass(10_000);
  assert.equal(tab.fetched.length, settled, "nothing has changed");
});

test("nothing is read for a hidden tab, a closed screen or a message that is whole, and a refusal is tried again", async (t) => {
  const tab = await followingTab(t, tournament({ state: "open", round: 0, standings: crowd(3) }));
  tab.visible = false;
  await tab.socket.push(tournament({ standings: crowd(3) }));
  assert.deepEqual(tab.fetched, []);

  tab.visible = true;
  tab.serve = () => ({ refusal: error("rate_limited") });
  await tab.client.tournaments.followed.refresh();
  assert.equal(tab.client.tournaments.followed.tournament.standings.length, 3);
  await tab.pass(2500);
  assert.deepEqual(tab.fetched, ["tournaments/t1", "tournaments/t1"]);

  tab.client.go("home");
  await tab.pass(5000);
  assert.equal(tab.fetched.length, 2);
  assert.equal((await tab.socket.answer("tournament", tournament())).follow, false);
});

test("a tournament is followed again after a lost connection, and an unknown or mistyped one says so", async (t) => {
  const tab = await followingTab(t, tournament({ pairings: [pairing("g5")] }));
  await tab.reconnect();
  assert.deepEqual(asked(tab), ["watch g5", "tournament"]);
  for (const [id, refusal] of [
    ["t2", error("no_such_tournament")],
    ["?", error("bad_request", { field: "tournament" })],
  ]) {
    tab.client.go("home");
    asked(tab);
    tab.client.go("tournament", id);
    await tab.socket.answer("tournament", refusal);
    assert.equal(tab.client.tournaments.followed.refusal.code, "no_such_tournament");
  }
});

test("six games are watched, each keeps its place, and one that is opened stays watched", async (t) => {
  const games = ["g1", "g2", "g3", "g4", "g5", "g6", "g7"];
  const tab = await followingTab(t, tournament({ pairings: games.map((id) => pairing(id)) }));
  for (const id of games.slice(0, 6)) await tab.socket.answer("watch", game({ game: id, you: null }));
  assert.deepEqual(asked(tab), []);
  const { boards } = tab.client.tournaments.followed;
  await tab.socket.push({ type: "moved", game: "g3", ply: 1, at: "b2", turn: "o", you: null, result: null });
  assert.deepEqual(boards.tables[2].game.moves, ["b2"]);

  await tab.socket.push(tournament({ pairings: games.map((id) => pairing(id, id === "g2" && { points: [1, 0] })) }));
  assert.deepEqual(asked(tab), [], "boards change at most once a second");
  await tab.pass(1000);
  await tab.socket.answer("watch", game({ game: "g7", you: null }));
  assert.deepEqual(asked(tab), ["unwatch g2"]);
  assert.equal(`${boards.tables.map(({ id }) => id)}`, "g1,g7,g3,g4,g5,g6");

  await tab.socket.push(tournament({ pairings: [pairing("g8", { round: 2 })] }));
  await tab.pass(1000);
  await tab.socket.answer("watch", game({ game: "g8", you: null }));
  assert.deepEqual([boards.tables.length, asked(tab).length], [1, 6], "the last round's boards have gone");

  tab.client.go("game", "g8");
  assert.deepEqual(
    asked(tab).filter((request) => request.endsWith("g8")),
    ["unwatch g8", "watch g8"],
  );
});

test("a tournament's game takes any screen's place but a projector's or another game's, and is deaf for a moment", async (t) => {
  for (const hash of ["", "#account", "#organize", "#tournament=t1", "#game=watched", "#projector=t1"]) {
    const tab = await connectedTab(t, { hash });
    await tab.socket.push(game({ tournament: "t1" }));
    assert.equal(tab.hash, hash.includes("projector") ? hash : "#game=g1");
    if (!tab.client.table) continue;
    assert.deepEqual([tab.client.table.isSudden, tab.client.table.mayAbort], [true, false]);
    await tab.pass(700);
    assert.equal(tab.client.table.isSudden, false);
  }
  const busy = await playingTab(t);
  await busy.socket.push(game({ game: "g2", tournament: "t1" }));
  assert.equal(busy.hash, "#game=g1");
  await busy.socket.push(game(resigned));
  assert.equal(busy.hash, "#game=g2", "once the other game is over");
});

test("the end of one's game leads back to the tournament, unless one stays or the next game comes first", async (t) => {
  const endedTab = async () => {
    const tab = await playingTab(t, { tournament: "t1" });
    tab.socket.answersPings = true;
    await tab.socket.push(game({ tournament: "t1", ...resigned }));
    return tab;
  };
  const [idle, staying, playing] = [await endedTab(), await endedTab(), await endedTab()];
  staying.client.homecoming.cancel();
  await playing.socket.push(game({ game: "g2", tournament: "t1" }));
  await idle.pass(7900);
  assert.equal(idle.hash, "#game=g1");
  await idle.pass(100);
  await settle();
  assert.deepEqual([idle.hash, staying.hash, playing.hash], ["#tournament=t1", "#game=g1", "#game=g2"]);
});

test("our tournaments are those that the server says we organize or play in", async (t) => {
  const tab = await connectedTab(t);
  for (const fields of [
    { tournament: "organized", organizer: person("me") },
    { tournament: "entered", standings: [standing("me")] },
    { tournament: "left", standings: [standing("me", { status: "left" })] },
    { tournament: "over", standings: [standing("me")], state: "finished" },
    { tournament: "seen", standings: [standing("robin")] },
  ]) {
    await tab.socket.push(tournament(fields));
  }
  assert.equal(`${tab.client.tournaments.ours.map((each) => each.tournament)}`, "organized,entered");
  await tab.reconnect({ player: person("another") });
  assert.deepEqual(tab.client.tournaments.ours, []);
});

test("a cut message updates the whole lists, and doubles no row", () => {
  const bye = pairing(null, { second: null, points: [1, 0] });
  const whole = tournament({ standings: crowd(3), pairings: [pairing("g1"), pairing("g2", { points: [0, 1] }), bye] });
  const cut = tournament({
    standings: [standing("p2", { score: 1 }), standing("late", { rank: 4 })],
    entered: 4,
    pairings: [pairing("g1", { points: [1, 0] }), pairing("g2"), bye, pairing("g3"), { ...bye, round: 2 }],
  });
  const { standings, pairings } = merged(cut, whole);
  assert.equal(
    `${standings.map(({ rank, player, score }) => `${rank} ${player.id} ${score}`)}`,
    "1 p2 1,2 p0 0,3 p1 0,4 late 0",
  );
  assert.deepEqual(
    pairings.map(({ game, points }) => `${game} ${points}`),
    ["g1 1,0", "g2 0,1", "null 1,0", "g3 null", "null 1,0"],
  );
});

test("a crosstable has each game from both sides, and writes fractions", () => {
  const encounters = encountersOf([pairing("g1", { points: [0, 1] }), pairing(null, { second: null, points: [2, 0] })]);
  assert.deepEqual(encounters.get("b"), [{ round: 1, game: "g1", opponent: "a", points: 1 }]);
  assert.equal(`${encounters.get("a").map(({ opponent, points }) => `${opponent} ${points}`)}`, "b 0,null 2");
  assert.equal(`${[0, 0.5, 1, 2.5, 10.25, 1500].map(pointsText)}`, "0,½,1,2½,10¼,1500");
});
