// The home screen's lists of games.
import { Section } from "../app/controls";
import { useConnected } from "../app/hooks";
import { client } from "../app/page";
import { GameRow, List } from "../game/game-list";
import { outcome, status } from "../words/describe";
import { t } from "../words/words";

export function OngoingGames() {
  const rows = client.ongoing.map((table) => (
    <GameRow
      key={table.id}
      game={table.game}
      tag={table.inPlay ? status(table.game) : ["rematch"]}
      stressed={table.ourTurn || table.offerToUs("rematch")}
    />
  ));
  return rows.length ? (
    <Section id="ongoing" className="wide" title={t("ongoing")}>
      <List rows={rows} />
    </Section>
  ) : null;
}

export function LiveGames() {
  const rows = client.lobby.live.map((game) => <GameRow key={game.game} game={game} tag={["moveNumber", game.ply]} />);
  return (
    <Section id="live" title={t("live")}>
      <List rows={rows} empty={t("noLive")} />
    </Section>
  );
}

const refreshHistory = () => void client.history.refresh();

export function FinishedGames() {
  const { history, formerGuests, games } = client;
  const ended = [...games.tables.values()].filter(({ game }) => game.result).length;
  // The list is asked for again whenever another game ends.
  useConnected(refreshHistory, ended);
  const rows = history
    .mergedWith(formerGuests.finished)
    .map(({ summary, you }) => (
      <GameRow key={summary.game} game={summary} tag={outcome(summary, you)} stressed={summary.winner === you} />
    ));
  return (
    <Section id="finished" className="wide" title={t("finished")}>
      <List rows={rows} empty={t("noFinished")} loadMore={history.more ? () => history.loadMore() : undefined} />
    </Section>
  );
}
