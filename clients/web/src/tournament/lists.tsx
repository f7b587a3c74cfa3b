// Lists of tournaments.
import { Section } from "../app/controls";
import { Problem } from "../app/form";
import { useFetched, useTitle } from "../app/hooks";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import { PieceIcon } from "../board/shapes";
import type { TournamentsMessage, TournamentSummary } from "../connection/protocol";
import { List } from "../game/game-list";
import { textOf } from "../words/describe";
import { dateText, t } from "../words/words";
import { formatText, progress } from "./describe";

function rowOf(summary: TournamentSummary) {
  const { tournament, name, variant, state, entered, starts_at, created_at } = summary;
  const moment = starts_at ?? created_at;
  return (
    <a key={tournament} className="entry" href={hashOf("tournament", tournament)}>
      <PieceIcon variant={variant} side="x" />
      <b>
        <bdi className="name">{name}</bdi>
      </b>
      <small>
        {formatText(summary)}
        <time dateTime={moment}>{`${dateText(moment, "short")} · ${t("entrantCount", entered)}`}</time>
      </small>
      <span className={state === "finished" ? "tag" : "tag stressed"}>{textOf(progress(summary))}</span>
    </a>
  );
}

export function OwnTournaments() {
  const rows = client.tournaments.ours.map(rowOf);
  return rows.length ? (
    <Section id="own-tournaments" className="wide" title={t("ownTournaments")}>
      <List rows={rows} />
    </Section>
  ) : null;
}

function PublicTournaments() {
  const fetched = useFetched<TournamentsMessage>("tournaments");
  return (
    <Section id="public-tournaments" title={t("publicTournaments")}>
      {fetched?.refusal ? (
        <Problem refusal={fetched.refusal} />
      ) : (
        <List rows={fetched?.value.tournaments.map(rowOf) ?? []} empty={t(fetched ? "noTournaments" : "loading")} />
      )}
    </Section>
  );
}

export function TournamentsScreen() {
  useTitle(t("tournaments"));
  return (
    <div className="column">
      <div className="heading">
        <h1>{t("tournaments")}</h1>
        <a className="button primary" href={hashOf("organize")}>
          {t("organize")}
        </a>
      </div>
      <OwnTournaments />
      <PublicTournaments />
    </div>
  );
}
