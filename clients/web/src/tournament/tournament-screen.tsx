// One tournament, on a screen of one's own.
import { useState } from "react";
import { copyLink } from "../app/clipboard";
import { Absent, Button, Section, Share } from "../app/controls";
import { client } from "../app/page";
import { preferences } from "../app/preferences";
import { hashOf } from "../app/route";
import type { Tournament } from "../connection/protocol";
import type { Table } from "../game/table";
import { t } from "../words/words";
import { Entry } from "./entry";
import { LiveBoards, Pairings } from "./games";
import { Controls, Correct, Remove } from "./organizer";
import { Projection } from "./projection";
import { Crosstable, Standings } from "./standings";
import { linkTo, Title } from "./title";

function Results({ tournament, isOrganizer }: { tournament: Tournament; isOrganizer: boolean }) {
  const [chosen, choose] = useState<"standings" | "crosstable">("standings");
  const { state, round, entered } = tournament;
  const mayRemove = isOrganizer && state !== "finished";
  return (
    <section id="results" className={chosen === "crosstable" ? "card stack wide" : "card stack"}>
      <div className="heading">
        <h2>{round ? t(chosen) : t("entrantCount", entered)}</h2>
        {round > 0 && (
          <Button className="quiet" action={() => choose(chosen === "standings" ? "crosstable" : "standings")}>
            {t(chosen === "standings" ? "crosstable" : "standings")}
          </Button>
        )}
      </div>
      {chosen === "crosstable" ? (
        <Crosstable key={preferences.language} tournament={tournament} />
      ) : (
        <Standings
          tournament={tournament}
          control={mayRemove ? (standing) => <Remove {...{ tournament, standing }} /> : undefined}
        />
      )}
    </section>
  );
}

function Desk({ tournament, tables }: { tournament: Tournament; tables: Table[] }) {
  const { tournament: id, state, round } = tournament;
  const isOrganizer = client.tournaments.isOrganizerOf(tournament);
  const showsLink = state === "open" || (isOrganizer && state !== "finished");
  const download = (kind: "csv" | "sgf") => (
    <a id={kind} className="button quiet" href={`tournaments/${id}.${kind}`} download={`tournament-${id}.${kind}`}>
      {t(`download.${kind}`)}
    </a>
  );
  return (
    <div id="tournament">
      <div className="wide heading">
        <Title tournament={tournament} />
        <div className="links">
          <a className="button quiet" href={hashOf("projector", id)}>
            {t("projector")}
          </a>
          {!showsLink && (
            <Button className="quiet" action={() => copyLink(linkTo(tournament))}>
              {t("copy")}
            </Button>
          )}
          {round > 0 && download("csv")}
          {round > 0 && download("sgf")}
        </div>
      </div>
      {state !== "finished" && (
        <div className="wide card pair">
          <Entry tournament={tournament} />
          <div className="stack">
            {showsLink && <Share id="tournament-link" label={t("tournamentLink")} link={linkTo(tournament)} />}
            {isOrganizer && <Controls tournament={tournament} />}
          </div>
        </div>
      )}
      <Results tournament={tournament} isOrganizer={isOrganizer} />
      {round > 0 && (
        <Section id="round" className="stack" title={t("tournamentGames")}>
          {state !== "finished" && <LiveBoards tables={tables} />}
          <Pairings
            tournament={tournament}
            control={isOrganizer ? (pairing) => <Correct {...{ tournament, pairing }} /> : undefined}
          />
        </Section>
      )}
    </div>
  );
}

export function TournamentScreen() {
  const { followed } = client.tournaments;
  if (!followed?.tournament) return <Absent title={t("noTournament")} refusal={followed?.refusal} />;
  const View = client.route.screen === "projector" ? Projection : Desk;
  return <View key={followed.id} tournament={followed.tournament} tables={followed.boards.tables} />;
}
