import type { Database, Migrations } from 'adcp-codegen/runtime';
import { type Account, brandDomainOf } from '../../model/account.js';
import { index, table } from './builders.js';

declare module 'adcp-codegen/runtime' {
  interface Tables {
    /** Finds the accounts that one buyer has for one brand. */
    account_brands: {
      caller_id: string;
      account_id: string;
      domain: string;
      /** When a governance agent was registered for this very account, or else empty. */
      governed_at: string;
    };
    /** Every governance token that was accepted and every verdict. Rows never change. */
    governance_records: {
      id: string;
      caller_id: string;
      /** The media buy or the signal. */
      subject_id: string;
      request_key: string;
      created_at: string;
      body: string;
    };
  }
}

const BATCH = 500;

export const accountMigrations: Migrations = {
  async '015-account-brands'(db) {
    const others = ['domain', 'governed_at'];
    await table(db, 'account_brands', ['caller_id', 'account_id'], others).execute();
    await index(db, 'account_brands', ['caller_id', 'domain', 'governed_at']);
    await fillBrands(db);
  },

  async '016-governance-records'(db) {
    const others = ['caller_id', 'subject_id', 'request_key', 'created_at', 'body'];
    await table(db, 'governance_records', ['id'], others).execute();
    await index(db, 'governance_records', ['caller_id', 'subject_id']);
  },
};

async function fillBrands(db: Database): Promise<void> {
  const all = db.selectFrom('accounts').select('body').orderBy('caller_id').orderBy('id');
  for (let offset = 0; ; offset += BATCH) {
    const bodies = await all.limit(BATCH).offset(offset).execute();
    if (bodies.length === 0) return;
    const rows = bodies.map(({ body }) => {
      const account = JSON.parse(body) as Account;
      return {
        caller_id: account.callerId,
        account_id: account.id,
        domain: brandDomainOf(account.brand),
        governed_at: account.governanceAgents?.length ? new Date(0).toISOString() : '',
      };
    });
    await db.insertInto('account_brands').values(rows).execute();
  }
}
