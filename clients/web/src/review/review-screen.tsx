// A game or a record, with what the engine says of it.
import { useState } from "react";
import { copyLink } from "../app/clipboard";
import { Absent, Button } from "../app/controls";
import { useStateOf, useTitle } from "../app/hooks";
import { shareable } from "../app/links";
import { LinkedName } from "../app/names";
import { client } from "../app/page";
import { preferences } from "../app/preferences";
import { hashOf } from "../app/route";
import { Board, PlaceButton, useFocusRescue } from "../board/board";
import type { Position } from "../board/cells";
import { PieceIcon } from "../board/shapes";
import { SIDES } from "../board/sides";
import type { RecordMessage } from "../connection/protocol";
import { Switches } from "../game/switches";
import { scoreText, settingsText, sideName } from "../words/describe";
import { t } from "../words/words";
import { Commentary, MarkedMoves, TrialPanel } from "./panels";
import type { Played } from "./played";
import { HintFields } from "./record-screen";
import type { Review } from "./review";

function positionOf({ trial, moves, marked, showsBetter, judged, game }: Review, played: Played): Position {
  if (trial) {
    const { step, first, showsLine } = trial;
    const shown = { ...played, moves: step.moves, line: step.outcome?.line, forbidden: step.forbidden };
    return showsLine ? { ...shown, variation: step.line } : { ...shown, numberedFrom: first.moves.length };
  }
  // Beside the better line, the only mark is that of the move which it replaces.
  if (showsBetter) {
    return { ...played, moves, variation: judged?.line, marks: marked.filter(({ ply }) => ply === judged?.ply) };
  }
  return {
    ...played,
    moves,
    line: moves.length === played.moves.length ? game?.result?.line : undefined,
    marks: marked.filter(({ ply }) => ply <= moves.length),
    numberedFrom: preferences.moveNumbers ? 0 : undefined,
  };
}

function Players({ review: { game }, played, record }: { review: Review; played: Played; record?: RecordMessage }) {
  const result = game?.result ?? record?.result;
  return (
    <ul className="sides">
      {SIDES.map((side) => (
        <li key={side} className="seat">
          <PieceIcon variant={played.variant} side={side} />
          {game ? (
            <LinkedName person={game.players[side]} />
          ) : (
            <bdi className="name">{record?.names[side] || sideName(played.variant, side)}</bdi>
          )}
          {result && <b>{scoreText(result, side)}</b>}
        </li>
      ))}
    </ul>
  );
}

/** What the server left out of a record, or assumed. It says so in English. */
function Warnings({ record: { warnings, foul } }: { record: RecordMessage }) {
  if (!warnings.length && !foul) return null;
  return (
    <div id="warnings" className="warning stack" role="alert">
      <b>{t("recordWarnings")}</b>
      {foul && <p>{t("endsInFoul")}</p>}
      {warnings.map((warning) => (
        <p key={warning} lang="en">
          {warning}
        </p>
      ))}
    </div>
  );
}

function ReviewTable({ review, played }: { review: Review; played: Played }) {
  const { trial, subject, game } = review;
  const { read } = client.records;
  const record = read?.subject === subject ? read.record : undefined;
  const position = positionOf(review, played);
  const [aimed, aim] = useStateOf(`${position.moves}`, "");
  const [aiming, setAiming] = useState(false);
  useTitle(t("review"));
  useFocusRescue();

  const active = trial ? trial.mayPlay : !position.line;
  const play = (cell: string) => {
    aim("");
    void review.play(cell);
  };
  return (
    <div id="table" className="review">
      <Board
        key={`${played.rows} ${played.cols}`}
        marking={false}
        pending={trial?.pending ?? undefined}
        {...{ position, active, aimed, aim, setAiming, play }}
      />
      <div className="panel">
        <div className="masthead">
          <h1 className="unseen">{t("review")}</h1>
          <Players {...{ review, played, record }} />
        </div>
        {aiming && aimed && <PlaceButton rows={played.rows} {...{ aimed, play }} />}
        {record && <Warnings record={record} />}
        {trial ? <TrialPanel {...{ review, played, trial }} /> : <Commentary {...{ review, played }} />}
        {!trial && <MarkedMoves {...{ review, played }} />}
        {record && <HintFields />}
        <div className="about">
          <p id="settings" className="muted">
            {settingsText(game ?? record ?? played)}
          </p>
          <Button className="quiet" action={() => copyLink(shareable(location.href, hashOf("review", subject)))}>
            {t("copy")}
          </Button>
          <a className="button quiet" href={game ? hashOf("game", subject) : hashOf("record")}>
            {t(game ? "toGame" : "anotherRecord")}
          </a>
          <Switches names={["moveNumbers", "rowsFromBottom"]} />
        </div>
      </div>
    </div>
  );
}

export function ReviewScreen() {
  const { review } = client;
  if (!review) return null;
  const { played, refusal, subject } = review;
  if (!played || refusal?.code === "bad_moves") return <Absent title={t("noReview")} refusal={refusal} />;
  return <ReviewTable key={subject} review={review} played={played} />;
}
