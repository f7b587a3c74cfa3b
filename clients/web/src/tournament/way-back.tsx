import { Button } from "../app/controls";
import { useNow } from "../app/hooks";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import type { Game } from "../connection/protocol";
import { duration, t } from "../words/words";

/** The way back from a tournament's game. After our own it is taken by itself, unless the page is in use. */
export function BackToTournament({ game: { tournament, result } }: { game: Game }) {
  const { at } = client.homecoming;
  const now = useNow(at !== null);
  if (!tournament) return null;
  return (
    <div id="to-tournament" className="actions">
      <a className={result ? "button primary" : "button"} href={hashOf("tournament", tournament)}>
        {t("toTournament")}
        {at !== null && <span aria-hidden> ({duration(at - now)})</span>}
      </a>
      {at !== null && <Button action={() => client.homecoming.cancel()}>{t("stayHere")}</Button>}
    </div>
  );
}
