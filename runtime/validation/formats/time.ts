// RFC 3339. Timestamps are the commonest format, and scanning one is quicker than matching it.

const zero = 0x30;
const hyphen = 0x2d;
const colon = 0x3a;
const period = 0x2e;
const plus = 0x2b;
const lowerCase = 0x20;
const letterT = 0x74;
const letterZ = 0x7a;
const minutesInDay = 24 * 60;

function isDigit(code: number): boolean {
  return (code - zero) >>> 0 <= 9;
}

/** The number at `index`, or 100 if it is not two digits. */
function twoDigits(text: string, index: number): number {
  const tens = text.charCodeAt(index);
  const units = text.charCodeAt(index + 1);
  return isDigit(tens) && isDigit(units) ? (tens - zero) * 10 + units - zero : 100;
}

function daysIn(year: number, month: number): number {
  if (month === 2) return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
}

function startsWithDate(text: string): boolean {
  if (text.charCodeAt(4) !== hyphen || text.charCodeAt(7) !== hyphen) return false;
  const century = twoDigits(text, 0);
  const year = twoDigits(text, 2);
  const month = twoDigits(text, 5);
  const day = twoDigits(text, 8);
  if (century > 99 || year > 99 || month < 1 || month > 12 || day < 1) return false;
  return day <= 28 || day <= daysIn(century * 100 + year, month);
}

/** The minutes since midnight of `HH:MM`, or -1. */
function clockAt(text: string, index: number): number {
  const hour = twoDigits(text, index);
  const minute = twoDigits(text, index + 3);
  return hour < 24 && minute < 60 && text.charCodeAt(index + 2) === colon ? hour * 60 + minute : -1;
}

/** The minutes ahead of UTC, if the text ends with an offset that starts at `index`. */
function offsetAt(text: string, index: number): number | undefined {
  const sign = text.charCodeAt(index);
  if (index + 1 === text.length) return (sign | lowerCase) === letterZ ? 0 : undefined;
  if (index + 6 !== text.length || (sign !== plus && sign !== hyphen)) return undefined;
  const minutes = clockAt(text, index + 1);
  if (minutes < 0) return undefined;
  return sign === plus ? minutes : 0 - minutes;
}

function endsWithTime(text: string, start: number): boolean {
  const clock = clockAt(text, start);
  if (clock < 0 || text.charCodeAt(start + 5) !== colon) return false;
  let index = start + 8;
  if (text.charCodeAt(index) === period) {
    do index++;
    while (index < text.length && isDigit(text.charCodeAt(index)));
    if (index === start + 9 || index === text.length) return false;
  }
  const offset = offsetAt(text, index);
  if (offset === undefined) return false;
  const second = twoDigits(text, start + 6);
  // A leap second is the last of a day in UTC.
  return second < 60 || (second === 60 && (clock - offset + 1) % minutesInDay === 0);
}

export function isDate(text: string): boolean {
  return text.length === 10 && startsWithDate(text);
}

export function isTime(text: string): boolean {
  return text.length >= 9 && endsWithTime(text, 0);
}

export function isDateTime(text: string): boolean {
  return (
    text.length >= 20 &&
    (text.charCodeAt(10) | lowerCase) === letterT &&
    startsWithDate(text) &&
    endsWithTime(text, 11)
  );
}

// Appendix A: units come in order, with none skipped, and weeks stand alone.
const duration =
  /^P(?:\d+W|(?!$)(?:\d+Y(?:\d+M(?:\d+D)?)?|\d+M(?:\d+D)?|\d+D)?(?:T(?:\d+H(?:\d+M(?:\d+S)?)?|\d+M(?:\d+S)?|\d+S))?)$/;

export function isDuration(text: string): boolean {
  return duration.test(text);
}
