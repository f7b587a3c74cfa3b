import { Field, Form, VERBATIM } from "../app/form";
import { client } from "../app/page";
import { roomOf } from "../app/typed";
import { t } from "../words/words";

export const JoinForm = () => (
  <Form id="join" className="fields" submit={({ text }) => client.enterRoom(roomOf(text("room")))}>
    <Field name="room" label={t("haveCode")} bare autoComplete="off" {...VERBATIM} />
    <button value="join">{t("join")}</button>
  </Form>
);
