const isLoopback = (host: string) => /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(host);

/** Whether a link leads to this server only from this computer. */
export const isLocal = (link: string) => isLoopback(new URL(link).hostname);

/**
 * The page knows of TLS and path prefixes that the server may not, so its own address makes the better link,
 * unless the server offers a public one on another host.
 */
export function shareable(page: string, hash: string, offered?: string | null) {
  const own = new URL(`./${hash}`, page);
  if (!offered || !URL.canParse(offered)) return own.href;
  return isLocal(offered) || new URL(offered).hostname === own.hostname ? own.href : offered;
}
