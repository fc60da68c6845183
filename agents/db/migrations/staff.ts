import type { Migrations } from 'adcp-codegen/runtime';
import { sql } from 'kysely';
import type { MediaBuy } from '../../model/buy.js';
import { indexBuys } from '../buy-words.js';
import { index, table } from './builders.js';

declare module 'adcp-codegen/runtime' {
  interface Tables {
    /** Sign-in links and sessions, each by the digest of its secret. */
    staff_passes: { digest: string; kind: 'link' | 'session'; staff: string; expires_at: string };
    /** `position` is that of a row of `media_buys`. */
    buy_words: { word: string; position: string };
    staff_actions: {
      /** Unique, and in order of time. */
      id: string;
      at: string;
      staff: string;
      /** The command's name and words. */
      command: string;
      /** The same in plain words, if it was done in the console. */
      note: string;
      /** `begun` is left only by a process that ended in the middle. */
      outcome: 'begun' | 'done' | 'failed';
    };
  }
}

export const staffMigrations: Migrations = {
  '018-staff': async (db) => {
    await table(db, 'staff_passes', ['digest'], ['kind', 'staff', 'expires_at']).execute();
    await table(
      db,
      'staff_actions',
      ['id'],
      ['at', 'staff', 'command', 'note', 'outcome'],
    ).execute();
    // The staff look across all buyers, and every earlier index starts with one.
    await index(db, 'media_buys', ['id']);
    await index(db, 'media_buys', ['position']);
    await sql`create index media_buys_by_month on media_buys
      (substr("position", 1, 7), end_time, "position")`.execute(db);
    await index(db, 'accounts', ['id']);
    await index(db, 'accounts', ['status', 'caller_id', 'id']);
    await index(db, 'creatives', ['status', 'updated_at']);
  },

  '019-buy-search': async (db) => {
    await table(db, 'buy_words', ['word', 'position']).execute();
    for (let after: string | undefined = ''; after !== undefined;) {
      const page = db.selectFrom('media_buys').select(['position', 'body']).orderBy('position');
      const rows: { position: string; body: string }[] = await page
        .where('position', '>', after)
        .limit(100)
        .execute();
      await indexBuys(
        db,
        rows.map((row) => JSON.parse(row.body) as MediaBuy),
      );
      after = rows.at(-1)?.position;
    }
  },
};
