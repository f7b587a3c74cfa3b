import { useState } from "react";
import { Absent, Button, Dialog, Section } from "../app/controls";
import { Field, Form, type Submission } from "../app/form";
import { useTitle } from "../app/hooks";
import { Name } from "../app/names";
import { toast } from "../app/notices";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import type { Person } from "../connection/protocol";
import { t } from "../words/words";
import { NameForm } from "./name-form";
import { Barred, CredentialsForm } from "./sign-in";
import { Tokens } from "./tokens";

function ChangePassword({ handle }: { handle: string }) {
  const change = async ({ text, form }: Submission) => {
    const refusal = await client.account.changePassword(text("password"), text("new_password"));
    if (refusal) return refusal;
    form.reset();
    toast(t("passwordChanged"));
    return null;
  };
  return (
    <Section className="stack" title={t("changePassword")}>
      <Form id="change-password" className="stack" submit={change}>
        {/* A password manager needs to know whose password this is. */}
        <input hidden readOnly autoComplete="username" value={handle} />
        <Field name="password" label={t("presentPassword")} type="password" autoComplete="current-password" />
        <Field name="new_password" label={t("newPassword")} type="password" autoComplete="new-password" />
        <button value="change">{t("changePassword")}</button>
      </Form>
    </Section>
  );
}

function Erase({ handle }: Person) {
  const [asking, setAsking] = useState(false);
  const erase = async ({ text }: Submission) => {
    const refusal = await client.account.erase(handle ? text("password") : undefined);
    if (refusal) return refusal;
    client.go("home");
    toast(t("erased"));
    return null;
  };
  return (
    <Section className="stack" title={t("erase")}>
      <p className="muted">{t("eraseHint")}</p>
      <Button className="urgent" action={() => setAsking(true)}>
        {t("erase")}
      </Button>
      {asking && (
        <Dialog title={t("eraseSure")} close={() => setAsking(false)}>
          <Form className="stack" submit={erase}>
            {handle && <Field name="password" label={t("password")} type="password" autoComplete="current-password" />}
            <div className="actions">
              <Button action={() => setAsking(false)}>{t("cancel")}</Button>
              <button className="danger" value="erase">
                {t("eraseYes")}
              </button>
            </div>
          </Form>
        </Dialog>
      )}
    </Section>
  );
}

const Guest = () => (
  <>
    <Section className="stack" title={t("signIn")}>
      <CredentialsForm action="signIn" />
      <p className="muted">{t("signInHint")}</p>
    </Section>
    <Section className="stack" title={t("register")}>
      <CredentialsForm action="register" />
      <p className="muted">{t("registerHint")}</p>
    </Section>
  </>
);

const Member = ({ player, handle }: { player: Person; handle: string }) => (
  <>
    <section className="card stack">
      <h2>
        <Name person={player} />
      </h2>
      <NameForm />
      <div className="actions">
        <a className="button" href={hashOf("player", handle)}>
          {t("myProfile")}
        </a>
        <Button action={() => client.account.signOut()}>{t("signOut")}</Button>
      </div>
    </section>
    <ChangePassword handle={handle} />
  </>
);

function Account({ player }: { player: Person }) {
  return (
    <div className="pair">
      {player.handle ? <Member player={player} handle={player.handle} /> : <Guest />}
      <Tokens />
      <Erase {...player} />
    </div>
  );
}

export function AccountScreen() {
  const { player, barred } = client.connection;
  useTitle(t("account"));
  if (!player && !barred) return <Absent title={t("account")} />;
  return (
    <div id="account" className="column broad">
      <h1>{t("account")}</h1>
      {player ? <Account key={player.id} player={player} /> : barred && <Barred refusal={barred} />}
    </div>
  );
}
