// One tournament, for a room to read.
import { useEffect, useState } from "react";
import { Button } from "../app/controls";
import { isLocal } from "../app/links";
import { preferences } from "../app/preferences";
import { hashOf } from "../app/route";
import type { Tournament } from "../connection/protocol";
import type { Table } from "../game/table";
import { t } from "../words/words";
import { LiveBoards } from "./games";
import { Crosstable, PROJECTED_ROWS, Standings } from "./standings";
import { linkTo, Title } from "./title";

const TURN_MS = 8000;

function Address({ tournament }: { tournament: Tournament }) {
  const link = linkTo(tournament);
  return (
    <div className="card notice">
      <h2>{t("enterAt")}</h2>
      <p className="address">
        {link.split(/(?=#)/).map((part) => (
          <span key={part}>{part}</span>
        ))}
      </p>
      <p className="muted">{t("entrantCount", tournament.entered)}</p>
      {isLocal(link) && <p className="warning">{t("localLink")}</p>}
    </div>
  );
}

export function Projection({ tournament, tables }: { tournament: Tournament; tables: Table[] }) {
  const { tournament: id, state, round, standings } = tournament;
  const [isCrossed, setCrossed] = useState(false);
  const [isHeld, setHeld] = useState(false);
  const [turn, setTurn] = useState(0);
  // The start and the end each bring the leaders back.
  useEffect(() => setTurn(0), [state]);
  useEffect(() => {
    if (isHeld) return;
    const timer = setInterval(() => setTurn((last) => last + 1), TURN_MS);
    return () => clearInterval(timer);
  }, [isHeld, state]);

  const hasBoards = state !== "finished" && tables.length > 0;
  const isDoubled = !isCrossed && !hasBoards && state !== "open" && standings.length > PROJECTED_ROWS;
  const rows = isDoubled ? 2 * PROJECTED_ROWS : PROJECTED_ROWS;
  const pages = Math.ceil(standings.length / rows) || 1;
  // The last page is filled up from the one before.
  const from = Math.max(Math.min((turn % pages) * rows, standings.length - rows), 0);
  return (
    <div id="projector">
      <div className="heading">
        <Title tournament={tournament} />
        <div className="links">
          {pages > 1 && (
            <Button className="quiet" action={() => setHeld(!isHeld)}>
              {t(isHeld ? "turnPages" : "holdPage")}
            </Button>
          )}
          {round > 0 && (
            <Button className="quiet" action={() => setCrossed(!isCrossed)}>
              {t(isCrossed ? "standings" : "crosstable")}
            </Button>
          )}
          <a className="button quiet" href={hashOf("tournament", id)}>
            {t("leaveProjector")}
          </a>
        </div>
      </div>
      <div className="card">
        {isCrossed ? (
          <Crosstable key={preferences.language} tournament={tournament} from={from} />
        ) : (
          <Standings tournament={tournament} from={from} />
        )}
      </div>
      {isDoubled && (
        <div className="card">
          <Standings tournament={tournament} from={from + PROJECTED_ROWS} />
        </div>
      )}
      {state === "open" && <Address tournament={tournament} />}
      {hasBoards && !isCrossed && <LiveBoards tables={tables} />}
    </div>
  );
}
