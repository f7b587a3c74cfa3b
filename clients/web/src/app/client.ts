import { Account } from "../account/account";
import { FormerGuests } from "../account/former-guests";
import { Identity } from "../account/identity";
import { Connection } from "../connection/connection";
import type { Network } from "../connection/network";
import type { Game, Invitation, Message, RequestOf, Welcome } from "../connection/protocol";
import { badField, OFFLINE, type Outcome, outcomeOf, type Refusal } from "../connection/refusal";
import { Games, type GamesListener } from "../game/games";
import { History } from "../game/history";
import type { GameNews, Table } from "../game/table";
import { Lobby } from "../lobby/lobby";
import { Wait, type Wish } from "../lobby/wait";
import { type Hints, Records } from "../review/records";
import { Review } from "../review/review";
import { Homecoming } from "../tournament/homecoming";
import { Tournaments } from "../tournament/tournaments";
import { type Address, hashOf, parseRoute, type Route } from "./route";
import type { Saved } from "./storage";

const SUDDEN_MS = 700;

/** What the user may need to be told of, beyond what the screens show. */
export interface ClientListener {
  changed(): void;
  refused(refusal: Refusal): void;
  news(table: Table, news: GameNews, before: Game): void;
  started(table: Table): void;
  offerLapsed(table: Table): void;
  /** An invitation has come, or has changed, without our asking. */
  invitation(invitation: Invitation): void;
  signedOut(): void;
}

/** The page's whole state. It feeds the stores, and decides which screen follows from what the server says. */
export class Client {
  readonly connection: Connection;
  readonly identity: Identity;
  readonly account: Account;
  readonly games: Games;
  readonly history: History;
  readonly formerGuests: FormerGuests;
  readonly lobby: Lobby;
  readonly wait: Wait;
  readonly tournaments: Tournaments;
  readonly homecoming: Homecoming;
  readonly records: Records;
  /** The review on the screen. */
  review: Review | null = null;
  route: Route = { screen: "home", subject: "" };
  /** Why the room on the screen cannot be entered. */
  roomRefusal: Refusal | null = null;

  #network: Network;
  #address: Address;
  #on: ClientListener;
  #welcome: Welcome | null = null;
  #wasRegistered = false;

  constructor(network: Network, saved: Saved, address: Address, on: ClientListener) {
    const { changed } = on;
    const onGames: GamesListener = {
      ...on,
      started: (table, previous) => this.#started(table, previous),
      news: (table, news, before) => this.#news(table, news, before),
    };
    this.#network = network;
    this.#address = address;
    this.#on = on;
    this.identity = new Identity(saved, () => this.connection.open());
    this.connection = new Connection(network, this.identity, {
      changed,
      message: (message) => this.#receive(message),
      ready: (welcome) => this.#resume(welcome),
    });
    this.account = new Account(network, this.connection, this.identity, changed);
    this.games = new Games(this.connection, network, onGames);
    this.history = new History(this.connection, changed);
    this.formerGuests = new FormerGuests(network, this.identity, onGames);
    this.lobby = new Lobby(this.connection, changed);
    this.wait = new Wait(this.connection, network, { changed, ended: (end) => this.#waitEnded(end) });
    this.tournaments = new Tournaments(this.connection, network, changed);
    this.homecoming = new Homecoming(network, changed);
    this.records = new Records(network);
  }

  start() {
    this.connection.open();
    this.followAddress();
  }

  /** The game on the screen. Two of this browser's guests may sit in it: then the one whose turn it is plays. */
  get table(): Table | undefined {
    if (this.route.screen !== "game") return undefined;
    const tables = this.#tables.filter(({ id }) => id === this.route.subject);
    return tables.find(({ ourTurn }) => ourTurn) ?? tables.find(({ game }) => game.you) ?? tables[0];
  }

  /** The games that are being played, or that may be played again. */
  get ongoing(): Table[] {
    const tables = this.#tables.filter(({ inPlay, offers }) => inPlay || offers.size);
    tables.sort((a, b) => +b.ourTurn - +a.ourTurn);
    return tables.filter((table) => tables.find(({ id }) => id === table.id) === table);
  }

  get #tables() {
    return [...this.games.tables.values(), ...this.formerGuests.tables];
  }

  /** A wait or a room is replaced in the tab's history, so that Back never returns to one. */
  go(screen: Route["screen"], subject = "", wish: Wish | null = null) {
    const passing = this.route.screen === "play" || this.route.screen === "room";
    const same = this.route.screen === screen && this.route.subject === subject;
    this.#address.set(hashOf(screen, subject), passing || same ? "replace" : "push", wish);
    this.followAddress();
  }

  followAddress() {
    const before = this.route;
    const { screen, subject } = (this.route = parseRoute(this.#address.hash()));
    const wish = this.#address.wish();
    if (JSON.stringify(wish) !== JSON.stringify(this.wait.wish)) {
      this.wait.cancel();
      if (wish) this.wait.restore(wish);
    }
    if (screen === "play" && !wish) return this.go("home");
    // A tournament lets go of its boards first, since the game to be shown may be one of them.
    this.tournaments.show(screen === "tournament" || screen === "projector" ? subject : "", screen === "projector");
    this.games.show(screen === "game" ? subject : "");
    if (screen !== before.screen || subject !== before.subject) {
      this.homecoming.cancel();
      this.#showReview(screen === "review" ? subject : "");
      if (screen !== "record") this.records.refusal = null;
      this.roomRefusal = null;
      if (screen === "room" && this.connection.state !== "connecting") void this.refreshRoom();
    }
    this.#on.changed();
  }

  /** Asks for a game, and goes to it or to the wait for it. */
  async seek(request: Wish["request"]): Promise<Outcome> {
    const from = this.route;
    const games = [...this.games.tables.values()].filter(({ inPlay }) => inPlay).map(({ id }) => id);
    const wish = { request, games };
    const reply = await this.wait.begin(wish);
    if (reply.type === "game") this.go("game", reply.game);
    else if (reply.type === "waiting" && this.route.screen !== from.screen) this.wait.cancel();
    else if (reply.type === "waiting") this.go(this.wait.room ? "room" : "play", this.wait.room, wish);
    return outcomeOf(reply);
  }

  async invite(request: RequestOf<"invite">): Promise<Outcome> {
    const reply = await this.connection.request(request);
    if (reply.type === "invitation") this.go("room", reply.room);
    return outcomeOf(reply);
  }

  async organize(request: RequestOf<"organize">): Promise<Outcome> {
    const reply = await this.connection.request(request);
    if (reply.type === "tournament") this.go("tournament", reply.tournament);
    return outcomeOf(reply);
  }

  /** Goes to a record's review, or to the screen that says why it cannot be read. */
  async openRecord(file?: Blob, hints?: Hints) {
    const from = this.route;
    if (!(await this.records.open(file, hints)) || from !== this.route) return;
    const { read } = this.records;
    this.go(read ? "review" : "record", read?.subject);
  }

  async accept(room: string): Promise<Outcome> {
    const refusal = await this.seek({ type: "join", room, opening_rules: true });
    // It has closed since it was looked at, and its state says how.
    if (refusal?.code === "no_such_room") await this.refreshRoom();
    return refusal;
  }

  /** Goes to an invitation. A room that is no invitation, such as a console's or a host's, is joined at once. */
  async enterRoom(room: string): Promise<Outcome> {
    if (!/^[\w-]{1,32}$/.test(room)) return badField("room");
    const from = this.route;
    const reply = await this.connection.request({ type: "invitation", room });
    if (from.screen !== this.route.screen || from.subject !== this.route.subject) return null;
    if (reply.type === "invitation") {
      if (reply.game) this.go("game", reply.game);
      else if (from.screen !== "room") this.go("room", room);
      return null;
    }
    if (reply.type !== "error" || reply.code !== "no_such_room") return outcomeOf(reply);
    this.lobby.invitations.delete(room);
    if (this.wait.room === room) return null;
    const refusal = await this.seek({ type: "join", room, opening_rules: true });
    const game = refusal?.code === "no_such_room" && this.identity.gameOfRoom(room);
    if (game) this.go("game", game);
    return game ? null : refusal;
  }

  async refreshRoom() {
    const { subject } = this.route;
    const refusal = await this.enterRoom(subject);
    if (this.#showsRoom(subject) && refusal !== OFFLINE) this.roomRefusal = refusal;
    this.#on.changed();
  }

  /** Its connection waits for the player's, so that a first visit does not make two guests. */
  #showReview(subject: string) {
    this.review?.close();
    this.review = subject ? new Review(subject, this.#network, () => this.#welcome?.token, this.#on.changed) : null;
    if (this.connection.epoch) this.review?.connection.open();
  }

  #showsRoom(room: string) {
    return this.route.screen === "room" && this.route.subject === room;
  }

  #receive(message: Message) {
    if (message.type === "player") this.#wasRegistered = !!message.player.handle;
    this.games.receive(message);
    this.lobby.receive(message);
    this.wait.receive(message);
    this.tournaments.receive(message);
    if (message.type !== "invitation" || message.id !== undefined) return;
    // A first turn is short, so an accepted invitation does not wait to be noticed on the home screen.
    const awaited = this.#showsRoom(message.room) || this.route.screen === "home";
    if (message.game && awaited) this.go("game", message.game);
    else this.#on.invitation(message);
  }

  #resume(welcome: Welcome | null) {
    const before = this.#welcome;
    if (welcome?.player.id !== before?.player.id) {
      this.history.clear();
      if (this.#wasRegistered) this.#on.signedOut();
      if (before && this.wait.wish) this.go("home");
    }
    this.#welcome = welcome;
    this.#wasRegistered = !!welcome?.player.handle;
    this.games.resume(welcome);
    this.lobby.resume(this.route.subject);
    this.wait.resume(welcome);
    this.tournaments.resume();
    this.review?.connection.open();
    this.formerGuests.visitAll();
    if (this.route.screen === "room") void this.refreshRoom();
  }

  #started(table: Table, previous: Table | undefined) {
    if (previous ? previous === this.table : this.wait.isAnsweredBy(table.game)) this.go("game", table.id);
    else if (table.game.tournament && table.isStarting) this.#summon(table);
    this.#on.started(table);
  }

  /** A missed start loses, so only another game in play, or a projector's audience, keeps the tab where it is. */
  #summon(table: Table) {
    if (this.table?.inPlay || this.route.screen === "projector") return;
    table.isSudden = true;
    setTimeout(() => {
      table.isSudden = false;
      this.#on.changed();
    }, SUDDEN_MS);
    this.go("game", table.id);
  }

  #news(table: Table, news: GameNews, before: Game) {
    const { tournament, result, you } = table.game;
    if (you && result && !before.result && table === this.table) {
      // A tournament's next game may have started behind this one.
      const next = this.ongoing.find(({ game, inPlay }) => inPlay && game.tournament);
      if (next) this.#summon(next);
      else if (tournament) this.homecoming.plan(() => this.go("tournament", tournament));
    }
    this.#on.news(table, news, before);
  }

  #waitEnded(end: string | Refusal) {
    if (typeof end === "string") return this.go("game", end);
    if (this.route.screen !== "room") {
      this.go("home");
      return this.#on.refused(end);
    }
    this.go("room", this.route.subject);
    if (end.code === "no_such_room") void this.refreshRoom();
    else this.#on.refused(end);
  }
}
