import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** Which hosts webhooks and other outbound calls may go to. */
export interface Reach {
  public: boolean;
  loopback: boolean;
}

export type Resolver = (hostname: string) => Promise<string[]>;

export function readReach(env: Readonly<Record<string, string | undefined>>): Reach {
  const setting = env['ADCP_WEBHOOKS'];
  if (setting && setting !== 'loopback') {
    throw new Error(`ADCP_WEBHOOKS must be "loopback" or unset, not "${setting}".`);
  }
  return { public: !setting, loopback: Boolean(setting) || env['ADCP_SANDBOX'] === '1' };
}

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

function kindOf(address: string): keyof Reach | 'reserved' {
  const parsed = ipaddr.parse(address);
  if (parsed.range() === 'loopback') return 'loopback';
  if (parsed.range() !== 'unicast') return 'reserved';
  return parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6) ? 'public' : 'reserved';
}

/** The addresses that a host stands for without DNS: itself, or loopback for `localhost`. */
function literalAddresses({ hostname }: URL): string[] | undefined {
  if (/(^|\.)localhost\.?$/.test(hostname)) return ['127.0.0.1', '::1'];
  const bare = hostname.replace(/^\[(.*)\]$/, '$1');
  return isIP(bare) ? [bare] : undefined;
}

/** Why a buyer may not register this URL, or `undefined`. It makes no look-up. */
export function urlRefusal(text: string, reach: Reach): string | undefined {
  if (!URL.canParse(text)) return 'is not a URL';
  const url = new URL(text);
  const [literal] = literalAddresses(url) ?? [];
  const kind = literal ? kindOf(literal) : 'public';
  if (kind === 'reserved' || (kind === 'loopback' && !reach.loopback)) {
    return 'must not point to a private or reserved address';
  }
  const isAllowedScheme =
    url.protocol === 'https:' || (url.protocol === 'http:' && kind === 'loopback');
  return isAllowedScheme ? undefined : 'must use https';
}

/** The addresses to connect to, or `undefined` if any that the host has is out of reach. */
export async function checkedAddresses(
  text: string,
  reach: Reach,
  resolve: Resolver,
): Promise<string[] | undefined> {
  if (urlRefusal(text, reach)) return undefined;
  const url = new URL(text);
  const addresses = literalAddresses(url) ?? (reach.public ? await resolve(url.hostname) : []);
  const isInReach = (address: string) => {
    const kind = kindOf(address);
    return kind !== 'reserved' && reach[kind];
  };
  return addresses.length > 0 && addresses.every(isInReach) ? addresses : undefined;
}
