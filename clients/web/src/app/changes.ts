// The stores are plain objects that change in place. One signal redraws the page from them.
import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();
let version = 0;

export function changed() {
  version++;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useChanges = () => useSyncExternalStore(subscribe, () => version);
