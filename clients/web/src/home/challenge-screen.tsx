import { useTitle } from "../app/hooks";
import { t } from "../words/words";
import { GameForm } from "./game-form";

export function ChallengeScreen({ subject }: { subject: string }) {
  useTitle(t("challengeTitle"));
  return (
    <div className="column">
      <h1>{t("challengeTitle")}</h1>
      <div className="card">
        <GameForm key={subject} challenged={subject} />
      </div>
    </div>
  );
}
