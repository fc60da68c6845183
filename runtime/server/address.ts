import ipaddr from 'ipaddr.js';
import type { Incoming } from '../rpc/exchange.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type AddressRange = [Address, number];

/** Takes an address, or a range such as `10.0.0.0/8`. */
export function parseRange(text: string): AddressRange | undefined {
  if (ipaddr.isValidCIDR(text)) return ipaddr.parseCIDR(text);
  // The library would read a lone number, such as a count of hops, as an address.
  const address = /[.:]/.test(text) ? parseAddress(text) : undefined;
  return address && [address, address.kind() === 'ipv4' ? 32 : 128];
}

/** Some proxies add the client's port, and brackets to go with it. */
function parseAddress(text: string): Address | undefined {
  const bare = text.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return ipaddr.isValid(bare) ? ipaddr.process(bare) : undefined;
}

function isWithin(address: Address, networks: readonly AddressRange[]): boolean {
  return networks.some(
    ([base, bits]) => base.kind() === address.kind() && address.match(base, bits),
  );
}

/**
 * Where a request came from, for limits and logs. Anyone can write `X-Forwarded-For`, so it is read
 * from its end, and only as far as trusted proxies wrote it.
 */
export function clientAddress(
  { peer = '', headers }: Pick<Incoming, 'peer' | 'headers'>,
  trustedProxies: readonly AddressRange[],
): string {
  let address = parseAddress(peer);
  if (!address) return 'unknown';
  const hops = String(headers['x-forwarded-for'] ?? '').split(',');
  while (isWithin(address, trustedProxies)) {
    const earlier = parseAddress(hops.pop() ?? '');
    if (!earlier) break;
    address = earlier;
  }
  if (address instanceof ipaddr.IPv4) return address.toString();
  // One subscriber has a whole /64 to pick addresses from.
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`;
}
