// A game: played, watched or replayed.
import { useEffect, useState } from "react";
import { copyLink } from "../app/clipboard";
import { Absent, Button } from "../app/controls";
import { useStateOf, useTitle } from "../app/hooks";
import { keyboard } from "../app/input";
import { shareable } from "../app/links";
import { announce, toast } from "../app/notices";
import { client } from "../app/page";
import { preferences } from "../app/preferences";
import { hashOf } from "../app/route";
import { Board, focusBoard, PlaceButton, useFocusRescue } from "../board/board";
import type { Game } from "../connection/protocol";
import { OpeningPanel } from "../opening/opening-panel";
import { stageOf } from "../opening/stage";
import { BackToTournament } from "../tournament/way-back";
import { settingsText, status, textOf } from "../words/describe";
import { dateText, refusalText, t } from "../words/words";
import { Afterwards, Offers, Playing } from "./actions";
import { Chat } from "./chat";
import { moveText } from "./detail";
import { Replay } from "./replay";
import { Scoreboard } from "./scoreboard";
import { Switches } from "./switches";
import type { Table } from "./table";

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
      <Switches names={["sound", "moveNumbers", "rowsFromBottom"]} />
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
  useFocusRescue();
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
  const seek = (ply: number) => {
    setReplayed(ply);
    announce(ply ? textOf(moveText(game, ply)) : t("moveNumber", 0));
  };
  return (
    <div id="table" className={client.connection.reconnecting ? "stale" : undefined}>
      <Board
        key={`${game.rows} ${game.cols}`}
        position={{ ...game, moves, line, allowed, proposed, numberedFrom: preferences.moveNumbers ? 0 : undefined }}
        marking={!!proposal}
        active={table.ourTurn && !pending && !table.isSudden}
        pending={pending?.at}
        {...{ aimed, aim, setAiming, play }}
      />
      <div className="panel">
        <Scoreboard table={table} />
        {aiming && table.inPlay && (aimed || !stage) && <PlaceButton rows={game.rows} {...{ aimed, play }} />}
        {stage && <OpeningPanel table={table} stage={stage} />}
        <Offers table={table} />
        {!table.inPlay && <BackToTournament game={game} />}
        {table.inPlay ? <Playing table={table} /> : <Afterwards table={table} />}
        {game.result && game.moves.length > 0 && <Replay end={game.moves.length} ply={moves.length} seek={seek} />}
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
