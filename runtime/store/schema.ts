import { identityMigration } from './identity-migration.js';

/** Times are milliseconds since 1970. JSON is stored as text. */
export interface RuntimeTables {
  adcp_replies: ReplyRow;
  adcp_tasks: TaskRow;
  adcp_outbox: OutboxRow;
  adcp_values: ValueRow;
  /** The nonces of signed requests, by signer and key. */
  adcp_nonces: { key: string; nonce: string; expires_at: number };
  adcp_webhook_log: WebhookLogRow;
}

/** An idempotency key: claimed while its call runs, and then holding the reply. */
export interface ReplyRow {
  /** A hash of the caller, the account and the key. */
  id: string;
  request_hash: string;
  state: 'running' | 'replied' | 'refused';
  /** Names the attempt that holds the key, so that one whose time ran out cannot commit. */
  claim: string;
  reply: string | null;
  /** A hash of the caller, the key and the request, which finds the reply without the account. */
  retry_id: string | null;
  replay_until: number;
  expires_at: number;
}

export interface TaskRow {
  caller_id: string;
  task_id: string;
  account_id: string | null;
  is_sandbox: 0 | 1;
  task_type: string;
  protocol: string;
  status: string;
  message: string | null;
  /** The request, without its key and its secrets. */
  request: string;
  /** The request's `push_notification_config`. */
  webhook: string | null;
  /** The tool's reply or the error reply, once the task has ended. */
  result: string | null;
  created_at: number;
  updated_at: number;
  expires_at: number | null;
}

/** The newest payload for one key of one kind, and how its sending stands. */
export interface OutboxRow {
  kind: string;
  key: string;
  caller: string;
  host: string;
  /** Grows with each put, so that the end of a call can tell that a newer payload is waiting. */
  version: number;
  status: 'pending' | 'sent' | 'refused';
  since: number;
  /** When the next call is due. A sent entry has one while it is still to be sent again. */
  due_at: number | null;
  attempts: number;
  /** Names the call that is running. */
  lease: string | null;
  leased_until: number;
  /** When a call last ended with its outcome unknown. */
  unsure_at: number | null;
  expires_at: number | null;
  error: string | null;
  state: string | null;
  payload: string;
}

/** Small named values: the signing key, and the test controller's directives. */
export interface ValueRow {
  name: string;
  value: string;
  expires_at: number | null;
}

/** One webhook, and how the last attempt to send it went. */
export interface WebhookLogRow {
  id: string;
  caller: string;
  /** The media buy that it is about, or else its task. */
  subject: string;
  type: string;
  host: string;
  status: 'delivered' | 'retrying' | 'given_up';
  attempts: number;
  answer: string;
  at: number;
  expires_at: number;
}

export const expiringTables: Record<keyof RuntimeTables, string> = {
  adcp_replies: 'id',
  adcp_tasks: 'caller_id, task_id',
  adcp_outbox: 'kind, key',
  adcp_values: 'name',
  adcp_nonces: 'key, nonce',
  adcp_webhook_log: 'id',
};

/** SQL that both databases accept. A released step never changes: add another. */
export const runtimeMigrations: Record<string, string[]> = {
  '001-initial': [
    `create table adcp_replies (
      id text primary key, request_hash text not null, state text not null, claim text not null,
      reply text, replay_until bigint not null, expires_at bigint not null)`,
    'create index adcp_replies_expiry on adcp_replies (expires_at)',
    `create table adcp_tasks (
      caller_id text not null, task_id text not null, account_id text, is_sandbox integer not null,
      task_type text not null, protocol text not null, status text not null, message text,
      request text not null, webhook text, result text, created_at bigint not null,
      updated_at bigint not null, expires_at bigint, primary key (caller_id, task_id))`,
    'create index adcp_tasks_by_age on adcp_tasks (caller_id, created_at, task_id)',
    'create index adcp_tasks_expiry on adcp_tasks (expires_at)',
    `create table adcp_webhooks (
      id text primary key, target text not null, body text not null, attempts integer not null,
      due_at bigint not null, expires_at bigint not null)`,
    'create index adcp_webhooks_due on adcp_webhooks (due_at)',
    'create table adcp_values (name text primary key, value text not null, expires_at bigint)',
  ],
  '002-outbox': [
    `create table adcp_outbox (
      kind text not null, key text not null, caller text not null, host text not null,
      version bigint not null default 1, status text not null default 'pending',
      since bigint not null, due_at bigint, attempts integer not null default 0,
      lease text, leased_until bigint not null default 0, unsure_at bigint, expires_at bigint,
      error text, state text, payload text not null, primary key (kind, key))`,
    `create index adcp_outbox_due on adcp_outbox (kind, due_at, leased_until, caller, host)
      where due_at is not null`,
    `create index adcp_outbox_behind on adcp_outbox (since) where status <> 'sent'`,
    'create index adcp_outbox_expiry on adcp_outbox (expires_at) where expires_at is not null',
    `insert into adcp_outbox (kind, key, caller, host, since, due_at, attempts, payload)
      select 'webhook', id, '', '', expires_at - 86400000, due_at, attempts,
        '{"target":' || target || ',"body":' || body || '}' from adcp_webhooks`,
    'drop table adcp_webhooks',
  ],
  '003-nonces': [
    `create table adcp_nonces (
      key text not null, nonce text not null, expires_at bigint not null, primary key (key, nonce))`,
    'create index adcp_nonces_expiry on adcp_nonces (expires_at)',
  ],
  '004-retries': [
    'alter table adcp_replies add column retry_id text',
    'create index adcp_replies_retry on adcp_replies (retry_id) where retry_id is not null',
  ],
  '005-buyers': identityMigration,
  '006-webhook-log': [
    `create table adcp_webhook_log (
      id text primary key, caller text not null, subject text not null, type text not null,
      host text not null, status text not null, attempts integer not null, answer text not null,
      at bigint not null, expires_at bigint not null)`,
    'create index adcp_webhook_log_expiry on adcp_webhook_log (expires_at)',
    'create index adcp_webhook_log_caller on adcp_webhook_log (caller, expires_at)',
    'create index adcp_webhook_log_subject on adcp_webhook_log (subject, caller, expires_at)',
  ],
};
