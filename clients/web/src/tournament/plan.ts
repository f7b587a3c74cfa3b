// A tournament as it is typed into the organizer's form, and the request that it makes.
import { isHandle } from "../account/account";
import { handleOf, isVisible, lengthOf, numberOf, tidy } from "../app/typed";
import type { Level, PairingSystem, RequestOf } from "../connection/protocol";
import { badField, type Refusal } from "../connection/refusal";
import { type Draft, FIRST_DRAFT, outside, settingsOf, wholeOf } from "../home/draft";

const MAX_NAME = 80;
const MAX_ROUNDS = 30;
const MAX_GAMES = 10;
const MAX_BREAK_SECONDS = 86_400;
const MAX_ENTRANTS = 1000;

export const SYSTEMS: PairingSystem[] = ["swiss", "round_robin", "ladder"];

export interface Plan extends Draft {
  name: string;
  system: PairingSystem;
  rounds: string;
  games: string;
  /** In seconds. It follows the system until it is typed in. */
  break_ms?: string;
  bots: Level[];
  entrants: string;
  /** In the organizer's time zone. Empty leaves the start to the organizer. */
  starts_at: string;
}

export const FIRST_PLAN: Plan = {
  ...FIRST_DRAFT,
  minutes: "5",
  increment: "3",
  name: "",
  system: "swiss",
  rounds: "5",
  games: "1",
  bots: [],
  entrants: "",
  starts_at: "",
};

export const breakOf = ({ break_ms, system }: Plan) => break_ms ?? (system === "ladder" ? "0" : "30");

/** Handles come from a column of a spreadsheet, or from a sentence. */
const handlesOf = (text: string) =>
  text
    .normalize("NFKC")
    .split(/[\s,;、]+/)
    .filter(Boolean)
    .map(handleOf);

export function organizeRequest(plan: Plan, now: number): RequestOf<"organize"> | Refusal {
  const { system, bots } = plan;
  const name = tidy(plan.name);
  if (!isVisible(name) || lengthOf(name) > MAX_NAME) return { ...badField("name", MAX_NAME), request: "organize" };
  const rounds = system === "swiss" ? wholeOf(plan.rounds) : undefined;
  const [games, seconds] = [wholeOf(plan.games), numberOf(breakOf(plan))];
  const mistyped =
    outside("rounds", rounds ?? 1, 1, MAX_ROUNDS) ??
    outside("games", games, 1, MAX_GAMES) ??
    outside("break_ms", seconds, 0, MAX_BREAK_SECONDS);
  if (mistyped) return mistyped;

  if (!plan.minutes.trim()) return { type: "error", code: "tournament_clock", field: "minutes" };
  const settings = settingsOf(plan);
  if ("code" in settings) return settings;
  if (plan.rated && bots.length) return { type: "error", code: "rated_bots" };

  const entrants = handlesOf(plan.entrants);
  const odd = entrants.find((handle) => !isHandle(handle));
  if (odd !== undefined) return { type: "error", code: "not_a_handle", field: "entrants", values: [odd.slice(0, 30)] };
  if (entrants.length > MAX_ENTRANTS) return badField("entrants");
  const start = plan.starts_at ? new Date(plan.starts_at) : undefined;
  if (start && !(start.getTime() > now)) return badField("starts_at");
  return {
    type: "organize",
    name,
    system,
    ...settings,
    rounds,
    games,
    break_ms: Math.round(seconds * 1000),
    bots: bots.length ? bots : undefined,
    public: plan.listed,
    entrants: entrants.length ? entrants : undefined,
    starts_at: start?.toISOString(),
  };
}
