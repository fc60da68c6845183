// JavaScript rounds a number such as 9007199254740993. One that must come back as it was sent is
// held as a marked string, in memory and in the database, and becomes a number again on its way out.

/** U+FDD0 is one of the code points that Unicode sets aside for a program's internal use. */
const mark = '\uFDD0number:';
const number = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const markedValue = new RegExp(`^${mark}(${number})$`);
/** Also finds one in JSON that is itself inside a JSON string. Keys are left alone. */
const markedInJson = new RegExp(String.raw`(?<=[:,[])(\\?")${mark}(${number})\1(?!:)`, 'g');

/** The JSON string that stands in for a number's digits. */
export function markNumber(digits: string): string {
  return `"${mark}${digits}"`;
}

/** The digits that a value stands in for, if it is such a string. */
export function markedDigits(value: unknown): string | undefined {
  return typeof value === 'string' ? markedValue.exec(value)?.[1] : undefined;
}

export function hasMarkedNumbers(json: string): boolean {
  return json.includes(mark);
}

/** Call this on JSON text that is about to leave the server. */
export function restoreNumbers(json: string): string {
  return hasMarkedNumbers(json) ? json.replace(markedInJson, '$2') : json;
}
