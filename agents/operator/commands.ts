import { ACCOUNT_TRANSITIONS } from '../accounts/status.js';
import { refuse } from '../base/errors.js';
import { invoiceCommands } from '../invoices/csv.js';
import { creditCommands } from '../ledger/credit.js';
import type { CoreServices } from '../model/services.js';
import { signalCommands } from '../signals/commands.js';
import type { Command, Commands } from '../staff/command.js';
import { staffCommands } from '../staff/commands.js';
import { webhookCommands } from '../staff/storage-commands.js';
import { accountCommands } from './accounts.js';
import { buyCommands } from './buy-commands.js';
import { buyerCommands } from './buyers.js';
import { describeAccount, describeEntry } from './describe.js';
import { pushOrder } from './interventions.js';
import { listAccounts } from './waiting.js';

const MAX_LISTED = 1000;

const listCommands: Commands = {
  accounts: {
    takes: '[STATUS]',
    does: 'the accounts, or those in one status',
    async run(seller, [status]) {
      const known = Object.keys(ACCOUNT_TRANSITIONS);
      if (status !== undefined && !known.includes(status))
        refuse('INVALID_REQUEST', `The status can be: ${known.join(', ')}.`);
      const accounts = await listAccounts(seller, { status });
      const lines = await Promise.all(accounts.map((each) => describeAccount(seller, each)));
      return lines.join('\n') || 'There is no such account.';
    },
  },
};

const outboxCommands: Commands = {
  outbox: {
    takes: '',
    does: 'the orders and webhooks that are not in step, and why',
    async run({ outbox }) {
      const entries = await outbox.list({ limit: MAX_LISTED });
      return entries.map(describeEntry).join('\n\n') || 'Everything is in step.';
    },
  },
  push: {
    takes: '[MEDIA_BUY_ID]',
    does: 'send all of those again now, or any one order',
    isAction: true,
    async run(seller, [id]) {
      if (id === undefined) return `${await seller.outbox.push()} queued.`;
      return `Revision ${(await pushOrder(seller, id)).revision} of ${id} is queued.`;
    },
  },
};

/** The commands of both the shell and the console, in the order that the usage lists them. */
export function commandsFor(kinds: CoreServices['kinds']): Map<string, Command> {
  const sellsMedia = kinds.includes('seller');
  return new Map(
    Object.entries({
      ...(sellsMedia && buyCommands),
      ...(kinds.includes('signals') && signalCommands),
      ...listCommands,
      ...accountCommands,
      ...buyerCommands,
      ...creditCommands,
      ...(sellsMedia && invoiceCommands),
      ...outboxCommands,
      ...webhookCommands,
      ...staffCommands,
    }),
  );
}
