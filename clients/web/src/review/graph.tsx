import type { PointerEvent } from "react";
import { lookOf, VERDICT_SIGNS } from "../board/cells";
import { t } from "../words/words";
import type { Played } from "./played";
import type { Review } from "./review";

/** Who stood better after each move. The slider under it does for keys and screen readers what it does for pointers. */
export function Graph({ review, played, seek }: { review: Review; played: Played; seek: (ply: number) => void }) {
  const { progress, marked, ply } = review;
  const left = (at: number) => (100 * at) / played.moves.length;
  const top = (win: number) => 100 * (1 - win);
  const curve = progress.moves.map((move) => `L${left(move.ply)} ${top(move.win)}`).join("");
  const start = top(progress.moves[0]?.win ?? 0.5);
  const point = ({ currentTarget, clientX, buttons }: PointerEvent) => {
    const box = currentTarget.getBoundingClientRect();
    const at = Math.round(Math.min(Math.max((clientX - box.left) / box.width, 0), 1) * played.moves.length);
    if (buttons === 1 && (at !== ply || review.trial)) seek(at);
  };
  return (
    <div
      id="graph"
      className={`of-${lookOf(played.variant)}s`}
      role="img"
      aria-label={t("graph")}
      onPointerDown={point}
      onPointerMove={point}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path className="share-o" d={`M0 0V${start}${curve}V0z`} />
        <path className="share-x" d={`M0 100V${start}${curve}V100z`} />
        <path className="level" d="M0 50h100" />
        <path className="cursor" d={`M${left(ply)} 0v100`} />
      </svg>
      {marked.map((move) => (
        <i
          key={move.ply}
          className={`sign ${move.verdict}`}
          style={{ left: `${left(move.ply)}%`, top: `${10 + 0.8 * top(move.win)}%` }}
        >
          {VERDICT_SIGNS[move.verdict]}
        </i>
      ))}
    </div>
  );
}
