import type { Logger } from 'pino';
import type { WebhookRow } from '../store/schema.js';
import type { Store } from '../store/store.js';
import type { Reach } from './address-filter.js';
import type { SigningKeys } from './keys.js';
import type { WebhookTarget } from './types.js';

export interface CourierOptions {
  store: Store;
  log: Logger;
  reach: Reach;
  keys: () => Promise<SigningKeys>;
  /** Called when a delivery ends and another may start. */
  onFree: () => void;
}

const MAX_IN_FLIGHT = 64;
const ATTEMPT_TIMEOUT_MS = 10_000;
/** A row that is taken becomes due again after this, in case its replica dies. */
const LEASE_MS = 15_000;
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 3_600_000;

/** Delivers the outbox, at least once each. Any number of replicas may run one. */
export class Courier {
  private readonly options: CourierOptions;
  private readonly inFlight = new Map<Promise<void>, AbortController>();

  constructor(options: CourierOptions) {
    this.options = options;
  }

  /** Starts the deliveries that are due, and does not wait for them. */
  async sendDue(now: number): Promise<void> {
    const room = MAX_IN_FLIGHT - this.inFlight.size;
    if (room === 0 || !(await this.hasDue(now))) return;
    for (const row of await this.take(now, room)) {
      const controller = new AbortController();
      const timer = setTimeout(() => controller.abort(), ATTEMPT_TIMEOUT_MS);
      const delivery = this.deliver(row, controller.signal)
        .catch((err: unknown) => this.options.log.error({ err }, 'Cannot update the outbox'))
        .finally(() => {
          clearTimeout(timer);
          this.inFlight.delete(delivery);
          this.options.onFree();
        });
      this.inFlight.set(delivery, controller);
    }
  }

  /** Cuts short what is on its way. Those rows stay in the outbox for the next start. */
  async stop(): Promise<void> {
    for (const controller of this.inFlight.values()) controller.abort();
    await Promise.all(this.inFlight.keys());
  }

  /** In plain SQL, so that an idle server neither loads kysely nor takes the write lock. */
  private async hasDue(now: number): Promise<boolean> {
    const { store } = this.options;
    const sql = `select 1 from adcp_webhooks where due_at <= ${store.placeholder} limit 1`;
    const { rows } = await store.run({ sql, parameters: [now], isRead: true });
    return rows.length > 0;
  }

  private take(now: number, limit: number): Promise<WebhookRow[]> {
    const { own, dialect } = this.options.store;
    const due = own
      .selectFrom('adcp_webhooks')
      .select('id')
      .where('due_at', '<=', now)
      .orderBy('due_at')
      .limit(limit);
    return own
      .updateTable('adcp_webhooks')
      .set((row) => ({ due_at: now + LEASE_MS, attempts: row('attempts', '+', 1) }))
      .where('id', 'in', dialect === 'postgres' ? due.forUpdate().skipLocked() : due)
      .returningAll()
      .execute();
  }

  private async deliver(row: WebhookRow, signal: AbortSignal): Promise<void> {
    const { store, log, reach, keys } = this.options;
    const [{ attemptDelivery }, { network }] = await Promise.all([
      import('./attempt.js'),
      import('./network.js'),
    ]);
    const target = JSON.parse(row.target) as WebhookTarget;
    const [key] = await keys();
    const attempt = await attemptDelivery(target, row.body, { reach, network, key, signal });
    if (attempt.next !== 'delivered') {
      // A URL's path and query may hold a secret.
      const host = URL.canParse(target.url) ? new URL(target.url).host : undefined;
      const facts = { webhook: row.id, host, attempts: row.attempts, reason: attempt.reason };
      const dueAt = Date.now() + Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** (row.attempts - 1));
      if (attempt.next === 'retry' && dueAt < row.expires_at) {
        log.warn(facts, 'A webhook failed and will be retried');
        const update = store.own.updateTable('adcp_webhooks').set({ due_at: dueAt });
        await update.where('id', '=', row.id).execute();
        return;
      }
      log.error(facts, 'A webhook was given up');
    }
    await store.own.deleteFrom('adcp_webhooks').where('id', '=', row.id).execute();
  }
}
