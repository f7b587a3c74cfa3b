import { type ChangeEvent, useState } from "react";
import { Barred } from "../account/sign-in";
import { Check, Field, Form, LongField, Select, type Submission, VERBATIM } from "../app/form";
import { useTitle } from "../app/hooks";
import { client } from "../app/page";
import type { Level } from "../connection/protocol";
import { badField } from "../connection/refusal";
import { BoardFields, ClockFields, RuleChecks } from "../home/settings-fields";
import { LEVELS } from "../home/variants";
import { t } from "../words/words";
import { breakOf, FIRST_PLAN, organizeRequest, type Plan, SYSTEMS } from "./plan";

/** What was typed is still there after a look at another screen, or a game. */
let lastPlan = FIRST_PLAN;

function OrganizeForm() {
  const [plan, setPlan] = useState(lastPlan);
  const amend = (fields: Partial<Plan>) => setPlan((lastPlan = { ...plan, ...fields }));
  const text = (name: "name" | "rounds" | "games" | "break_ms" | "entrants" | "starts_at") => ({
    name,
    label: t(`plan.${name}`),
    value: name === "break_ms" ? breakOf(plan) : plan[name],
    autoComplete: "off",
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => amend({ [name]: target.value }),
  });
  const setBot = (level: Level, plays: boolean) =>
    amend({ bots: LEVELS.filter((each) => (each === level ? plays : plan.bots.includes(each))) });
  const submit = async ({ form }: Submission) => {
    // A date with no time has no value, but is not meant as empty.
    if (form.querySelector("[name=starts_at]:invalid")) return badField("starts_at");
    const request = organizeRequest(plan, Date.now());
    const refusal = request.type === "error" ? request : await client.organize(request);
    if (!refusal) lastPlan = { ...plan, name: "", starts_at: "" };
    return refusal;
  };
  return (
    <Form id="organize" className="stack" submit={submit}>
      <div className="fields">
        <Field {...text("name")} />
      </div>
      <div className="fields">
        <Select
          name="system"
          className="long"
          label={t("plan.system")}
          value={plan.system}
          options={SYSTEMS}
          describe={(system) => t(`system.${system}`)}
          choose={(system) => amend({ system })}
        />
        {plan.system === "swiss" && <Field {...text("rounds")} inputMode="numeric" />}
        <Field {...text("games")} inputMode="numeric" />
        <Field {...text("break_ms")} inputMode="numeric" />
      </div>
      <p className="muted">{t(`about.${plan.system}`)}</p>
      <BoardFields draft={plan} amend={amend} />
      <div className="fields">
        <Field {...text("starts_at")} type="datetime-local" className="long" />
        <ClockFields draft={plan} amend={amend} />
      </div>
      <div className="switches">
        <RuleChecks draft={plan} amend={amend} rated="plan.rated" />
        <Check checked={plan.listed} set={(listed) => amend({ listed })}>
          {t("plan.public")}
        </Check>
      </div>
      <LongField {...text("entrants")} rows={2} {...VERBATIM} />
      <fieldset className="switches">
        <legend>{t("plan.bots")}</legend>
        {LEVELS.map((level) => (
          <Check key={level} checked={plan.bots.includes(level)} set={(plays) => setBot(level, plays)}>
            {t(`level.${level}`)}
          </Check>
        ))}
      </fieldset>
      <button className="primary" value="organize">
        {t("createTournament")}
      </button>
    </Form>
  );
}

export function OrganizeScreen() {
  const { barred } = client.connection;
  useTitle(t("organize"));
  return (
    <div className="column">
      <h1>{t("organize")}</h1>
      {barred ? (
        <Barred refusal={barred} />
      ) : (
        <div className="card">
          <OrganizeForm />
        </div>
      )}
    </div>
  );
}
