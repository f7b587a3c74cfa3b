// The first screen: who you are, new games, and the lists.
import { NameForm } from "../account/name-form";
import { Barred } from "../account/sign-in";
import { Select } from "../app/form";
import { useConnected, useTitle } from "../app/hooks";
import { client } from "../app/page";
import { prefer, preferences } from "../app/preferences";
import { hashOf } from "../app/route";
import type { Position } from "../board/cells";
import { Preview } from "../board/picture";
import type { Settings } from "../connection/protocol";
import { JoinForm } from "../lobby/join-form";
import { OpenGames, OwnInvitations } from "../lobby/lists";
import { OwnTournaments } from "../tournament/lists";
import { t, type Word } from "../words/words";
import { GameForm, QuickGame } from "./game-form";
import { FinishedGames, LiveGames, OngoingGames } from "./lists";
import { CLUB_CLOCK, LEVELS } from "./variants";

interface Card {
  id: string;
  title: Word;
  about: Word;
  settings: Settings;
  preview: Position;
}

const CARDS: Card[] = [
  {
    id: "tictactoe",
    title: "variant.tictactoe",
    about: "about.tictactoe",
    settings: { variant: "tictactoe" },
    preview: { variant: "tictactoe", rows: 3, cols: 3, moves: ["b2", "b1", "a3", "c1", "a1"] },
  },
  {
    id: "gomoku",
    title: "variant.gomoku",
    about: "about.gomoku",
    settings: { variant: "gomoku" },
    preview: { variant: "gomoku", rows: 6, cols: 6, moves: ["c3", "d3", "d4", "c4", "b2", "e5", "e2", "b5", "c2"] },
  },
  {
    id: "standard",
    title: "championship.standard",
    about: "about.championship.standard",
    settings: { variant: "standard", opening_rule: "swap2", clock: CLUB_CLOCK },
    preview: { variant: "standard", rows: 6, cols: 6, moves: ["b2", "d3", "e5"], numberedFrom: 0 },
  },
  {
    id: "renju",
    title: "championship.renju",
    about: "about.championship.renju",
    settings: { variant: "renju", opening_rule: "taraguchi10", clock: CLUB_CLOCK },
    preview: {
      variant: "renju",
      rows: 5,
      cols: 5,
      moves: ["c3", "c2", "d2", "b4"],
      proposed: ["d4", "d3", "b2"],
      numberedFrom: 0,
    },
  },
];

const QuickCard = ({ id, title, about, settings, preview }: Card) => (
  <QuickGame id={id} settings={settings}>
    <Preview {...preview} />
    <div>
      <h2 id={`${id}-title`}>{t(title)}</h2>
      <p className="muted">{t(about)}</p>
    </div>
  </QuickGame>
);

const Elsewhere = ({ href, title, about }: { href: string; title: Word; about: Word }) => (
  <a className="card elsewhere" href={href}>
    <h2>{t(title)}</h2>
    <p className="muted">{t(about)}</p>
  </a>
);

const followLobby = () => client.lobby.follow(() => !document.hidden);

export function HomeScreen() {
  useTitle(client.ongoing.some(({ ourTurn }) => ourTurn) ? t("yourTurn") : "");
  useConnected(followLobby);
  const { barred } = client.connection;
  return (
    <div id="home">
      <div className="hero wide">
        <div>
          <h1>{t("headline")}</h1>
          {!barred && <p className="muted">{t("tagline")}</p>}
        </div>
        {!barred && (
          <div className="visitor">
            <NameForm />
            <Select
              name="level"
              label={t("level")}
              value={preferences.level}
              options={LEVELS}
              describe={(level) => t(`level.${level}`)}
              choose={(level) => prefer("level", level)}
            />
            <JoinForm />
          </div>
        )}
      </div>
      {barred ? (
        <Barred refusal={barred} />
      ) : (
        <>
          <OngoingGames />
          <OwnTournaments />
          <OwnInvitations />
          {CARDS.map((card) => (
            <QuickCard key={card.id} {...card} />
          ))}
          <details className="card wide">
            <summary>{t("custom")}</summary>
            <GameForm />
          </details>
          <Elsewhere href={hashOf("tournaments")} title="tournaments" about="about.tournaments" />
          <Elsewhere href={hashOf("record")} title="reviewRecord" about="about.reviews" />
          <OpenGames />
        </>
      )}
      <LiveGames />
      {!barred && <FinishedGames />}
    </div>
  );
}
