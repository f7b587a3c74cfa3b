// Who is looking for a game.
import { Button, Section } from "../app/controls";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import type { Invitation, Queue } from "../connection/protocol";
import { List, RowContent } from "../game/game-list";
import { startGame } from "../home/game-form";
import type { Phrase } from "../words/describe";
import { t } from "../words/words";

const invitationRow = (invitation: Invitation, title: Phrase, isOurs: boolean) => (
  <a key={invitation.room} className="entry" href={hashOf("room", invitation.room)}>
    <RowContent settings={invitation} title={title} tag={[isOurs ? "sent" : "open"]} stressed={!isOurs} />
  </a>
);

function queueRow({ waiting, variant, rows, cols, k, clock, rated, opening_rule }: Queue) {
  const settings = { variant, rows, cols, k, clock, rated, opening_rule };
  return (
    <Button
      key={JSON.stringify(settings)}
      className="entry"
      action={() => startGame(settings, "anyone", { humanOnly: true })}
    >
      <RowContent settings={settings} title={["queue", waiting]} tag={["play"]} stressed />
    </Button>
  );
}

const audienceOf = ({ to, public: isListed }: Invitation): Phrase =>
  to ? ["forPlayer", to] : [isListed ? "inLobby" : "forAnyone"];

export function OwnInvitations() {
  const { received, sent } = client.lobby;
  const rows = [
    ...received.map((invitation) => invitationRow(invitation, ["challengesYou", invitation.from], false)),
    ...sent.map((invitation) => invitationRow(invitation, audienceOf(invitation), true)),
  ];
  return rows.length ? (
    <Section id="invitations" className="wide" title={t("invitations")}>
      <List rows={rows} />
    </Section>
  ) : null;
}

export function OpenGames() {
  const { invitations, queues } = client.lobby.board;
  const others = invitations.filter(({ from }) => from.id !== client.connection.player?.id);
  const rows = [...queues.map(queueRow), ...others.map((open) => invitationRow(open, ["waits", open.from], false))];
  return (
    <Section id="lobby" title={t("lobby")}>
      <List rows={rows} empty={t("noLobby")} />
      <a className="button" href={hashOf("challenge")}>
        {t("challengeTitle")}
      </a>
    </Section>
  );
}
