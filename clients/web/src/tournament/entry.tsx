// The visitor's own part in a tournament.
import { NameField } from "../account/name-form";
import { SignInOrRegister } from "../account/sign-in";
import { Button, Confirm } from "../app/controls";
import { Form, Problem, type Submission } from "../app/form";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import type { Tournament } from "../connection/protocol";
import { t } from "../words/words";

function Enter({ tournament: { tournament, rated }, isReturn }: { tournament: Tournament; isReturn: boolean }) {
  const { player, barred } = client.connection;
  const isGuest = !player?.handle;
  if (barred || (rated && isGuest)) {
    return (
      <>
        <Problem refusal={barred ?? { type: "error", code: "not_registered" }} />
        <SignInOrRegister mayRegister={!barred} />
      </>
    );
  }
  const asksName = isGuest && !isReturn;
  const enter = async ({ text }: Submission) =>
    (asksName && (await client.account.rename(text("name")))) || client.tournaments.attend("enter", tournament);
  return (
    <Form className="fields" submit={enter}>
      {asksName && <NameField />}
      <button className="primary" value="enter">
        {t(isReturn ? "enterAgain" : "enter")}
      </button>
    </Form>
  );
}

/** A round robin is closed once it starts, and a Swiss half way. */
const admitsNewcomers = ({ state, system, round, rounds }: Tournament) =>
  state === "open" || system === "ladder" || (system === "swiss" && 2 * round <= (rounds ?? 0));

export function Entry({ tournament }: { tournament: Tournament }) {
  const { tournament: id, state } = tournament;
  const { tournaments, ongoing } = client;
  const status = tournaments.standingIn(tournaments.known.get(id) ?? tournament)?.status;
  const table = ongoing.find(({ game, inPlay }) => inPlay && game.tournament === id);
  const mayEnter = status ? status === "absent" || status === "left" : admitsNewcomers(tournament);
  const leave = () => tournaments.attend("leave", id);
  return (
    <div id="entry" className="stack">
      <p role="status">{t(table ? "entry.inGame" : `entry.${status ?? (mayEnter ? "open" : "closed")}`)}</p>
      {mayEnter && <Enter tournament={tournament} isReturn={!!status} />}
      {(status === "playing" || status === "absent") && (
        <div className="actions">
          {table && (
            <a className="button primary" href={hashOf("game", table.id)}>
              {t("toYourGame")}
            </a>
          )}
          {state === "open" ? (
            <Button action={leave}>{t("leave")}</Button>
          ) : (
            <Confirm question={t("sure.leave")} answer={t("leave")} action={leave}>
              {t("leave")}
            </Confirm>
          )}
        </div>
      )}
    </div>
  );
}
