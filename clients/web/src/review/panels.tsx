// What stands beside a review's board: the game's moves, or a trial of the user's own.
import { Button } from "../app/controls";
import { Problem } from "../app/form";
import { cellName, VERDICT_SIGNS } from "../board/cells";
import { PieceIcon } from "../board/shapes";
import { sideOfMove } from "../board/sides";
import { Replay } from "../game/replay";
import { sideName } from "../words/describe";
import { t } from "../words/words";
import { betterText, judgementText, lineText, moveText, trialText } from "./describe";
import { Graph } from "./graph";
import type { Played } from "./played";
import type { Review } from "./review";
import type { Trial } from "./trial";

interface PanelProps {
  review: Review;
  played: Played;
}

/** On a phone, the board may have been scrolled away to reach the button. */
const withBoard = (action: () => void) => () => {
  action();
  document.getElementById("board")?.scrollIntoView({ block: "nearest" });
};

function Progress({ review: { progress, refusal, marked }, played }: PanelProps) {
  if (refusal) return <Problem refusal={refusal} />;
  return (
    <p id="review-progress" className="muted">
      {!progress.done && <progress aria-hidden max={played.moves.length} value={progress.moves.length} />}
      <span role="status">{t(!progress.done ? "reviewing" : marked.length ? "tryHint" : "nothingMarked")}</span>
    </p>
  );
}

export function Commentary({ review, played }: PanelProps) {
  const { ply, judged, showsBetter, puzzles, refusal } = review;
  const hasBetter = !!judged && judged.best !== judged.at;
  const seek = (target: number) => review.seek(target);
  return (
    <>
      <div id="comment" className="comment" role="status">
        <b>{moveText(played, ply)}</b>
        <p>{judged && (showsBetter ? betterText(played, judged) : judgementText(played, judged))}</p>
      </div>
      {played.moves.length > 0 && (
        <>
          <Graph {...{ review, played, seek }} />
          <Replay end={played.moves.length} ply={ply} seek={seek} />
        </>
      )}
      <div className="actions">
        <Button data-repeats off={!hasBetter} action={() => review.seek(ply, !showsBetter)}>
          {t(showsBetter ? "showPlayed" : "showBetter")}
        </Button>
        {puzzles.length > 0 && (
          <Button id="find-the-win" className="primary" action={withBoard(() => review.setPuzzle(0))}>
            {`${t("findTheWin")} (${puzzles.length})`}
          </Button>
        )}
      </div>
      <Progress review={review} played={played} />
      {refusal && <Button action={() => review.ask()}>{t("tryAgain")}</Button>}
    </>
  );
}

export function MarkedMoves({ review, played: { variant, rows } }: PanelProps) {
  const { marked, solved } = review;
  if (!marked.length) return null;
  return (
    <ul id="marked" aria-label={t("markedMoves")}>
      {marked.map(({ ply, at, verdict }) => {
        const note = t(solved.has(ply) ? "found" : `verdict.${verdict}`);
        return (
          <li key={ply}>
            <Button title={note} aria-current={ply === review.ply} action={withBoard(() => review.seek(ply, true))}>
              <PieceIcon variant={variant} side={sideOfMove(ply - 1)} />
              <span>{`${ply}. ${cellName(at, rows)}`}</span>
              <span className="unseen">{` ${t("cell", sideName(variant, sideOfMove(ply - 1)), note)}`}</span>
              <i className={`sign ${solved.has(ply) ? "found" : verdict}`} aria-hidden>
                {solved.has(ply) ? "✓" : VERDICT_SIGNS[verdict]}
              </i>
            </Button>
          </li>
        );
      })}
    </ul>
  );
}

export function TrialPanel({ review, played, trial }: PanelProps & { trial: Trial }) {
  const { puzzles, ply } = review;
  const { isPuzzle, isSolved, showsLine, step, refusal, missed } = trial;
  const number = puzzles.findIndex((puzzle) => puzzle.ply === ply) + 1;
  const mood = isSolved ? "right" : missed ? "wrong" : "";
  return (
    <>
      <div id="comment" className={`comment ${mood}`} role="status">
        <b>{isPuzzle ? t("puzzleOf", number, puzzles.length) : t("ownMoves")}</b>
        <p>{showsLine ? t("bestLine", lineText(step.line, played.rows)) : trialText(played, trial)}</p>
      </div>
      {refusal && <Problem refusal={refusal} />}
      <div id="trial" className="actions">
        <Button data-repeats off={!trial.mayUndo} action={() => trial.undo()}>
          {t("takeback")}
        </Button>
        <Button data-repeats off={!trial.mayPlay || !step.line.length} action={() => trial.showLine(!showsLine)}>
          {t(showsLine ? "hideLine" : isPuzzle ? "showSolution" : "showBest")}
        </Button>
      </div>
      <div className="actions">
        {isPuzzle && number < puzzles.length && (
          <Button className={isSolved ? "primary" : undefined} action={withBoard(() => review.setPuzzle(ply))}>
            {t("nextPuzzle")}
          </Button>
        )}
        <Button action={() => review.seek(ply)}>{t("backToGame")}</Button>
      </div>
    </>
  );
}
