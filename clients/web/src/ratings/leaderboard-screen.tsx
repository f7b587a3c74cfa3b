import { Button } from "../app/controls";
import { Problem } from "../app/form";
import { useFetched, useTitle } from "../app/hooks";
import { LinkedName } from "../app/names";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import type { LeaderboardMessage } from "../connection/protocol";
import { startGame } from "../home/game-form";
import { CLUB_CLOCK, VARIANTS } from "../home/variants";
import { t } from "../words/words";

function Standings({ players }: LeaderboardMessage) {
  if (!players.length) return <p className="muted">{t("noLeaders")}</p>;
  return (
    <table>
      <thead>
        <tr>
          <th>
            <span aria-hidden>#</span>
            <span className="unseen">{t("rank")}</span>
          </th>
          <th>{t("player")}</th>
          <th>{t("rating")}</th>
          <th>{t("games")}</th>
        </tr>
      </thead>
      <tbody>
        {players.map(({ player, rating, games }, index) => (
          <tr key={player.id} className={player.id === client.connection.player?.id ? "ours" : undefined}>
            <td>{index + 1}</td>
            <td>
              <LinkedName person={player} />
            </td>
            <td>
              <b>{rating}</b>
            </td>
            <td>{games}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function LeaderboardScreen({ subject }: { subject: string }) {
  const variant = VARIANTS.find((known) => known === subject) ?? "gomoku";
  const fetched = useFetched<LeaderboardMessage>(`leaderboard/${variant}`);
  useTitle(t("leaderboard"));
  return (
    <div id="leaderboard" className="column">
      <div className="heading">
        <h1>{t("leaderboard")}</h1>
        {client.connection.player?.handle ? (
          <Button className="primary" action={() => startGame({ variant, clock: CLUB_CLOCK, rated: true }, "anyone")}>
            {t("playRated")}
          </Button>
        ) : (
          <a className="button" href={hashOf("account")}>
            {t("registerToRate")}
          </a>
        )}
      </div>
      <nav className="tabs" aria-label={t("variant")}>
        {VARIANTS.map((each) => (
          <a
            key={each}
            className={each === variant ? "button primary" : "button"}
            aria-current={each === variant}
            href={hashOf("leaderboard", each)}
          >
            {t(`variant.${each}`)}
          </a>
        ))}
      </nav>
      <div className="card">
        {!fetched ? (
          <p className="muted">{t("loading")}</p>
        ) : fetched.value ? (
          <Standings {...fetched.value} />
        ) : (
          <Problem refusal={fetched.refusal} />
        )}
      </div>
    </div>
  );
}
