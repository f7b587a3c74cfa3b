// Small helpers for the page. Text only ever goes in as text.

/** @typedef {Record<string, string | number>} Attributes */

/** @template {Element} [T=HTMLElement] @param {string} id @param {new () => T} [type] @returns {T} */
export function byId(id, type) {
	const node = document.getElementById(id);
	if (!node || (type && !(node instanceof type))) throw new Error(`the page lacks #${id}`);
	return /** @type {any} */ (node);
}

/** @template {Element} T @param {T} node @param {Attributes} attributes @param {(Node | string)[]} children */
function fill(node, attributes, children) {
	for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
	node.append(...children);
	return node;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const svg = (tag, attributes, ...children) =>
	fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Leaves unchanged text alone, and so its selection too. @param {string} id @param {string} text */
export function setText(id, text) {
	if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {string} id @param {unknown} visible */
export function show(id, visible) {
	byId(id).hidden = !visible;
}

/** Unlike `disabled`, this keeps the keyboard's focus. @param {string} id @param {unknown} enabled */
export function enable(id, enabled) {
	byId(id).setAttribute("aria-disabled", `${!enabled}`);
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
	byId(id).onclick = () => void (byId(id).getAttribute("aria-disabled") === "true" || action());
}

/** Swaps only the children that differ, so that focus and clicks survive. @param {Element} parent @param {Element[]} nodes */
export function setChildren(parent, nodes) {
	const old = [...parent.children];
	const next = nodes.map((node) => {
		const same = old.findIndex((child) => child.isEqualNode(node));
		return same < 0 ? node : (old.splice(same, 1)[0] ?? node);
	});
	for (const child of old) child.remove();
	next.forEach((node, i) => parent.children[i] === node || parent.insertBefore(node, parent.children[i] ?? null));
}

/** Tells screen readers. @param {string} text */
export function announce(text) {
	const log = byId("announcer");
	log.append(html("p", {}, text));
	if (log.children.length > 5) log.firstElementChild?.remove();
}

let toastTimer = 0;

/** Shows a passing message. @param {string} text */
export function toast(text) {
	byId("toast").textContent = text;
	clearTimeout(toastTimer);
	toastTimer = setTimeout(() => setText("toast", ""), 5000);
}

/** Plain http has no clipboard API, only the old command. @param {string} text @returns {Promise<boolean>} */
export async function copy(text) {
	try {
		await navigator.clipboard.writeText(text);
		return true;
	} catch {
		const node = document.body.appendChild(html("p", { class: "unseen" }, text));
		getSelection()?.selectAllChildren(node);
		const copied = document.execCommand("copy");
		node.remove();
		return copied;
	}
}

/** Typed text as the server takes it. @param {string} text @param {number} limit in code points */
export function tidy(text, limit) {
	const plain = text
		.toWellFormed()
		.replace(/\p{Bidi_Control}/gu, "")
		.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ");
	return [...plain.trim()].slice(0, limit).join("");
}
