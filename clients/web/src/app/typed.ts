// Text as people type or paste it.

/** Folds capitals, full-width forms and surrounding spaces. */
export const fold = (text: string) => text.normalize("NFKC").trim().toLowerCase();

/** Free text as the server takes it: one line, with no control characters or direction overrides. */
export const tidy = (text: string) =>
  text
    .replace(/\p{Surrogate}/gu, "\ufffd")
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")
    .trim();

export const isVisible = (text: string) => /[^\p{Default_Ignorable_Code_Point}\p{Z}\p{M}\p{Cf}\u2800]/u.test(text);

/** The server counts code points. */
export const lengthOf = (text: string) => [...text].length;

/** A handle keeps its capitals, and people write it with an @. */
export const handleOf = (text: string) => text.normalize("NFKC").trim().replace(/^@/, "");

/** A room's code, also from a whole link. */
export const roomOf = (text: string) => fold(text).replace(/.*#room=/, "");

/** NaN unless the text is a plain decimal number, with a point or a comma. */
export function numberOf(text: string) {
  const plain = fold(text).replace(/[,。]/, ".");
  return /^(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}
