// JavaScript rounds a number such as 9007199254740993. One that must come back as it was sent is
// held as a marked string, in memory and in the database, and becomes a number again on its way out.

/** U+FDD0 and U+FDD1 are code points that Unicode sets aside for a program's internal use. */
const sign = '\uFDD0';
const mark = `${sign}number:`;
/** Follows a U+FDD0 that the caller sent, wherever that could be taken for a mark. */
const notAMark = '\uFDD1';

/** Matches a number that may be rounded: 16 digits or more, or an exponent of three. */
export const longNumber = String.raw`-?(?:(?=[\d.]{16})|(?=[\d.]+[eE][+-]?\d{3}))(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const markedValue = new RegExp(`^${mark}(${longNumber})$`);
/** Also finds one in JSON that is itself inside a JSON string. Keys are left alone. */
const markedInJson = new RegExp(String.raw`(?<=[:,[])(\\?")${mark}(${longNumber})\1(?!:)`, 'g');
/** JSON can spell any character with a backslash, so one close behind the sign counts too. */
const lookAlike = new RegExp(
  String.raw`\\\\|(${sign}|\\ufdd0)(?=${notAMark}|number:${longNumber}|[\w:.+-]*\\)`,
  'gi',
);

/** Keeps a caller's own text from being read as a mark. `restoreNumbers` undoes it. */
export function escapeMarks(json: string): string {
  if (!json.includes(sign) && !/\\ufdd0/i.test(json)) return json;
  return json.replace(lookAlike, (found, isSign?: string) => (isSign ? found + notAMark : found));
}

/** The JSON string that stands in for a number's digits. */
export function markNumber(digits: string): string {
  return `"${mark}${digits}"`;
}

/** The digits that a value stands in for, if it is such a string. */
export function markedDigits(value: unknown): string | undefined {
  return typeof value === 'string' ? markedValue.exec(value)?.[1] : undefined;
}

export function hasMarkedNumbers(json: string): boolean {
  return json.includes(sign);
}

/** Call this on JSON text that is about to leave the server. */
export function restoreNumbers(json: string): string {
  if (!hasMarkedNumbers(json)) return json;
  return json.replace(markedInJson, '$2').replaceAll(sign + notAMark, sign);
}
