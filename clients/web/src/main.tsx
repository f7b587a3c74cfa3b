import "./app/page.css";
import "./app/controls.css";
import "./account/account.css";
import "./board/board.css";
import "./game/game.css";
import "./game/game-list.css";
import "./home/home.css";
import "./lobby/lobby.css";
import "./opening/opening.css";
import "./ratings/ratings.css";
import "./review/review.css";
import "./tournament/tournament.css";
import "./tournament/projector.css";
import { createRoot } from "react-dom/client";
import { changed } from "./app/changes";
import { ignoreSecondClicks, watchKeyboard } from "./app/input";
import { client } from "./app/page";
import { loadPreferences, preferences } from "./app/preferences";
import { Shell } from "./app/shell";
import { enableSound } from "./app/sound";
import { countRowsFromBottom } from "./board/cells";
import { acceptRecords } from "./review/dropping";
import { speak } from "./words/words";

function applyPreferences() {
  loadPreferences();
  speak(preferences.language);
  countRowsFromBottom(preferences.rowsFromBottom);
  changed();
}

addEventListener("storage", () => {
  applyPreferences();
  client.identity.follow();
});
addEventListener("hashchange", () => client.followAddress());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  client.games.refresh();
  void client.tournaments.followed?.refresh();
});
// Whoever is chatting, or replaying the game, is not taken away from it.
for (const use of ["click", "keydown", "input"]) addEventListener(use, () => client.homecoming.cancel());
for (const gesture of ["click", "keydown"]) addEventListener(gesture, enableSound);
ignoreSecondClicks();
watchKeyboard();
acceptRecords();

applyPreferences();
client.start();
createRoot(document.body.appendChild(document.createElement("div"))).render(<Shell />);
