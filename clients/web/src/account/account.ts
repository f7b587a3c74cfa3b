import { handleOf, isVisible, lengthOf, tidy } from "../app/typed";
import type { Connection } from "../connection/connection";
import type { Network } from "../connection/network";
import type { MessageOf } from "../connection/protocol";
import { badField, type Outcome, outcomeOf } from "../connection/refusal";
import { Socket } from "../connection/socket";
import { ownName } from "../words/describe";
import type { Identity } from "./identity";

export const isHandle = (text: string) => /^[\w-]{3,20}$/.test(text);
const isName = (text: string) => isVisible(text) && lengthOf(text) <= 32;
const isPassword = (text: string) => lengthOf(text) >= 8 && lengthOf(text) <= 256;

/** What a player can do to their own name, account and tokens. */
export class Account {
  tokens: MessageOf<"tokens">["tokens"] = [];

  #network: Network;
  #connection: Connection;
  #identity: Identity;
  #changed: () => void;

  constructor(network: Network, connection: Connection, identity: Identity, changed: () => void) {
    this.#network = network;
    this.#connection = connection;
    this.#identity = identity;
    this.#changed = changed;
  }

  async rename(typed: string): Promise<Outcome> {
    const name = tidy(typed);
    if (!isName(name)) return badField("name");
    const { player } = this.#connection;
    if (player && name === ownName(player)) return null;
    const reply = await this.#connection.request({ type: "rename", name });
    if (reply.type === "player" && !reply.player.handle) this.#identity.rememberName(name);
    return outcomeOf(reply);
  }

  async register(typed: string, password: string): Promise<Outcome> {
    const handle = handleOf(typed);
    if (!isHandle(handle)) return badField("handle");
    if (!isPassword(password)) return badField("password");
    return outcomeOf(await this.#connection.request({ type: "register", handle, password }));
  }

  /** `login` takes the place of `hello`, so it needs a socket of its own. A failure leaves the present player be. */
  async signIn(typed: string, password: string, label: string): Promise<Outcome> {
    const handle = handleOf(typed);
    if (!isHandle(handle)) return badField("handle");
    if (!isPassword(password)) return { type: "error", code: "bad_login" };
    const socket = new Socket(this.#network);
    const reply = await socket.request({ type: "login", handle, password, label, shared: true });
    socket.close();
    const { player } = this.#connection;
    if (reply.type === "welcome") this.#identity.signIn(reply.token, player && !player.handle ? player.id : undefined);
    return outcomeOf(reply);
  }

  async signOut(): Promise<Outcome> {
    const unlisted = await this.loadTokens();
    const own = this.tokens.find(({ current }) => current);
    if (unlisted || !own) return unlisted;
    return this.#leave(outcomeOf(await this.#connection.request({ type: "revoke", token_id: own.token_id })));
  }

  /** A guest gives no password. */
  async erase(password?: string): Promise<Outcome> {
    if (password !== undefined && !isPassword(password))
      return { type: "error", code: "bad_login", request: "erase_me" };
    return this.#leave(outcomeOf(await this.#connection.request({ type: "erase_me", password })));
  }

  async changePassword(password: string, new_password: string): Promise<Outcome> {
    if (!isPassword(password)) return { type: "error", code: "bad_login", request: "change_password" };
    if (!isPassword(new_password)) return badField("new_password");
    const reply = await this.#connection.request({ type: "change_password", password, new_password });
    return outcomeOf(reply) ?? this.loadTokens();
  }

  async loadTokens(): Promise<Outcome> {
    const reply = await this.#connection.request({ type: "tokens" });
    this.tokens = reply.type === "tokens" ? reply.tokens : [];
    this.#changed();
    return outcomeOf(reply);
  }

  /** The server shows a token only this once, so it goes to `show` and is not kept. */
  async newToken(typed: string, show: (token: string) => void): Promise<Outcome> {
    const label = tidy(typed);
    if (!isName(label)) return badField("label");
    const reply = await this.#connection.request({ type: "new_token", label });
    if (reply.type === "token") show(reply.token);
    return outcomeOf(reply) ?? this.loadTokens();
  }

  async revoke(token_id: string): Promise<Outcome> {
    return outcomeOf(await this.#connection.request({ type: "revoke", token_id })) ?? this.loadTokens();
  }

  #leave(refusal: Outcome) {
    if (refusal) return refusal;
    this.tokens = [];
    this.#identity.signOut();
    return null;
  }
}
