import { countsRowsFromBottom } from "../board/cells";
import type { Network } from "../connection/network";
import type { RecordMessage, Variant } from "../connection/protocol";
import type { Refusal } from "../connection/refusal";
import { subjectOf } from "./played";

const MAX_BYTES = 1 << 20;

async function isUtf8(file: Blob) {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return true;
  } catch {
    return false;
  }
}

/** What the user says of a record that does not say it itself. Empty leaves it to the server. */
export interface Hints {
  variant: Variant | "";
  encoding: string;
}

const NO_HINTS: Hints = { variant: "", encoding: "" };

interface Read {
  record: RecordMessage;
  subject: string;
}

/** The last record that was pasted or dropped. The server reads it, from its bytes as they are. */
export class Records {
  read: Read | null = null;
  refusal: Refusal | null = null;
  hints = NO_HINTS;
  /** Otherwise its character set may need naming. */
  isUtf8 = true;

  #file = new Blob();
  #network: Network;

  constructor(network: Network) {
    this.#network = network;
  }

  /** Returns false if another record has been opened meanwhile. With no file, it reads the last one again. */
  async open(file = this.#file, hints = NO_HINTS) {
    this.#file = file;
    const isTooLarge = file.size > MAX_BYTES;
    const isPlain = isTooLarge || (await isUtf8(file));
    const given = Object.entries({ ...hints, rows_from_bottom: countsRowsFromBottom() ? "true" : "" });
    const query = new URLSearchParams(given.filter(([, value]) => value));
    const { value: record, refusal = null } = isTooLarge
      ? { refusal: { type: "error", code: "large_record" } as const }
      : await this.#network.fetch<RecordMessage>(`records?${query}`, file);
    if (file !== this.#file) return false;
    this.hints = hints;
    this.isUtf8 = isPlain;
    this.read = record ? { record, subject: subjectOf(record) } : null;
    this.refusal = refusal;
    return true;
  }
}
