import { useLayoutEffect, useRef, useState } from "react";
import { Field, Form } from "../app/form";
import { nameOf } from "../words/describe";
import { t } from "../words/words";
import type { Table } from "./table";

/** It outlasts a rematch, and with it the focus and a half-typed line. */
export function Chat({ table }: { table: Table }) {
  const { chat } = table;
  const [draft, setDraft] = useState("");
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [chat.length]);
  const send = async () => {
    setDraft("");
    const refusal = await table.say(draft);
    if (refusal) setDraft((typedSince) => typedSince || draft);
    return refusal;
  };
  return (
    <section id="chat" className="card">
      <h2 id="chat-title">{t("chat")}</h2>
      <div ref={log} id="chat-log" role="log" aria-labelledby="chat-title" tabIndex={0}>
        {chat.map(({ speaker, ours, text, delivered }, index) => (
          <p key={index} className={ours ? "ours" : undefined}>
            <span className="unseen">{nameOf(speaker)}: </span>
            <bdi>{text}</bdi>
            {!delivered && <small className="urgent">{t("undelivered")}</small>}
          </p>
        ))}
      </div>
      <Form className="fields" submit={send}>
        <Field
          name="text"
          label={t("message")}
          bare
          autoComplete="off"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
        <button>{t("send")}</button>
      </Form>
    </section>
  );
}
