// Lists whose rows each stand for a game, or for the offer of one.
import { type ReactNode, useState } from "react";
import { Button } from "../app/controls";
import { Sentence } from "../app/names";
import { hashOf } from "../app/route";
import { PieceIcon } from "../board/shapes";
import type { Settings, Side, Summary } from "../connection/protocol";
import { type Phrase, settingsText } from "../words/describe";
import { dateText, t } from "../words/words";

const FIRST_ROWS = 6;
const MORE_ROWS = 25;

interface RowProps {
  settings: Settings;
  title: Phrase;
  tag: Phrase;
  stressed?: boolean;
  side?: Side | null;
  moment?: string | null;
}

/** What stands in a row's link or button. */
export const RowContent = ({ settings, title, tag, stressed, side, moment }: RowProps) => (
  <>
    <PieceIcon variant={settings.variant ?? "tictactoe"} side={side ?? "x"} />
    <b>
      <Sentence phrase={title} />
    </b>
    <small>
      {settingsText(settings)}
      {moment && <time dateTime={moment}>{dateText(moment, "short")}</time>}
    </small>
    <span className={stressed ? "tag stressed" : "tag"}>
      <Sentence phrase={tag} />
    </span>
  </>
);

type Listed = Pick<Summary, "game" | "players" | "finished_at"> & Settings & { winner?: Side | null };

export const GameRow = ({ game, tag, stressed }: { game: Listed; tag: Phrase; stressed?: boolean }) => (
  <a className="entry" href={hashOf("game", game.game)}>
    <RowContent
      settings={game}
      title={["versus", game.players.x, game.players.o]}
      side={game.winner}
      moment={game.finished_at}
      {...{ tag, stressed }}
    />
  </a>
);

interface ListProps {
  /** Each has a `key`. */
  rows: JSX.Element[];
  empty?: ReactNode;
  /** Fetches further rows, if there may be any. */
  loadMore?: () => Promise<unknown>;
}

export function List({ rows, empty, loadMore }: ListProps) {
  const [shown, setShown] = useState(FIRST_ROWS);
  const showMore = async () => {
    setShown(shown + MORE_ROWS);
    if (shown + MORE_ROWS >= rows.length) await loadMore?.();
  };
  if (!rows.length) return <p className="muted">{empty}</p>;
  return (
    <>
      <ul>
        {rows.slice(0, shown).map((row) => (
          <li key={row.key}>{row}</li>
        ))}
      </ul>
      {(rows.length > shown || loadMore) && (
        <Button data-repeats className="quiet" action={showMore}>
          {t("more")}
        </Button>
      )}
    </>
  );
}
