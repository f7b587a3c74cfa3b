import type { Saved } from "../app/storage";
import type { Credentials } from "../connection/connection";
import type { Welcome } from "../connection/protocol";
import type { Refusal } from "../connection/refusal";

/** A guest that this browser has been. The first release saved one of these for each tab. */
export interface FormerGuest {
  id: string;
  token: string;
  used: number;
}

const FORMER = "player.";

/** The one token that all of the browser's tabs share, and the tokens of its former guests. */
export class Identity implements Credentials {
  #saved: Saved;
  #switched: () => void;
  /** The token that this tab last said hello with, or was given. */
  #inUse: string | undefined;

  /** `switched` is called when the tab must connect again, as another player. */
  constructor(saved: Saved, switched: () => void) {
    this.#saved = saved;
    this.#switched = switched;
    const [latest] = this.formerGuests();
    // An empty token is one that was given up: no former guest takes its place.
    if (latest && saved.get("token") === null) {
      saved.set("token", latest.token);
      this.forget(latest);
    }
    // The first release kept a list of games of its own.
    saved.set("finished", null);
  }

  get #token() {
    return this.#saved.get<string>("token") || undefined;
  }

  hello() {
    this.#inUse = this.#token;
    return this.#inUse ? { token: this.#inUse } : { name: this.#saved.get<string>("name") ?? undefined };
  }

  accepted({ token }: Welcome, sent: string | undefined) {
    this.#inUse = token;
    // Of tabs that became new guests at the same moment, the first to save its token wins.
    if (!sent && !this.#token) this.#saved.set("token", token);
    this.follow();
  }

  refused({ code, field }: Refusal, sent: string | undefined) {
    if (field === "name") this.#saved.set("name", null);
    else if (code !== "bad_token" && field !== "token") return false;
    else if (sent === this.#token) this.#saved.set("token", "");
    return true;
  }

  /** Becomes whoever another tab has signed in as. */
  follow() {
    if (this.#token !== this.#inUse) this.#switched();
  }

  /** `guest` is the id of the guest who is left behind, if one is: their games must not be lost. */
  signIn(token: string, guest?: string) {
    if (guest && this.#token) this.#saved.set(FORMER + guest, { id: guest, token: this.#token, used: Date.now() });
    this.#saved.set("token", token);
    this.follow();
  }

  signOut() {
    this.rememberName(null);
    if (this.#token === this.#inUse) this.#saved.set("token", "");
    this.follow();
  }

  /** A guest keeps their name even if the server forgets them. */
  rememberName(name: string | null) {
    this.#saved.set("name", name);
  }

  /** The last used comes first. */
  formerGuests(): FormerGuest[] {
    return this.#saved
      .keys(FORMER)
      .flatMap((key) => this.#saved.get<FormerGuest>(key) ?? [])
      .filter(({ token }) => typeof token === "string" && token !== this.#token)
      .sort((a, b) => b.used - a.used);
  }

  forget({ id }: FormerGuest) {
    this.#saved.set(FORMER + id, null);
  }

  /** The first release remembered which game the last room had become. Its server did not. */
  gameOfRoom(room: string) {
    const last = this.#saved.get<{ room: string; game: string }>("lastRoom");
    return last?.room === room ? last.game : undefined;
  }
}
