// The fields for a game's settings, which a tournament's form has too.
import type { ChangeEvent } from "react";
import { Check, Field, Select } from "../app/form";
import { t, type Word } from "../words/words";
import { boardOf, type Draft } from "./draft";
import { CLUB_CLOCK, DEFAULTS, VARIANTS } from "./variants";

interface Editing {
  draft: Draft;
  amend: (fields: Partial<Draft>) => void;
}

const number = ({ draft, amend }: Editing, name: "rows" | "cols" | "k" | "minutes" | "increment") => ({
  name,
  label: t(name),
  value: { ...draft, ...boardOf(draft) }[name],
  inputMode: name === "minutes" ? ("decimal" as const) : ("numeric" as const),
  autoComplete: "off",
  onChange: ({ target }: ChangeEvent<HTMLInputElement>) => amend({ [name]: target.value }),
});

export function BoardFields(editing: Editing) {
  const { draft, amend } = editing;
  const { rule, opening } = DEFAULTS[draft.variant];
  return (
    <>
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
        <Field {...number(editing, "rows")} />
        <Field {...number(editing, "cols")} />
        <Field {...number(editing, "k")} disabled={!!rule} />
      </div>
      <p className="muted">
        {t(`rule.${rule ?? "plain"}`)} {opening && draft.fairOpening && t(`about.${opening}`)}
      </p>
    </>
  );
}

export const ClockFields = (editing: Editing & { placeholder?: string }) => (
  <>
    <Field {...number(editing, "minutes")} placeholder={editing.placeholder} />
    <Field {...number(editing, "increment")} disabled={!editing.draft.minutes} />
  </>
);

export function RuleChecks({ draft, amend, rated: label }: Editing & { rated: Word }) {
  const { opening } = DEFAULTS[draft.variant];
  const setRated = (rated: boolean) => {
    const clock = { minutes: `${CLUB_CLOCK.initial_ms / 60_000}`, increment: `${CLUB_CLOCK.increment_ms / 1000}` };
    amend(rated && !draft.minutes ? { rated, ...clock } : { rated });
  };
  return (
    <>
      {opening && (
        <Check checked={draft.fairOpening} set={(fairOpening) => amend({ fairOpening })}>
          {t("useOpeningRule", t(`opening.${opening}`))}
        </Check>
      )}
      <Check checked={draft.rated} set={setRated}>
        {t(label)}
      </Check>
    </>
  );
}
