/*
 * Each object is one JSON `body`. The other columns are copies of its fields that queries need.
 *
 * `caller_id` is the authenticated buyer. `scope` owns the row: it is the account's `scope`.
 */
interface Owned {
  caller_id: string;
  scope: string;
}

declare module 'adcp-codegen/runtime' {
  interface Tables {
    locks: { name: string };
    accounts: {
      caller_id: string;
      id: string;
      natural_key: string;
      status: string;
      sandbox: 0 | 1;
      body: string;
    };
    media_buys: Owned & {
      id: string;
      /** Unique, and in order of creation. */
      position: string;
      status: string;
      /** The next change of status that only the clock brings about. */
      due_at: string | null;
      due_status: string;
      end_time: string;
      body: string;
    };
    media_buy_history: {
      caller_id: string;
      media_buy_id: string;
      revision: number;
      body: string;
      /** What only the staff see. */
      details: string | null;
    };
    approvals: {
      task_id: string;
      created_at: string;
      /** Set for a change to a running buy. */
      changed_buy: string | null;
      body: string;
    };
    creatives: Owned & {
      id: string;
      position: string;
      status: string;
      name: string;
      format: string;
      tags: string;
      created_at: string;
      updated_at: string;
      body: string;
    };
    /** Kept by `writeCreative`, so that listing a large library need not count it. */
    creative_counts: Owned & { status: string; count: number };
    assignments: {
      scope: string;
      creative_id: string;
      media_buy_id: string;
      package_id: string;
      assigned_at: string;
    };
    feedback: { caller_id: string; media_buy_id: string; created_at: string; body: string };
    /** Used from AdCP 3.2. */
    proposals: {
      caller_id: string;
      id: string;
      state: string;
      created_at: string;
      expires_at: string;
      body: string;
    };
    simulated_orders: { scope: string; media_buy_id: string; body: string };
    sandbox_fixtures: { caller_id: string; body: string };
  }
}

/** Whose rows a query may see: one scope, or all of the caller's. */
export interface Viewer {
  caller: { id: string };
  account?: { scope: string };
}

export function ownedBy({ caller, account }: Viewer): Partial<Owned> {
  return account ? { scope: account.scope } : { caller_id: caller.id };
}

/** PostgreSQL takes neither a NUL nor a very long key, so no row on either database has one. */
export function isStorableId(id: string): boolean {
  return id.length > 0 && id.length <= 255 && !id.includes('\0');
}

/** For a search: an id that cannot be stored becomes the empty one, which no row has. */
export function storableId(id: string): string {
  return isStorableId(id) ? id : '';
}
