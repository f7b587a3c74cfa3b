// Opening a record: by pasting it or choosing its file.
import { useState } from "react";
import { Form, LongField, Problem, Select, VERBATIM } from "../app/form";
import { useTitle } from "../app/hooks";
import { client } from "../app/page";
import { VARIANTS } from "../home/variants";
import { t } from "../words/words";
import type { Hints } from "./records";

/** These are iconv's names. */
const ENCODINGS = ["", "GB18030", "BIG5", "CP932", "CP949", "CP1250", "CP1251", "CP1252", "CP1258"] as const;

/** Each choice has the last record read again. */
export function HintFields() {
  const { hints, isUtf8 } = client.records;
  const amend = (fields: Partial<Hints>) => void client.openRecord(undefined, { ...hints, ...fields });
  return (
    <>
      <Select
        name="variant"
        label={t("recordRules")}
        value={hints.variant}
        options={["", ...VARIANTS]}
        describe={(variant) => t(variant ? `variant.${variant}` : "noHint")}
        choose={(variant) => amend({ variant })}
      />
      {!isUtf8 && (
        <Select
          name="encoding"
          label={t("encoding")}
          value={hints.encoding as (typeof ENCODINGS)[number]}
          options={ENCODINGS}
          describe={(name) => (name ? `${t(`encoding.${name}`)} (${name})` : t("noHint"))}
          choose={(encoding) => amend({ encoding })}
        />
      )}
    </>
  );
}

export function RecordScreen() {
  const { refusal } = client.records;
  const [text, setText] = useState("");
  useTitle(t("reviewRecord"));
  const submit = async () => {
    if (!text.trim()) return { type: "error", code: "empty_record", field: "record" } as const;
    await client.openRecord(new Blob([text]));
    return null;
  };
  return (
    <div className="column">
      <h1>{t("reviewRecord")}</h1>
      <Form id="record" className="card stack" submit={submit}>
        <p className="muted">{t("recordHint")}</p>
        <LongField
          name="record"
          label={t("recordText")}
          rows={8}
          value={text}
          onChange={({ target }) => setText(target.value)}
          {...VERBATIM}
        />
        {refusal && <Problem refusal={refusal} />}
        {refusal?.code === "bad_record" && <HintFields />}
        <div className="actions">
          <button className="primary" value="review">
            {t("review")}
          </button>
          <label className="button file">
            {t("chooseFile")}
            <input
              type="file"
              className="unseen"
              onChange={({ target }) => {
                if (target.files?.[0]) void client.openRecord(target.files[0]);
                // The same file, once mended, can then be chosen again.
                target.value = "";
              }}
            />
          </label>
        </div>
      </Form>
    </div>
  );
}
