import { Connection } from "../connection/connection";
import type { Network } from "../connection/network";
import { Games, type GamesListener } from "../game/games";
import { History } from "../game/history";
import type { FormerGuest, Identity } from "./identity";

interface Visit {
  connection: Connection;
  games: Games;
  history: History;
}

/**
 * The guests that this browser was before its present player. Each is connected to list its games, and stays so
 * only if it has some to finish. One that has no games at all is forgotten.
 */
export class FormerGuests {
  #visits = new Map<string, Visit>();
  #network: Network;
  #identity: Identity;
  #on: GamesListener;

  constructor(network: Network, identity: Identity, on: GamesListener) {
    this.#network = network;
    this.#identity = identity;
    this.#on = on;
  }

  get tables() {
    return [...this.#visits.values()].flatMap(({ games }) => [...games.tables.values()]);
  }

  get finished() {
    return [...this.#visits.values()].flatMap(({ history }) => history.entries);
  }

  visitAll() {
    for (const guest of this.#identity.formerGuests()) {
      if (!this.#visits.has(guest.id)) this.#visits.set(guest.id, this.#visit(guest));
    }
  }

  #visit(guest: FormerGuest): Visit {
    const forget = () => {
      this.#identity.forget(guest);
      connection.close();
    };
    const list = async () => {
      const whole = await history.loadAll();
      if (!whole || games.tables.size) return;
      if (history.entries.length) connection.close();
      else forget();
    };
    const connection: Connection = new Connection(
      this.#network,
      {
        hello: () => ({ token: guest.token }),
        accepted: () => {},
        refused: ({ code, field }) => {
          if (code === "bad_token" || field === "token") forget();
          return false;
        },
      },
      {
        changed: this.#on.changed,
        message: (message) => games.receive(message),
        ready: (welcome) => {
          games.resume(welcome);
          if (!welcome) connection.close();
          else void list();
        },
      },
    );
    const history = new History(connection, this.#on.changed);
    const games = new Games(connection, this.#network, {
      ...this.#on,
      // A former guest's games are under way already, and they start no others.
      started: (table) => (table.mayRematch = false),
      news: (table, news, before) => {
        if (table.game.result && !before.result) void history.loadAll();
        if (table.offerToUs("rematch")) void table.negotiate("decline", "rematch");
        else this.#on.news(table, news, before);
      },
    });
    connection.open();
    return { connection, games, history };
  }
}
