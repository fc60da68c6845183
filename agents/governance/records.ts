import { randomUUID } from 'node:crypto';
import type { Database } from 'adcp-codegen/runtime';
import { digest } from '../base/ids.js';
import { now } from '../base/time.js';
import type { Claims } from './token.js';
import type { Verdict } from './verdict.js';

/** What was governed: a media buy, or a signal. */
export interface Subject {
  callerId: string;
  id: string;
}

export type GovernanceRecord = { at: string } & (
  | { kind: 'intent'; tool: string; token: string; claims: Claims }
  | { kind: 'verdict'; agentUrl: string; phase: string; verdict: Verdict }
);

/** Keeps an accepted token. Returns false if another request has already used it. */
export async function keepIntent(
  db: Database,
  subject: Subject,
  requestKey: string,
  intent: { tool: string; token: string; claims: Claims },
): Promise<boolean> {
  const id = digest(intent.claims.iss, intent.claims.jti);
  await insert(
    db,
    subject,
    { id, request_key: requestKey },
    { kind: 'intent', at: now(), ...intent },
  );
  const first = await db
    .selectFrom('governance_records')
    .select('request_key')
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return first.request_key === requestKey;
}

export function keepVerdict(
  db: Database,
  subject: Subject,
  check: { agentUrl: string; phase: string; verdict: Verdict },
): Promise<void> {
  const key = { id: randomUUID(), request_key: '' };
  return insert(db, subject, key, { kind: 'verdict', at: now(), ...check });
}

/** Oldest first. */
export async function governanceRecords(
  db: Database,
  callerId: string,
  subjectId: string,
): Promise<GovernanceRecord[]> {
  const rows = await db
    .selectFrom('governance_records')
    .select('body')
    .where((where) => where.and({ caller_id: callerId, subject_id: subjectId }))
    .orderBy('created_at')
    .execute();
  return rows.map((row) => JSON.parse(row.body) as GovernanceRecord);
}

async function insert(
  db: Database,
  { callerId, id }: Subject,
  key: { id: string; request_key: string },
  record: GovernanceRecord,
): Promise<void> {
  const body = JSON.stringify(record);
  await db
    .insertInto('governance_records')
    .values({ ...key, caller_id: callerId, subject_id: id, created_at: record.at, body })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
