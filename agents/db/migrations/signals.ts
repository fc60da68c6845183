import type { Migrations } from 'adcp-codegen/runtime';
import { index, table } from './builders.js';

declare module 'adcp-codegen/runtime' {
  interface Tables {
    signal_activations: {
      caller_id: string;
      id: string;
      /** The account's id, or '' for none, after `simulated/` or `real/`. */
      holder: string;
      signal_id: string;
      updated_at: string;
      body: string;
    };
    signal_usage: {
      caller_id: string;
      id: string;
      /** Shared by the records that one final record replaces. */
      subject: string;
      /** The month in which it is billed, or '' if it never is. */
      billed_in: string;
      body: string;
    };
  }
}

export const signalMigrations: Migrations = {
  '020-signals': async (db) => {
    const key = ['caller_id', 'id'];
    const columns = ['holder', 'signal_id', 'updated_at', 'body'];
    await table(db, 'signal_activations', key, columns).execute();
    await index(db, 'signal_activations', ['caller_id', 'holder', 'signal_id']);
    await index(db, 'signal_activations', ['updated_at']);

    await table(db, 'signal_usage', key, ['subject', 'billed_in', 'body']).execute();
    await index(db, 'signal_usage', ['subject']);
    await index(db, 'signal_usage', ['billed_in']);
  },
};
