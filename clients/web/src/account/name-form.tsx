import type { FocusEvent } from "react";
import { Field, Form } from "../app/form";
import { useStateOf } from "../app/hooks";
import { client } from "../app/page";
import { ownName } from "../words/describe";
import { t } from "../words/words";

/** Shows the player's name, which another tab may change, until something is typed over it. */
export function NameField({ onBlur }: { onBlur?: (event: FocusEvent<HTMLInputElement>) => void }) {
  const { player } = client.connection;
  const name = player ? ownName(player) : "";
  const [typed, setTyped] = useStateOf<string | null>(name, null);
  return (
    <Field
      name="name"
      label={t("name")}
      autoComplete="nickname"
      spellCheck={false}
      readOnly={!player}
      value={typed ?? name}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={typed === null ? undefined : onBlur}
    />
  );
}

/** Renames on Enter, and on leaving the field. */
export const NameForm = () => (
  <Form className="fields" submit={({ text }) => client.account.rename(text("name"))}>
    <NameField onBlur={({ target }) => target.form?.requestSubmit()} />
  </Form>
);
