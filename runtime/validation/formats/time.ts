// RFC 3339. One match settles all but leap days and leap seconds, which need arithmetic.

const usualDate =
  /\d{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)/;
const usualTime =
  /(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)/;

const wholly = (...parts: RegExp[]) =>
  new RegExp(`^${parts.map(({ source }) => source).join('')}$`);
const dateForm = /* @__PURE__ */ wholly(usualDate);
const timeForm = /* @__PURE__ */ wholly(usualTime);
const dateTimeForm = /* @__PURE__ */ wholly(usualDate, /[Tt]/, usualTime);

function isLeapDay(text: string): boolean {
  const year = Number(/^(\d{4})-02-29$/.exec(text)?.[1]);
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}

const minutesInDay = 24 * 60;

function minutesOf(clock: string): number {
  return Number(clock.slice(0, 2)) * 60 + Number(clock.slice(3, 5));
}

/** A leap second is the last of a day in UTC. */
function isLeapSecond(text: string): boolean {
  if (!text.startsWith('60', 6) || !timeForm.test(`${text.slice(0, 6)}59${text.slice(8)}`))
    return false;
  const sign = text.at(-6);
  const offset = sign === '+' || sign === '-' ? minutesOf(text.slice(-5)) : 0;
  return (minutesOf(text) + (sign === '+' ? -offset : offset) + 1) % minutesInDay === 0;
}

export function isDate(text: string): boolean {
  return dateForm.test(text) || isLeapDay(text);
}

export function isTime(text: string): boolean {
  return timeForm.test(text) || isLeapSecond(text);
}

export function isDateTime(text: string): boolean {
  if (dateTimeForm.test(text)) return true;
  return /^.{10}[Tt]/.test(text) && isDate(text.slice(0, 10)) && isTime(text.slice(11));
}

// Appendix A: units come in order, with none skipped, and weeks stand alone.
const durationForm =
  /^P(?:\d+W|(?!$)(?:\d+Y(?:\d+M(?:\d+D)?)?|\d+M(?:\d+D)?|\d+D)?(?:T(?:\d+H(?:\d+M(?:\d+S)?)?|\d+M(?:\d+S)?|\d+S))?)$/;

export function isDuration(text: string): boolean {
  return durationForm.test(text);
}
