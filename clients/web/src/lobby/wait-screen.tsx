// Between asking for a game and its start.
import { type ReactNode, useEffect } from "react";
import { Button } from "../app/controls";
import { useNow, useTitle } from "../app/hooks";
import { Sentence } from "../app/names";
import { announce } from "../app/notices";
import { client } from "../app/page";
import type { Settings } from "../connection/protocol";
import { type Phrase, settingsText, textOf } from "../words/describe";
import { duration, refusalText, t } from "../words/words";

interface LobbyCardProps {
  title: Phrase;
  settings?: Settings;
  /** Whether something is being waited for. */
  busy?: boolean;
  children: ReactNode;
}

export function LobbyCard({ title, settings, busy, children }: LobbyCardProps) {
  const text = textOf(title);
  useTitle(text);
  useEffect(() => announce(text), [text]);
  return (
    <div id="wait" className="card notice">
      <div className={busy ? "pulse busy" : "pulse"}>
        <i />
        <i />
        <i />
      </div>
      <h1>
        <Sentence phrase={title} />
      </h1>
      {settings && <p className="tag">{settingsText(settings)}</p>}
      {children}
    </div>
  );
}

export function Waiting({ title, settings, hint }: { title: Phrase; settings?: Settings; hint?: string }) {
  const { botAt, trouble } = client.wait;
  const now = useNow(botAt !== null);
  return (
    <LobbyCard title={title} settings={settings} busy>
      <p className="muted">{botAt === null ? hint : t("botIn", duration(botAt - now))}</p>
      {trouble && (
        <p className="problem" role="alert">
          {refusalText(trouble)} {t("retrying")}
        </p>
      )}
      <Button action={() => client.go("home")}>{t("cancel")}</Button>
    </LobbyCard>
  );
}

export function WaitScreen() {
  const request = client.wait.wish?.request;
  return <Waiting title={["searching"]} settings={request?.type === "play" ? request : undefined} />;
}
