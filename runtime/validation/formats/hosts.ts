import { areValidLabels } from './idna.js';

const dottedQuad = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;

export function isIpv4(text: string): boolean {
  return dottedQuad.test(text);
}

const hexGroups = /^[\da-f]{1,4}(?::[\da-f]{1,4})*$/i;
const longestIpv6 = 45;

export function isIpv6(text: string): boolean {
  if (text.length > longestIpv6) return false;
  const lastGroup = text.lastIndexOf(':') + 1;
  const hex = isIpv4(text.slice(lastGroup)) ? `${text.slice(0, lastGroup)}0:0` : text;
  const halves = hex.split('::');
  const written = halves.filter((half) => half !== '');
  if (halves.length > 2 || !written.every((half) => hexGroups.test(half))) return false;
  const groups = written.flatMap((half) => half.split(':')).length;
  return halves.length === 2 ? groups < 8 : groups === 8;
}

const labels = /^(?!-)[a-z\d-]{1,63}(?<!-)(?:\.(?!-)[a-z\d-]{1,63}(?<!-))*$/i;
const longestHostname = 253;

/** RFC 1123, with `xn--` labels held to RFC 5891. */
export function isHostname(text: string): boolean {
  if (text.length > longestHostname || !labels.test(text)) return false;
  return !text.includes('--') || areValidLabels(text.toLowerCase().split('.'));
}

const atomsAndDots = /^[\w!#$%&'*+/=?^`{|}~.-]+$/;
const strayDot = /^\.|\.\.|\.$/;
const quotedString = /^"(?:[ !#-[\]-~]|\\[ -~])*"$/;
const longestEmail = 254;

/** RFC 5321's `Mailbox`. */
export function isEmail(text: string): boolean {
  const at = text.lastIndexOf('@');
  if (at < 1 || text.length > longestEmail) return false;
  const local = text.slice(0, at);
  const domain = text.slice(at + 1);
  if (atomsAndDots.test(local) ? strayDot.test(local) : !quotedString.test(local)) return false;
  if (!domain.startsWith('[') || !domain.endsWith(']')) return labels.test(domain);
  const address = domain.slice(1, -1);
  return /^IPv6:/i.test(address) ? isIpv6(address.slice('IPv6:'.length)) : isIpv4(address);
}
