// The address after "#" names the screen: nothing, "play", "room=CODE" or "game=ID".

/** Folds what people type or paste, such as capitals and full-width letters. @param {string} text */
export const fold = (text) => text.normalize("NFKC").trim().toLowerCase();

export function route() {
	const fields = new URLSearchParams(location.hash.slice(1));
	const [room, game] = [fold(fields.get("room") ?? ""), fold(fields.get("game") ?? "")];
	/** @type {"game" | "wait" | "home"} */
	const screen = game ? "game" : room || fields.has("play") ? "wait" : "home";
	return { screen, room, game };
}

/** Goes there at once. A wait is replaced, so that Back never returns to one. @param {string} hash */
export function go(hash) {
	history[route().screen === "wait" ? "replaceState" : "pushState"](null, "", `#${hash}`);
	dispatchEvent(new Event("hashchange"));
}

/** @param {string} hash */
export const linkTo = (hash) => new URL(`./#${hash}`, location.href).href;

/**
 * This page knows of TLS and path prefixes that the server may not, so its own address is the better link,
 * unless the server names a public one on another host.
 * @param {string} room @param {string | null} offered
 */
export function inviteLink(room, offered) {
	const host = offered?.match(/^https?:\/\/(\[.*?\]|[^:/]+)/)?.[1] ?? "localhost";
	const elsewhere = host !== location.hostname && !/^(localhost|127\.[\d.]+|\[::1\])$/.test(host);
	return offered && elsewhere ? offered : linkTo(`room=${room}`);
}
