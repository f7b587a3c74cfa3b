/** What the browser remembers. Where storage is refused or full, values last as long as the page. */
export class Saved {
  #area: () => Storage;
  #scope: string;
  #unsaved = new Map<string, string>();

  /** Servers under different path prefixes of one origin share an area, so keys are scoped by the page's path. */
  constructor(area: () => Storage, path: string) {
    this.#area = area;
    this.#scope = `inarow:${path.replace(/[^/]*$/, "")}:`;
  }

  get<T>(key: string): T | null {
    try {
      return JSON.parse(this.#unsaved.get(key) ?? this.#area().getItem(this.#scope + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** Null removes the value. */
  set(key: string, value: unknown) {
    try {
      if (value === null) this.#area().removeItem(this.#scope + key);
      else this.#area().setItem(this.#scope + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, JSON.stringify(value));
    }
  }

  keys(prefix: string): string[] {
    try {
      const keys = Object.keys(this.#area()).filter((key) => key.startsWith(this.#scope + prefix));
      return keys.map((key) => key.slice(this.#scope.length));
    } catch {
      return [];
    }
  }
}
