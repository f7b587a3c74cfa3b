// The ways to ask for a game.
import { type ReactNode, useState } from "react";
import { Check, Field, Form, Select, VERBATIM } from "../app/form";
import { client } from "../app/page";
import { preferences } from "../app/preferences";
import type { Settings } from "../connection/protocol";
import type { Outcome } from "../connection/refusal";
import { t } from "../words/words";
import { type Against, type Choices, type Draft, FIRST_DRAFT, requestOf, settingsOf } from "./draft";
import { BoardFields, ClockFields, RuleChecks } from "./settings-fields";

export async function startGame(settings: Settings, against: Against, choices?: Choices): Promise<Outcome> {
  const request = requestOf(settings, against, preferences.level, choices);
  if (request.type === "error") return request;
  return request.type === "invite" ? client.invite(request) : client.seek(request);
}

const Opponents = () => (
  <div className="opponents">
    <button value="friend" className="primary">
      {t("friend")}
    </button>
    <button value="anyone">{t("anyone")}</button>
    <button value="bot">{t("bot")}</button>
  </div>
);

/** A card that starts a game with one click. */
export function QuickGame({ id, settings, children }: { id: string; settings: Settings; children: ReactNode }) {
  return (
    <Form
      id={id}
      className="card choice"
      aria-labelledby={`${id}-title`}
      submit={({ button }) => startGame(settings, button as Against)}
    >
      {children}
      <Opponents />
    </Form>
  );
}

/** What was typed is still there after a look at another screen. */
let lastDraft = FIRST_DRAFT;

/** Every setting. With `challenged`, even an empty one, the form is a challenge to that handle. */
export function GameForm({ challenged }: { challenged?: string }) {
  const [draft, setDraft] = useState(lastDraft);
  const isChallenge = challenged !== undefined;
  const amend = (fields: Partial<Draft>) => setDraft((lastDraft = { ...draft, ...fields }));
  return (
    <Form
      id="custom"
      className="stack"
      submit={async ({ button, text }) => {
        const settings = settingsOf(draft);
        return "code" in settings
          ? settings
          : startGame(settings, isChallenge ? { handle: text("to") } : (button as Against), draft);
      }}
    >
      {isChallenge && (
        <div className="fields">
          <Field name="to" label={t("challengeWhom")} defaultValue={challenged} autoComplete="off" {...VERBATIM} />
        </div>
      )}
      <BoardFields draft={draft} amend={amend} />
      <div className="fields">
        <Select
          name="side"
          className="long"
          label={t(isChallenge ? "firstMove" : "side")}
          value={draft.side}
          options={["x", "o", "lot"] as const}
          describe={(side) => t(`side.${side}`)}
          choose={(side) => amend({ side })}
        />
        <ClockFields draft={draft} amend={amend} placeholder={t("noClock")} />
      </div>
      <div className="switches">
        <RuleChecks draft={draft} amend={amend} rated="ratedGame" />
        {!isChallenge && (
          <>
            <Check checked={draft.listed} set={(listed) => amend({ listed })}>
              {t("listed")}
            </Check>
            <Check checked={draft.humanOnly} set={(humanOnly) => amend({ humanOnly })}>
              {t("humanOnly")}
            </Check>
          </>
        )}
      </div>
      {isChallenge ? <button className="primary">{t("challenge")}</button> : <Opponents />}
    </Form>
  );
}
