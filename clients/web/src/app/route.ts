import type { Wish } from "../lobby/wait";
import { fold } from "./typed";

const WITH_SUBJECT = ["game", "room", "player", "tournament", "projector", "review"] as const;
const SCREENS = [
  ...WITH_SUBJECT,
  "play",
  "challenge",
  "leaderboard",
  "account",
  "tournaments",
  "organize",
  "record",
] as const;

/** The address after "#" names the screen and what it shows, as in `game=ID`. */
export interface Route {
  screen: (typeof SCREENS)[number] | "home";
  subject: string;
}

export function parseRoute(hash: string): Route {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  for (const screen of SCREENS) {
    const subject = fold(fields.get(screen) ?? "");
    const needsSubject = WITH_SUBJECT.some((each) => each === screen);
    if (needsSubject ? subject : fields.has(screen)) return { screen, subject };
  }
  return { screen: "home", subject: "" };
}

export const hashOf = (screen: Route["screen"], subject = "") =>
  screen === "home" ? "#" : `#${screen}${subject && `=${encodeURIComponent(subject)}`}`;

/** The tab's place in its history. An entry that is a wait carries its wish, so that a reload takes it up again. */
export interface Address {
  hash(): string;
  wish(): Wish | null;
  set(hash: string, how: "push" | "replace", wish: Wish | null): void;
}

export const browserAddress: Address = {
  hash: () => location.hash,
  wish: () => history.state,
  set: (hash, how, wish) => history[`${how}State`](wish, "", hash),
};
