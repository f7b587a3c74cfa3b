// The ways to ask for a game.
import { type ChangeEvent, type ReactNode, useState } from "react";
import { Check, Field, Form, Select, VERBATIM } from "../app/form";
import { client } from "../app/page";
import { preferences } from "../app/preferences";
import type { Settings } from "../connection/protocol";
import type { Outcome } from "../connection/refusal";
import { t } from "../words/words";
import { type Against, boardOf, type Choices, type Draft, FIRST_DRAFT, requestOf, settingsOf } from "./draft";
import { CLUB_CLOCK, DEFAULTS, VARIANTS } from "./variants";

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
  const { rule, opening } = DEFAULTS[draft.variant];
  const amend = (fields: Partial<Draft>) => setDraft((lastDraft = { ...draft, ...fields }));
  const number = (name: "rows" | "cols" | "k" | "minutes" | "increment") => ({
    name,
    label: t(name),
    value: { ...draft, ...boardOf(draft) }[name],
    inputMode: name === "minutes" ? ("decimal" as const) : ("numeric" as const),
    autoComplete: "off",
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => amend({ [name]: target.value }),
  });
  const setRated = (rated: boolean) => {
    const clock = { minutes: `${CLUB_CLOCK.initial_ms / 60_000}`, increment: `${CLUB_CLOCK.increment_ms / 1000}` };
    amend(rated && !draft.minutes ? { rated, ...clock } : { rated });
  };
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
      <div className="fields">
        <Select
          name="variant"
          className="long"
          label={t("variant")}
          value={draft.variant}
          options={VARIANTS}
          describe={(variant) => t(`variant.${variant}`)}
          choose={(variant) => amend({ variant })}
        />
        <Field {...number("rows")} />
        <Field {...number("cols")} />
        <Field {...number("k")} disabled={!!rule} />
      </div>
      <p className="muted">
        {t(`rule.${rule ?? "plain"}`)} {opening && draft.fairOpening && t(`about.${opening}`)}
      </p>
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
        <Field {...number("minutes")} placeholder={t("noClock")} />
        <Field {...number("increment")} disabled={!draft.minutes} />
      </div>
      <div className="switches">
        {opening && (
          <Check checked={draft.fairOpening} set={(fairOpening) => amend({ fairOpening })}>
            {t("useOpeningRule", t(`opening.${opening}`))}
          </Check>
        )}
        <Check checked={draft.rated} set={setRated}>
          {t("ratedGame")}
        </Check>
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
