import { clock } from '../../runtime/store/clock.js';
import { refuse } from './errors.js';

/** Times are kept as UTC text of one width, so `<` and the database both order them rightly. */
export function now(): string {
  return new Date(clock.now()).toISOString();
}

export function toUtc(text: string, field: string): string {
  const time = new Date(text);
  const year = time.getUTCFullYear();
  if (!(year >= 0 && year <= 9999)) refuse('INVALID_REQUEST', `${text} is not a time.`, field);
  return time.toISOString();
}

export function later(a: string, b: string): string {
  return a > b ? a : b;
}

export function earlier(a: string, b: string): string {
  return a < b ? a : b;
}
