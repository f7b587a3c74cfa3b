import { OFFLINE, type Refusal } from "./refusal";

/** All that the stores need of the outside world, so that tests can stand in for it. */
export interface Network {
  socket(): WebSocket;
  /** Whether the server answers over HTTP. */
  probe(): Promise<boolean>;
  /** Reads one of the JSON routes, or posts `body` to it. Never rejects. */
  fetch<T>(path: string, body?: Blob): Promise<Fetched<T>>;
  /** Whether anyone can be looking at the page. */
  isVisible(): boolean;
  /** A steady time, in milliseconds. */
  now(): number;
}

const PROBE_LIMIT_MS = 4000;

// Every address is relative, so TLS and a path prefix need no setting.
export const browserNetwork: Network = {
  socket: () => new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws")),
  probe: () =>
    fetch("./", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PROBE_LIMIT_MS) }).then(
      // A proxy answers for a server that is down, with a 5xx.
      ({ status }) => status < 500,
      () => false,
    ),
  fetch: fetchJson,
  isVisible: () => !document.hidden,
  now: () => performance.now(),
};

export type Fetched<T> = { value: T; refusal?: undefined } | { value?: undefined; refusal: Refusal };

export async function fetchJson<T>(path: string, body?: Blob): Promise<Fetched<T>> {
  try {
    const response = await fetch(path, body && { method: "POST", body });
    if (response.ok) return { value: await response.json() };
    if (response.status === 429) return { refusal: { type: "error", code: "rate_limited" } };
    return { refusal: await response.json() };
  } catch {
    return { refusal: OFFLINE };
  }
}
