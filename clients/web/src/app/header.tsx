import { nameOf } from "../words/describe";
import { t } from "../words/words";
import { Button, Icon } from "./controls";
import { client } from "./page";
import { prefer, preferences } from "./preferences";
import { hashOf } from "./route";

const TROPHY = "M6 3h8v5a4 4 0 0 1-8 0zM6 5H3c0 3 1 4 3 4m8-4h3c0 3-1 4-3 4m-4 3v5m-3 0h6";
const PODIUM = "M7.5 16.5V4h5v12.5M7.5 8.5h-5v8h15V11h-5";
const PERSON = "M10 3a3.2 3.2 0 1 0 0 6.4A3.2 3.2 0 0 0 10 3M3.5 17c0-6 13-6 13 0";
const DISC = "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15";

function switchTheme() {
  const [system, opposite] = matchMedia("(prefers-color-scheme: dark)").matches
    ? (["dark", "light"] as const)
    : (["light", "dark"] as const);
  prefer("theme", (preferences.theme || system) === system ? opposite : "");
}

/** The turns and challenges that are not on the screen. The home screen lists them. */
function countAwaiting() {
  const { route, ongoing, lobby } = client;
  const turns = ongoing.filter(({ id, ourTurn }) => ourTurn && id !== route.subject);
  const challenges = lobby.received.filter(({ room }) => room !== route.subject);
  return route.screen === "home" ? 0 : turns.length + challenges.length;
}

export function Header() {
  const { player } = client.connection;
  const isChinese = preferences.language === "zh";
  const awaiting = countAwaiting();
  return (
    <header>
      <a id="home-link" href="#">
        <span className="logo" aria-hidden>
          {awaiting > 0 && <b className="count">{awaiting}</b>}
        </span>
        <span className="brand">inarow</span>
        {awaiting > 0 && <span className="unseen">{t("awaiting", awaiting)}</span>}
      </a>
      <nav>
        <a className="button quiet" href={hashOf("tournaments")}>
          <Icon path={PODIUM} />
          <span className="roomy">{t("tournaments")}</span>
        </a>
        <a className="button quiet" href={hashOf("leaderboard")}>
          <Icon path={TROPHY} />
          <span className="roomy">{t("leaderboard")}</span>
        </a>
        <a id="account-link" className="button quiet" href={hashOf("account")}>
          <Icon path={PERSON} />
          <span className="roomy">{player?.handle ? nameOf(player) : t("signIn")}</span>
        </a>
      </nav>
      <Button
        className="quiet"
        lang={isChinese ? "en" : "zh-Hans"}
        action={() => prefer("language", isChinese ? "en" : "zh")}
      >
        {t("language")}
      </Button>
      <Button className="quiet" label={t("theme")} action={switchTheme}>
        <Icon path={DISC} filled="M10 3a7 7 0 0 1 0 14z" />
      </Button>
    </header>
  );
}
