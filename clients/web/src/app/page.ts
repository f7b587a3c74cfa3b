import { browserNetwork } from "../connection/network";
import { changed } from "./changes";
import { Client } from "./client";
import { saved } from "./preferences";
import { reports } from "./reports";
import { browserAddress } from "./route";

/** The state that every screen reads. */
export const client: Client = new Client(browserNetwork, saved, browserAddress, { changed, ...reports(() => client) });
