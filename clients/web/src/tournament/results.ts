// A tournament's lists, arranged for reading.
import type { Pairing, Tournament } from "../connection/protocol";

/** The WebSocket's message is the newer, and the answer over HTTP has what that leaves out. */
export function merged(cut: Tournament, whole: Tournament | undefined): Tournament {
  if (!whole) return cut;
  // After the leaders, a cut message may have our own row.
  const leaders = cut.standings.filter(({ rank }, index) => rank === index + 1);
  const rows = new Map([...leaders, ...whole.standings, ...cut.standings].map((row) => [row.player.id, row]));
  const standings =
    cut.standings.length >= cut.entered
      ? cut.standings
      : [...rows.values()].map((row, index) => ({ ...row, rank: index + 1 }));

  const fresh = new Map(cut.pairings.flatMap((pairing) => (pairing.game ? [[pairing.game, pairing]] : [])));
  const pairings = whole.pairings.map((pairing) => {
    const newer = fresh.get(pairing.game ?? "");
    fresh.delete(pairing.game ?? "");
    return newer?.points ? newer : pairing;
  });
  // Byes and forfeits have no game to be known by, so only a new round's are surely new.
  const added = cut.pairings.filter(({ game, round }) => (game ? fresh.has(game) : round > whole.round));
  return { ...cut, standings, pairings: [...pairings, ...added] };
}

/** One game or bye, as one of its players sees it. */
export interface Encounter {
  round: number;
  opponent: string | null;
  game: string | null;
  /** Null while the game is in play. */
  points: number | null;
}

/** Each player's games in the order of play, by the player's id. */
export function encountersOf(pairings: Pairing[]) {
  const encounters = new Map<string, Encounter[]>();
  const add = (player: string, encounter: Encounter) =>
    encounters.get(player)?.push(encounter) ?? encounters.set(player, [encounter]);
  for (const { round, first, second, game, points } of pairings) {
    add(first, { round, game, opponent: second, points: points?.[0] ?? null });
    if (second) add(second, { round, game, opponent: first, points: points?.[1] ?? null });
  }
  return encounters;
}

/** Writes 2.5 as 2½. A Berger score can have quarters. */
export function pointsText(points: number) {
  const [whole, part] = [Math.floor(points), ["", "¼", "½", "¾"][(points % 1) * 4]];
  return part === undefined ? `${points}` : `${whole || !part ? whole : ""}${part}`;
}

export const resultText = (points: number[]) => points.map(pointsText).join("–");
