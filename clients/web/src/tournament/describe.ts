// A tournament in words.
import type { TournamentSummary } from "../connection/protocol";
import { type Phrase, settingsText } from "../words/describe";
import { t } from "../words/words";

export function progress({ state, round, rounds }: TournamentSummary): Phrase {
  return state === "running" && rounds && round ? ["roundOf", round, rounds] : [`state.${state}`];
}

export function formatText(tournament: TournamentSummary) {
  const { system, rounds, games } = tournament;
  const parts = [
    t(`system.${system}`),
    system === "swiss" && rounds && rounds > 1 && t("roundCount", rounds),
    games > 1 && t("gamesEach", games),
    settingsText(tournament),
  ];
  return parts.filter(Boolean).join("\u00a0· ");
}
