import { useState } from "react";
import { copy } from "../app/clipboard";
import { Button, Copyable, Section } from "../app/controls";
import { Field, Form, type Submission } from "../app/form";
import { useConnected } from "../app/hooks";
import { toast } from "../app/notices";
import { client } from "../app/page";
import type { TokenEntry } from "../connection/protocol";
import { dateText, t } from "../words/words";

const loadTokens = () => void client.account.loadTokens();

function TokenRow({ token_id, label, used_at, created_at, current }: TokenEntry) {
  const name = label ?? t("firstDevice");
  return (
    <li className="token">
      <div>
        <bdi className="name">{name}</bdi>
        <small>
          {used_at
            ? t("usedAt", dateText(used_at, "short"))
            : created_at && t("createdAt", dateText(created_at, "short"))}
        </small>
      </div>
      {current ? (
        <span className="tag stressed">{t("thisDevice")}</span>
      ) : (
        <Button label={t("revokeNamed", name)} action={() => client.account.revoke(token_id)}>
          {t("revoke")}
        </Button>
      )}
    </li>
  );
}

export function Tokens() {
  const [fresh, setFresh] = useState("");
  useConnected(loadTokens);
  const make = async ({ text, form }: Submission) => {
    const refusal = await client.account.newToken(text("label"), setFresh);
    if (!refusal) form.reset();
    return refusal;
  };
  return (
    <Section id="tokens" className="stack" title={t("tokens")}>
      <ul>
        {client.account.tokens.map((token) => (
          <TokenRow key={token.token_id} {...token} />
        ))}
      </ul>
      <p className="muted">{t("tokensHint")}</p>
      <Form className="fields" submit={make}>
        <Field name="label" className="long" label={t("tokenLabel")} autoComplete="off" />
        <button value="make">{t("newToken")}</button>
      </Form>
      {fresh && (
        <>
          <p className="warning" role="status">
            {t("tokenShown")}
          </p>
          <div className="share">
            <Copyable id="new-token" label={t("tokenShown")} value={fresh} />
            <Button
              className="primary"
              action={async () => toast(t((await copy(fresh)) ? "tokenCopied" : "tokenNotCopied"))}
            >
              {t("copyToken")}
            </Button>
          </div>
        </>
      )}
    </Section>
  );
}
