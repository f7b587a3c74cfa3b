// What the user is told as things happen: by toast, by sound, and through a screen reader.
import { other } from "../board/sides";
import type { Game } from "../connection/protocol";
import { moveText } from "../game/detail";
import type { GameNews, Table } from "../game/table";
import { nameOf, reason, sideName, status, textOf } from "../words/describe";
import { refusalText, t } from "../words/words";
import type { Client, ClientListener } from "./client";
import { announce, toast } from "./notices";
import { hashOf } from "./route";
import { soundMove, soundTurn } from "./sound";

const stateText = (game: Game) => [status(game), reason(game)].flatMap((part) => (part ? textOf(part) : [])).join(". ");

/** On a phone the chat is often below the screen's edge. */
const isChatInSight = () => (document.getElementById("chat-log")?.getBoundingClientRect().bottom ?? 0) <= innerHeight;

function reportShown({ game }: Table, news: GameNews, before: Game) {
  if (game.you && before.you && game.you !== before.you) toast(t("nowColour", sideName(game.variant, game.you)));
  if (news.type === "moved") {
    soundMove();
    announce(`${textOf(moveText(game, news.ply))} ${stateText(game)}`);
  } else if (news.type === "game") {
    if (game.moves.length < before.moves.length) toast(t("tookBack"));
    if (game.moves.length !== before.moves.length || stateText(game) !== stateText(before)) announce(stateText(game));
  } else if (news.type === "offer" && news.state === "declined") {
    if (news.side === game.you) toast(textOf(["declined", game.players[other(news.side)]]));
  } else if (news.side !== game.you) {
    const player = game.players[news.side];
    if (news.type === "presence") announce(textOf([news.online ? "returned" : "left", player]));
    if (news.type === "offer" && news.state === "open") announce(textOf([`offer.${news.what}`, player]));
    if (news.type === "said" && !isChatInSight()) toast(`${nameOf(player)}: ${news.text}`);
  }
}

function reportElsewhere({ game, id, opponent, ourTurn }: Table, news: GameNews, before: Game) {
  if (!opponent) return;
  const link = hashOf("game", id);
  if (game.result && !before.result) toast(textOf(["endedElsewhere", opponent, textOf(status(game))]), link);
  else if (ourTurn && before.turn !== before.you) toast(textOf(["turnElsewhere", opponent]), link);
  else if (news.type === "offer" && news.state === "open" && news.side !== game.you) {
    toast(textOf([`offer.${news.what}`, opponent]), link);
  }
}

export const reports = (client: () => Client): Omit<ClientListener, "changed"> => ({
  refused: (refusal) => toast(refusalText(refusal)),
  offerLapsed: () => toast(t("offerLapsed")),
  signedOut: () => toast(t("signedOut")),

  news(table, news, before) {
    if (table.ourTurn && before.turn !== before.you) soundTurn();
    if (table === client().table) reportShown(table, news, before);
    // The home screen lists the games.
    else if (client().route.screen !== "home") reportElsewhere(table, news, before);
    if (client().homecoming.at !== null && !before.result) announce(t("returningSoon"));
  },

  started(table) {
    // A game that we asked for reaches the screen only after this call.
    setTimeout(() => {
      const { opponent, id, isStarting, ourTurn } = table;
      if (ourTurn) soundTurn();
      if (!opponent || !isStarting || client().table?.id === id || client().route.screen === "home") return;
      toast(textOf(["gameStarted", opponent]), hashOf("game", id));
    });
  },

  invitation({ state, from, to, room }) {
    const { connection, route } = client();
    if (!to || route.subject === room) return;
    const isForUs = to.id === connection.player?.id;
    if (state === "declined" && !isForUs) toast(textOf(["challengeDeclined", to]));
    if (state !== "open" || !isForUs) return;
    soundTurn();
    toast(textOf(["challengesYou", from]), hashOf("room", room));
  },
});
