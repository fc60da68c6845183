import { clock } from '../store/clock.js';
import type { RuntimeTables, WebhookLogRow } from '../store/schema.js';
import type { Database } from '../store/types.js';
import type { OutboxCall } from '../outbox/types.js';
import type { WebhookTarget } from './types.js';

const KEEP_MS = 30 * 86_400_000;
const MAX_TEXT_LENGTH = 255;

export interface SentWebhook extends Omit<WebhookLogRow, 'caller' | 'at' | 'expires_at'> {
  callerId: string;
  /** Of the last attempt. */
  at: Date;
}

/** The parts of a payload that say what it is about. */
export interface Labels {
  task_id?: string;
  task_type?: string;
  notification_type?: string;
  result?: {
    notification_type?: string;
    media_buy_id?: string;
    media_buy_deliveries?: { media_buy_id: string }[];
  };
}

/** Notes how an attempt went. Neither the body nor the URL's path is kept: they hold secrets. */
export async function logWebhook(
  { target, body }: { target: WebhookTarget; body: Labels },
  { db, key, caller, attempt }: OutboxCall & { db: Database },
  outcome: Pick<WebhookLogRow, 'status' | 'answer'>,
): Promise<void> {
  const { result } = body;
  const buy = result?.media_buy_id ?? result?.media_buy_deliveries?.[0]?.media_buy_id;
  const type = [body.task_type, (result ?? body).notification_type].filter(Boolean).join(' ');
  const at = clock.now();
  const last = { ...outcome, answer: storable(outcome.answer), attempts: attempt, at };
  const changes = { ...last, expires_at: at + KEEP_MS };
  const host = URL.canParse(target.url) ? new URL(target.url).host : '';
  await own(db)
    .insertInto('adcp_webhook_log')
    .values({ id: key, caller, subject: storable(buy ?? body.task_id), type, host, ...changes })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(changes))
    .execute();
}

/** The webhooks of the last 30 days, newest first. `subject` is a media buy's id, or a task's. */
export async function sentWebhooks(
  { db }: { db: Database },
  { callerId, subject, limit = 50 }: { callerId?: string; subject?: string; limit?: number } = {},
): Promise<SentWebhook[]> {
  const rows = await own(db)
    .selectFrom('adcp_webhook_log')
    .select(['id', 'caller as callerId', 'subject', 'type', 'host', 'status', 'attempts'])
    .select(['answer', 'at'])
    .$if(subject !== undefined, (query) => query.where('subject', '=', subject!))
    .$if(callerId !== undefined, (query) => query.where('caller', '=', callerId!))
    .orderBy('expires_at', 'desc')
    .limit(limit)
    .execute();
  return rows.map((row) => ({ ...row, at: new Date(row.at) }));
}

function own(db: Database): Database<RuntimeTables> {
  return db as unknown as Database<RuntimeTables>;
}

function storable(text = ''): string {
  return text.slice(0, MAX_TEXT_LENGTH).replaceAll('\0', '');
}
