// An invitation, as its maker or its guest sees it.
import { NameField } from "../account/name-form";
import { SignInOrRegister } from "../account/sign-in";
import { Absent, Button, HomeLink, Share } from "../app/controls";
import { Form, Problem, type Submission } from "../app/form";
import { shareable } from "../app/links";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import type { Invitation } from "../connection/protocol";
import type { Refusal } from "../connection/refusal";
import type { Phrase } from "../words/describe";
import { dateText, t } from "../words/words";
import { JoinForm } from "./join-form";
import { LobbyCard, Waiting } from "./wait-screen";

/** Withdraws our invitation, or declines one to us. */
async function dismiss({ room }: Invitation) {
  const refusal = await client.lobby.withdraw(room);
  if (!refusal) client.go("home");
  return refusal;
}

function LinkAndCode({ room, link: offered }: Invitation) {
  const link = shareable(location.href, hashOf("room", room), offered);
  return (
    <>
      <Share id="invite-link" label={t("inviteLink")} link={link} primary />
      <p className="muted">
        {t("roomCode")}
        <code id="room-code">{room}</code>
      </p>
    </>
  );
}

function Sent(invitation: Invitation) {
  const { to, expires_at } = invitation;
  return (
    <LobbyCard title={to ? ["challenged", to] : ["invite"]} settings={invitation} busy>
      {!to && <LinkAndCode {...invitation} />}
      <p className="muted">{t("inviteHint")}</p>
      <small>
        {invitation.public && `${t("inLobby")} · `}
        {t("expires", dateText(expires_at, "short"))}
      </small>
      <div className="actions">
        <Button action={() => dismiss(invitation)}>{t("withdraw")}</Button>
        <HomeLink />
      </div>
    </LobbyCard>
  );
}

/** Why the visitor must sign in before they can accept, if they must. */
function obstacleTo({ to, rated }: Invitation): Refusal | null {
  const { player, barred } = client.connection;
  if (barred) return barred;
  if (to && to.id !== player?.id) return { type: "error", code: "not_invited" };
  return rated && !player?.handle ? { type: "error", code: "not_registered" } : null;
}

function Received(invitation: Invitation) {
  const { from, to, side, room, opening_rule } = invitation;
  const { player } = client.connection;
  const isGuest = !player?.handle;
  const obstacle = obstacleTo(invitation);
  const title: Phrase = !to
    ? ["invitesYou", from]
    : to.id === player?.id
      ? ["challengesYou", from]
      : ["challengesOther", from, to];
  const accept = async ({ text }: Submission) =>
    (isGuest && (await client.account.rename(text("name")))) || client.accept(room);
  return (
    <LobbyCard title={title} settings={invitation}>
      <p className="muted">{t(side ? (side === "x" ? "youMove.second" : "youMove.first") : "youMove.lot")}</p>
      {opening_rule !== "none" && <p className="muted">{t(`about.${opening_rule}`)}</p>}
      {obstacle ? (
        <>
          <Problem refusal={obstacle} />
          <SignInOrRegister mayRegister={!!player && isGuest && !to} />
        </>
      ) : (
        <Form className="stack" submit={accept}>
          {isGuest && <NameField />}
          <div className="actions">
            <button className="primary" value="accept">
              {t("acceptInvitation")}
            </button>
            {to && <Button action={() => dismiss(invitation)}>{t("decline")}</Button>}
          </div>
        </Form>
      )}
    </LobbyCard>
  );
}

export function RoomScreen({ subject }: { subject: string }) {
  const { lobby, wait, connection, roomRefusal } = client;
  const invitation = lobby.invitations.get(subject);
  if (wait.room === subject) {
    if (!invitation) return <Waiting title={["seated"]} />;
    return <Waiting title={["makerAway", invitation.from]} settings={invitation} hint={t("makerAwayHint")} />;
  }
  if (!invitation) {
    return (
      <Absent title={t("cannotEnter")} refusal={roomRefusal && (connection.barred ?? roomRefusal)}>
        {connection.barred ? <SignInOrRegister mayRegister={false} /> : <JoinForm />}
      </Absent>
    );
  }
  if (invitation.state === "open") {
    return invitation.from.id === connection.player?.id ? <Sent {...invitation} /> : <Received {...invitation} />;
  }
  return (
    <LobbyCard title={[`invitation.${invitation.state}`]} settings={invitation}>
      <p className="muted">{t("invitationOver")}</p>
      <HomeLink />
    </LobbyCard>
  );
}
