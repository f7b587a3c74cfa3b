// The order matters: Edge also calls itself Chrome and Safari, and Android calls itself Linux.
const BROWSERS = {
  Edg: "Edge",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  Chrom: "Chrome",
  CriOS: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = {
  Android: "Android",
  iPhone: "iPhone",
  iPad: "iPad",
  Mac: "Mac",
  Windows: "Windows",
  CrOS: "ChromeOS",
  Linux: "Linux",
};

/** A label by which a player can tell this browser's token from their others. */
export function deviceLabel(userAgent: string) {
  const find = (names: Record<string, string>) => Object.entries(names).find(([mark]) => userAgent.includes(mark))?.[1];
  return [find(BROWSERS) ?? "Web", find(SYSTEMS)].filter(Boolean).join(", ");
}
