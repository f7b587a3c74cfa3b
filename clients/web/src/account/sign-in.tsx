import { useState } from "react";
import { Button } from "../app/controls";
import { Field, Form, Problem, type Submission, VERBATIM } from "../app/form";
import { toast } from "../app/notices";
import { client } from "../app/page";
import { handleOf } from "../app/typed";
import type { Refusal } from "../connection/refusal";
import { t } from "../words/words";
import { deviceLabel } from "./device";

const signIn = ({ text }: Submission) =>
  client.account.signIn(text("handle"), text("password"), deviceLabel(navigator.userAgent));

async function register({ text }: Submission) {
  const refusal = await client.account.register(text("handle"), text("password"));
  if (!refusal) toast(t("registered", `@${handleOf(text("handle"))}`));
  return refusal;
}

export function CredentialsForm({ action }: { action: "signIn" | "register" }) {
  const isNew = action === "register";
  return (
    <Form id={isNew ? "register" : "sign-in"} className="stack" submit={isNew ? register : signIn}>
      <Field name="handle" label={t("handle")} autoComplete="username" {...VERBATIM} />
      <Field
        name="password"
        label={t("password")}
        type="password"
        autoComplete={isNew ? "new-password" : "current-password"}
      />
      <button className="primary" value={action}>
        {t(action)}
      </button>
    </Form>
  );
}

/** For a screen that needs an account and should not be left to get one. */
export function SignInOrRegister({ mayRegister }: { mayRegister: boolean }) {
  const [isNew, setNew] = useState(false);
  const action = isNew && mayRegister ? "register" : "signIn";
  return (
    <>
      <CredentialsForm key={action} action={action} />
      {mayRegister && (
        <Button className="quiet" action={() => setNew(!isNew)}>
          {t(isNew ? "haveAccount" : "haveNoAccount")}
        </Button>
      )}
    </>
  );
}

/** Stands in for the ways to play, when the server will not have us as a player. */
export const Barred = ({ refusal }: { refusal: Refusal }) => (
  <div className="card stack">
    <Problem refusal={refusal} />
    <CredentialsForm action="signIn" />
  </div>
);
