import { mustBe } from '../messages.js';
import type { Report } from '../report.js';
import { isEmail, isHostname, isIpv4, isIpv6 } from './hosts.js';
import { isBase64, isJsonPointer, isRegex, isRelativeJsonPointer, isUuid } from './text.js';
import { isDate, isDateTime, isDuration, isTime } from './time.js';
import { isIri, isIriReference, isUri, isUriReference, isUriTemplate } from './uri.js';

// One check for each format, named as the format is, in camel case.

export function byte(value: string, report?: Report): boolean {
  return isBase64(value) || mustBe(report, 'format', 'base64 text');
}

export function date(value: string, report?: Report): boolean {
  return isDate(value) || mustBe(report, 'format', 'a date such as 2030-01-31');
}

export function dateTime(value: string, report?: Report): boolean {
  return (
    isDateTime(value) ||
    mustBe(report, 'format', 'a date-time with an offset, such as 2030-01-31T09:00:00Z')
  );
}

export function time(value: string, report?: Report): boolean {
  return isTime(value) || mustBe(report, 'format', 'a time with an offset, such as 09:00:00Z');
}

export function duration(value: string, report?: Report): boolean {
  return isDuration(value) || mustBe(report, 'format', 'a duration such as P1DT12H');
}

export function email(value: string, report?: Report): boolean {
  return isEmail(value) || mustBe(report, 'format', 'an email address');
}

export function hostname(value: string, report?: Report): boolean {
  return isHostname(value) || mustBe(report, 'format', 'a host name such as example.com');
}

export function ipv4(value: string, report?: Report): boolean {
  return isIpv4(value) || mustBe(report, 'format', 'an IPv4 address');
}

export function ipv6(value: string, report?: Report): boolean {
  return isIpv6(value) || mustBe(report, 'format', 'an IPv6 address');
}

export function uri(value: string, report?: Report): boolean {
  return (
    isUri(value) || mustBe(report, 'format', 'an absolute URI such as https://example.com/a%20b')
  );
}

export function uriReference(value: string, report?: Report): boolean {
  return isUriReference(value) || mustBe(report, 'format', 'a URI or a relative reference');
}

export function iri(value: string, report?: Report): boolean {
  return isIri(value) || mustBe(report, 'format', 'an absolute IRI');
}

export function iriReference(value: string, report?: Report): boolean {
  return isIriReference(value) || mustBe(report, 'format', 'an IRI or a relative reference');
}

export function uriTemplate(value: string, report?: Report): boolean {
  return (
    isUriTemplate(value) ||
    mustBe(report, 'format', 'a URI template such as https://example.com/{id}')
  );
}

export function uuid(value: string, report?: Report): boolean {
  return isUuid(value) || mustBe(report, 'format', 'a UUID');
}

export function jsonPointer(value: string, report?: Report): boolean {
  return isJsonPointer(value) || mustBe(report, 'format', 'a JSON Pointer such as /items/0');
}

export function relativeJsonPointer(value: string, report?: Report): boolean {
  return (
    isRelativeJsonPointer(value) || mustBe(report, 'format', 'a relative JSON Pointer such as 1/id')
  );
}

export function regex(value: string, report?: Report): boolean {
  return isRegex(value) || mustBe(report, 'format', 'a regular expression');
}
