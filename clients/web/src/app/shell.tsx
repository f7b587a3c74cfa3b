import { type ComponentType, lazy, Suspense, useLayoutEffect, useRef } from "react";
import { AccountScreen } from "../account/account-screen";
import { Shapes } from "../board/shapes";
import { GameScreen } from "../game/game-screen";
import { ChallengeScreen } from "../home/challenge-screen";
import { HomeScreen } from "../home/home-screen";
import { RoomScreen } from "../lobby/room-screen";
import { WaitScreen } from "../lobby/wait-screen";
import { LeaderboardScreen } from "../ratings/leaderboard-screen";
import { ProfileScreen } from "../ratings/profile-screen";
import { TournamentsScreen } from "../tournament/lists";
import { t } from "../words/words";
import { useChanges } from "./changes";
import { Absent, Button } from "./controls";
import { Header } from "./header";
import { dismissToast, notices } from "./notices";
import { client } from "./page";
import type { Route } from "./route";

/** Only a reload helps: a browser does not fetch a failed module again, and an upgraded server no longer has it. */
const Unfetched = () => (
  <Absent title={t("unfetched")} refusal={{ type: "error", code: "unfetched" }}>
    <Button className="primary" action={() => location.reload()}>
      {t("reload")}
    </Button>
  </Absent>
);

const later = (name: keyof typeof import("./later")) =>
  lazy<ComponentType>(async () => ({
    default: await import("./later").then(
      (screens) => screens[name],
      () => Unfetched,
    ),
  }));

const SCREENS: Record<Route["screen"], ComponentType<{ subject: string }>> = {
  home: HomeScreen,
  game: GameScreen,
  room: RoomScreen,
  play: WaitScreen,
  challenge: ChallengeScreen,
  account: AccountScreen,
  player: ProfileScreen,
  leaderboard: LeaderboardScreen,
  tournaments: TournamentsScreen,
  organize: later("OrganizeScreen"),
  tournament: later("TournamentScreen"),
  projector: later("TournamentScreen"),
  record: later("RecordScreen"),
  review: later("ReviewScreen"),
};

function Notices() {
  const { connection } = client;
  const { toast, spoken } = notices;
  return (
    <div className="notices">
      <p id="offline" role="status">
        {connection.reconnecting && t("reconnecting")}
        {connection.state === "replaced" && (
          <>
            {t("replaced")} <Button action={() => connection.open()}>{t("useHere")}</Button>
          </>
        )}
      </p>
      <p id="toast" role="status">
        {toast?.text}
        {toast?.href && (
          <a className="button" href={toast.href} onClick={() => setTimeout(dismissToast)}>
            {t("open")}
          </a>
        )}
      </p>
      <div id="announcer" className="unseen" aria-live="polite">
        {spoken.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </div>
  );
}

export function Shell() {
  useChanges();
  const { screen, subject } = client.route;
  const Screen = SCREENS[screen];
  const main = useRef<HTMLElement>(null);
  const shown = useRef(screen);
  useLayoutEffect(() => {
    if (shown.current === screen) return;
    shown.current = screen;
    scrollTo(0, 0);
    if (notices.toast?.href) dismissToast();
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [screen]);
  return (
    <>
      <Header />
      <main ref={main} tabIndex={-1}>
        <Suspense fallback={<Absent title="" />}>
          <Screen subject={subject} />
        </Suspense>
        <Notices />
      </main>
      <Shapes />
    </>
  );
}
