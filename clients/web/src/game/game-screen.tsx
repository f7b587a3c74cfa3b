// A game: played, watched or replayed.
import { useEffect, useState } from "react";
import { copyLink } from "../app/clipboard";
import { Absent, Button } from "../app/controls";
import { Check } from "../app/form";
import { useStateOf, useTitle } from "../app/hooks";
import { keyboard } from "../app/input";
import { shareable } from "../app/links";
import { announce, toast } from "../app/notices";
import { client } from "../app/page";
import { prefer, preferences } from "../app/preferences";
import { hashOf } from "../app/route";
import { Board, focusBoard } from "../board/board";
import { cellName } from "../board/cells";
import type { Game } from "../connection/protocol";
import { OpeningPanel } from "../opening/opening-panel";
import { stageOf } from "../opening/stage";
import { settingsText, status, textOf } from "../words/describe";
import { dateText, refusalText, t } from "../words/words";
import { Afterwards, Offers, Playing } from "./actions";
import { Chat } from "./chat";
import { Replay } from "./replay";
import { Scoreboard } from "./scoreboard";
import type { Table } from "./table";

const SWITCHES = ["sound", "moveNumbers", "rowsFromBottom"] as const;

function About({ game }: { game: Game }) {
  const { you, result, finished_at } = game;
  return (
    <div className="about">
      <p id="settings" className="muted">
        {!you && !result && `${t("watching")} · `}
        {settingsText(game)}
        {finished_at && <time dateTime={finished_at}>{dateText(finished_at, "short")}</time>}
      </p>
      <Button className="quiet" action={() => copyLink(shareable(location.href, hashOf("game", game.game)))}>
        {t("copy")}
      </Button>
      <a id="sgf" className="button quiet" href={`games/${game.game}.sgf`} download={`inarow-${game.game}.sgf`}>
        {t("sgf")}
      </a>
      <div className="switches">
        {SWITCHES.map((name) => (
          <Check key={name} checked={preferences[name]} set={(on) => prefer(name, on)}>
            {t(name)}
          </Check>
        ))}
      </div>
    </div>
  );
}

/** Takes the keyboard to the board when a game opens, and when the button that it was on has gone. */
function useBoardFocus(table: Table) {
  useEffect(() => {
    const { game } = table;
    announce(`${textOf(["versus", game.players.x, game.players.o])}. ${textOf(status(game))}`);
    if (keyboard.steers && !(document.activeElement instanceof HTMLInputElement)) focusBoard();
  }, [table]);
  useEffect(() => {
    if (keyboard.steers && keyboard.focused?.isConnected === false) focusBoard();
  });
}

function GameTable({ table }: { table: Table }) {
  const { game, id, pending, opponent, proposal } = table;
  const [replayed, setReplayed] = useStateOf(id, Infinity);
  const [aimed, aim] = useStateOf(`${id} ${game.moves.length} ${table.ourTurn} ${!proposal}`, "");
  const [aiming, setAiming] = useState(false);
  useTitle(textOf(status(game)));
  useBoardFocus(table);

  const moves = game.moves.slice(0, replayed);
  const line = moves.length === game.moves.length ? game.result?.line : undefined;
  const stage = stageOf(game);
  const allowed = stage && !proposal ? game.allowed : undefined;
  const proposed = stage === "pick" ? allowed : (proposal ?? undefined);
  const play = async (cell: string) => {
    aim("");
    const refusal = await table.move(cell);
    if (refusal) toast(refusalText(refusal));
  };
  return (
    <div id="table" className={client.connection.reconnecting ? "stale" : undefined}>
      <Board
        key={`${game.rows} ${game.cols}`}
        position={{ ...game, moves, line, allowed, proposed, numbered: preferences.moveNumbers }}
        marking={!!proposal}
        active={table.ourTurn && !pending}
        pending={pending?.at}
        {...{ aimed, aim, setAiming, play }}
      />
      <div className="panel">
        <Scoreboard table={table} />
        {aiming && table.inPlay && (aimed || !stage) && (
          <Button id="place" className="primary" off={!aimed} action={() => void play(aimed)}>
            {aimed ? t("place", cellName(aimed, game.rows)) : t("tapFirst")}
          </Button>
        )}
        {stage && <OpeningPanel table={table} stage={stage} />}
        <Offers table={table} />
        {table.inPlay ? <Playing table={table} /> : <Afterwards table={table} />}
        {game.result && game.moves.length > 0 && <Replay game={game} ply={moves.length} setPly={setReplayed} />}
        {opponent && !opponent.bot && <Chat key={opponent.id} table={table} />}
        <About game={game} />
      </div>
    </div>
  );
}

export function GameScreen() {
  const { table, games } = client;
  return table ? <GameTable table={table} /> : <Absent title={t("noGame")} refusal={games.refusal} />;
}
