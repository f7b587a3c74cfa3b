import { useEffect, useReducer, useState } from "react";
import { type Fetched, fetchJson } from "../connection/network";
import { client } from "./page";

const TICK_MS = 200;

/** The present time. While `running`, the component is drawn again several times a second. */
export function useNow(running: boolean) {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, [running]);
  return performance.now();
}

export function useTitle(title: string) {
  useEffect(() => {
    document.title = title ? `${title} · inarow` : "inarow";
  }, [title]);
}

/** State that belongs to one subject, such as a game, and starts afresh with the next. */
export function useStateOf<T>(subject: string, initial: T): [T, (value: T) => void] {
  const [held, hold] = useState({ subject, value: initial });
  if (held.subject !== subject) hold({ subject, value: initial });
  return [held.subject === subject ? held.value : initial, (value) => hold({ subject, value })];
}

/** Runs `effect` on each new socket, since the server forgets what was asked on the last, and when `cause` changes. */
export function useConnected(effect: () => void | (() => void), cause?: unknown) {
  const { epoch } = client.connection;
  useEffect(() => (epoch ? effect() : undefined), [epoch, effect, cause]);
}

/** One of the server's JSON routes, read again after a lost connection. Null until it answers. */
export function useFetched<T>(path: string): Fetched<T> | null {
  const [held, hold] = useState<{ path: string; fetched: Fetched<T> }>();
  const { reconnecting } = client.connection;
  useEffect(() => {
    let wanted = !reconnecting;
    if (wanted) void fetchJson<T>(path).then((fetched) => wanted && hold({ path, fetched }));
    return () => void (wanted = false);
  }, [path, reconnecting]);
  return held?.path === path ? held.fetched : null;
}
