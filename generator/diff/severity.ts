import type { Change } from './types.js';

/** The sections of a report, the worst first. */
export const severities = [
  { title: 'Breaking', meaning: 'a message that works today is refused' },
  { title: 'Undecided', meaning: 'may break; check each one' },
  { title: 'New input', meaning: 'old requests work, but handlers can be given more' },
  { title: 'Safe', meaning: 'breaks neither buyers nor handlers' },
] as const;

/** An index into `severities`. */
export function severityOf({ breaking, breaks }: Change): 0 | 1 | 2 | 3 {
  if (breaking !== false) return breaking === true ? 0 : 1;
  return breaks.handlers === false ? 3 : 2;
}
