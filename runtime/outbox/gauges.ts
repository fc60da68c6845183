import type { Gauge } from '../dispatch/types.js';
import { clock } from '../store/clock.js';
import type { Backlog, StoredOutbox } from './outbox.js';

/** These count the whole database, so every replica reports the same. */
export function outboxGauges(kinds: readonly string[], outbox: () => StoredOutbox): Gauge[] {
  const gauge = (
    name: string,
    help: string,
    status: Backlog['status'],
    measure: (backlog: Backlog) => number,
  ): Gauge => ({
    name: `adcp_outbox_${name}`,
    help,
    label: 'kind',
    async read() {
      const values = Object.fromEntries(kinds.map((kind) => [kind, 0]));
      for (const backlog of await outbox().backlog()) {
        if (backlog.status === status) values[backlog.kind] = measure(backlog);
      }
      return values;
    },
  });
  const ageSeconds = ({ since }: Backlog) => (clock.now() - since) / 1000;
  return [
    gauge('pending', 'Entries that are due and not yet sent.', 'pending', ({ count }) => count),
    gauge('oldest_seconds', 'The age of the oldest pending entry.', 'pending', ageSeconds),
    gauge('refused', 'Entries that were given up.', 'refused', ({ count }) => count),
  ];
}
