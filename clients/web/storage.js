// What the browser remembers. Where storage is refused or full, values last as long as the page.

/** Servers under different path prefixes of one origin share a storage area. */
export const scope = `inarow:${new URL(".", location.href).pathname}:`;

class Store {
	#area;
	/** @type {Map<string, string>} */
	#unsaved = new Map();

	/** @param {() => Storage} area */
	constructor(area) {
		this.#area = area;
	}

	/** @param {string} key @returns {any} null when there is none */
	get(key) {
		try {
			return JSON.parse(this.#unsaved.get(key) ?? this.#area().getItem(scope + key) ?? "null");
		} catch {
			return null;
		}
	}

	/** @param {string} key @param {unknown} value null removes it */
	set(key, value) {
		try {
			if (value === null) this.#area().removeItem(scope + key);
			else this.#area().setItem(scope + key, JSON.stringify(value));
			this.#unsaved.delete(key);
		} catch {
			this.#unsaved.set(key, JSON.stringify(value));
		}
	}

	/** @param {string} prefix @returns {any[]} the saved values whose keys start so */
	all(prefix) {
		try {
			const keys = Object.keys(this.#area()).filter((key) => key.startsWith(scope + prefix));
			return keys.map((key) => this.get(key.slice(scope.length))).filter(Boolean);
		} catch {
			return [];
		}
	}
}

export const browserStore = new Store(() => localStorage);
export const tabStore = new Store(() => sessionStorage);
