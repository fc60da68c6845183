import { isIpv6 } from './hosts.js';

// Each expression here takes linear time, and none can use up the stack.

/** What nearly every URI in a payload looks like. */
const plainWebAddress =
  /^https?:\/\/[\w.-]+(?::\d+)?(?:[/?][\w.~!$&'()*+,;=:@/?-]*)?(?:#[\w.~!$&'()*+,;=:@/?-]*)?$/;

const parts = /^(?:([^:/?#]*):)?(?:\/\/([^/?#]*))?([^#]*)(?:#(.*))?$/s;
const schemeName = /^[a-z][a-z\d+.-]*$/i;
const authorityParts =
  /^(?:[\w.~!$&'()*+,;=:%-]*@)?(?:\[([^\]]*)\]|[\w.~!$&'()*+,;=%-]*)(?::\d*)?$/;
const futureAddress = /^v[\da-f]+\.[\w.~!$&'()*+,;=:-]+$/i;
const illegalInTail = /[^\w.~!$&'()*+,;=:@/?%-]/;
const brokenEscape = /%(?![\da-f]{2})/i;

function isAuthority(text: string): boolean {
  const match = authorityParts.exec(text);
  if (!match) return false;
  const [, address] = match;
  return address === undefined || isIpv6(address) || futureAddress.test(address);
}

/** RFC 3986. */
function isReference(text: string, needsScheme: boolean): boolean {
  if (plainWebAddress.test(text)) return true;
  const [, scheme, authority, pathAndQuery = '', fragment = ''] = parts.exec(text) ?? [];
  return (
    (scheme === undefined ? !needsScheme : schemeName.test(scheme)) &&
    (authority === undefined || isAuthority(authority)) &&
    !illegalInTail.test(pathAndQuery) &&
    !illegalInTail.test(fragment) &&
    !brokenEscape.test(text)
  );
}

/** The items of a list often hold the same address, and comparing is quicker than matching. */
let lastUri: string | undefined;

export function isUri(text: string): boolean {
  if (text === lastUri) return true;
  const isValid = isReference(text, true);
  if (isValid) lastUri = text;
  return isValid;
}

export function isUriReference(text: string): boolean {
  return isReference(text, false);
}

/** RFC 3987's `ucschar`, and its `iprivate`. */
const international =
  /(?!\p{Noncharacter_Code_Point})[\u{a0}-\u{d7ff}\u{f900}-\u{ffef}\u{10000}-\u{dffff}\u{e1000}-\u{effff}]/gu;
const privateUse = /\p{Private_Use}/gu;

/** Turns an IRI into a URI that is as valid: its extra characters may stand where escapes may. */
function toAscii(text: string): string {
  return text
    .replaceAll(international, '%00')
    .replace(
      /^([^?#]*)([^#]*)/,
      (_, start: string, query: string) => start + query.replaceAll(privateUse, '%00'),
    );
}

export function isIri(text: string): boolean {
  return isUri(toAscii(text));
}

export function isIriReference(text: string): boolean {
  return isUriReference(toAscii(text));
}

/** A web address with macros such as `{CLICK_URL}`. Its length is bounded, since a group repeats. */
const plainTemplate = /^[\w.~!#$&'()*+,;=:@/?-]*(?:\{\w+\}[\w.~!#$&'()*+,;=:@/?-]*)*$/;
const maxPlainTemplate = 4096;
const templateExpression = /\{[+#./;?&=,!@|]?([^{}]*)\}/g;
const variable = /^(?!\.)[\w%.]+(?<!\.)(?::[1-9]\d{0,3}|\*)?$/;
const illegalInLiteral = /[^!#-;=?-[\]_a-z~]/;

/** RFC 6570, with the erratum that allows an apostrophe. */
export function isUriTemplate(text: string): boolean {
  if (text.length <= maxPlainTemplate && plainTemplate.test(text)) return true;
  const literals = text.replaceAll(templateExpression, (whole, variables: string) =>
    !variables.includes('..') && variables.split(',').every((name) => variable.test(name))
      ? ''
      : whole,
  );
  const ascii = literals.replaceAll(international, '').replaceAll(privateUse, '');
  return !illegalInLiteral.test(ascii) && !brokenEscape.test(text);
}
