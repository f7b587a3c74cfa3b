// Between asking for a game and its start.

/** @import { Client } from "./client.js" */
import { announce, byId, copy, onClick, setText, show, toast } from "./dom.js";
import { go, inviteLink } from "./route.js";
import { duration, settingsText, t } from "./words.js";

/** @param {string} link */
export async function shareLink(link) {
	toast((await copy(link)) ? t("copied") : t("notCopied", link));
}

export class WaitScreen {
	#lobby;
	#link = byId("invite-link", HTMLInputElement);

	/** @param {Client} client */
	constructor({ lobby }) {
		this.#lobby = lobby;
		this.#link.onfocus = () => this.#link.select();
		onClick("copy-invite", () => shareLink(this.#link.value));
		onClick("cancel", () => go(""));
	}

	render() {
		const { wish, waiting, roomEmpty } = this.#lobby;
		const play = wish?.request.type === "play" ? wish.request : null;
		const room = play && waiting?.room;
		const title = t(roomEmpty ? "roomEmpty" : !waiting ? "starting" : room ? "invite" : play ? "searching" : "seated");
		if (waiting && title !== byId("wait-title").textContent) announce(title);
		setText("wait-title", title);
		setText("wait-settings", play ? settingsText(play) : "");
		show("invitation", room);
		if (room) {
			this.#link.value = inviteLink(room, waiting.link);
			setText("room-code", room);
		}
		this.tick();
		return title;
	}

	tick() {
		const { waiting, roomEmpty } = this.#lobby;
		let hint = roomEmpty ? t("roomEmptyHint") : byId("invitation").hidden ? "" : t("inviteHint");
		if (waiting?.bot_in_ms) hint = t("botIn", duration(waiting.since + waiting.bot_in_ms - performance.now()));
		setText("wait-hint", hint);
	}
}
