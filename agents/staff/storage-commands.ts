import type { Migrations, SellerState } from 'adcp-codegen/runtime';
import { copyToPostgres } from '../../runtime/store/copy.js';
import { sentWebhooks } from '../../runtime/webhooks/log.js';
import { SettingError } from '../base/errors.js';
import { type Commands, printable } from './command.js';

const MAX_LISTED = 100;

export const webhookCommands: Commands<SellerState> = {
  webhooks: {
    takes: '[MEDIA_BUY_ID | TASK_ID]',
    does: 'the latest webhooks of the last 30 days, and how each was answered',
    async run(state, [subject]) {
      const sent = await sentWebhooks(state, { subject, limit: MAX_LISTED });
      const lines = sent.map(({ at, callerId, subject, type, status, attempts, answer }) =>
        [at.toISOString(), callerId, subject, type, status, `try ${attempts}: ${answer}`].join(
          '  ',
        ),
      );
      return lines.map(printable).join('\n') || 'None was sent.';
    },
  },
};

export const copyCommands: Commands<{ migrations: Migrations }> = {
  // Not recorded as an action, since the URL holds a password.
  'copy-to': {
    takes: 'POSTGRES_URL',
    does: "copy a stopped server's SQLite database to an empty PostgreSQL one",
    copiesDatabase: true,
    movesDatabase: true,
    async run({ env, migrations }, [url = '']) {
      const counts = await copyToPostgres(env.DATABASE_URL, url, migrations).catch(
        ({ message, code }: NodeJS.ErrnoException) => {
          throw new SettingError(`Nothing was copied. ${message || code}`);
        },
      );
      const rows = Object.values(counts).reduce((total, count) => total + count, 0);
      const copied = `Copied ${rows} rows of ${Object.keys(counts).length} tables.`;
      return `${copied} Set DATABASE_URL to the new database, and start the server.`;
    },
  },
};
