import { approve, listApprovals, reject } from '../buys/approvals.js';
import type { Account } from '../model/account.js';
import { invoiceCommands } from '../invoices/commands.js';
import { webhookCommands } from '../staff/storage-commands.js';
import { signalCommands } from '../signals/commands.js';
import { creditCommands } from '../ledger/credit.js';
import { accountCommands } from './accounts.js';
import { buyerCommands } from './buyers.js';
import { describeAccount, describeBuy, describeCreative, describeEntry } from './describe.js';
import { decideCreative, HELD_PREFIX, heldCreatives } from './held-creatives.js';
import { pushOrder, stopBuy } from './interventions.js';
import type { Command, Commands } from '../staff/command.js';
import { staffCommands } from '../staff/commands.js';

const MAX_LISTED = 1000;

const buyCommands: Commands = {
  list: {
    takes: '',
    does: 'the buys and creatives that wait for a decision',
    words: [0, 0],
    async run(seller) {
      const buys = await listApprovals(seller.db);
      const entries = buys.map(({ taskId, buy }) => `${taskId}\n${describeBuy(buy)}`);
      for await (const { handle, creative, owner } of heldCreatives(seller)) {
        entries.push(`${handle}\n${describeCreative(creative, owner.callerId)}`);
      }
      return entries.join('\n\n') || 'No buy is waiting, and no creative.';
    },
  },
  approve: {
    takes: 'ID',
    does: 'book the buy, or let the creative run',
    words: [1, 1],
    isAction: true,
    async run(seller, [id = '']) {
      if (id.startsWith(HELD_PREFIX)) return decideCreative(seller, id).then(() => 'Approved.');
      const buy = await approve(seller, id);
      return `Approved. Media buy ${buy.id} is ${buy.status}.`;
    },
  },
  reject: {
    takes: 'ID REASON',
    does: 'decline it; the buyer sees the reason',
    words: [2, Infinity],
    isAction: true,
    async run(seller, [id = '', ...reason]) {
      await (id.startsWith(HELD_PREFIX) ? decideCreative : reject)(seller, id, reason.join(' '));
      return 'Rejected.';
    },
  },
  cancel: {
    takes: 'MEDIA_BUY_ID REASON',
    does: 'end a buy; one that has not started is rejected',
    words: [2, Infinity],
    isAction: true,
    async run(seller, [id = '', ...reason]) {
      return `Media buy ${id} is ${(await stopBuy(seller, id, reason.join(' '))).status}.`;
    },
  },
};

const listCommands: Commands = {
  accounts: {
    takes: '[STATUS]',
    does: 'the accounts, or those in one status',
    words: [0, 1],
    async run({ db }, [status]) {
      const all = db.selectFrom('accounts').select('body').orderBy('caller_id').orderBy('id');
      const rows = await (status ? all.where('status', '=', status) : all).execute();
      const lines = rows.map((row) => describeAccount(JSON.parse(row.body) as Account));
      return lines.join('\n') || 'There is no such account.';
    },
  },
};

const outboxCommands: Commands = {
  outbox: {
    takes: '',
    does: 'the orders and webhooks that are not in step, and why',
    words: [0, 0],
    async run({ outbox }) {
      const entries = await outbox.list({ limit: MAX_LISTED });
      return entries.map(describeEntry).join('\n\n') || 'Everything is in step.';
    },
  },
  push: {
    takes: '[MEDIA_BUY_ID]',
    does: 'send all of those again now, or any one order',
    words: [0, 1],
    isAction: true,
    async run(seller, [id]) {
      if (id === undefined) return `${await seller.outbox.push()} queued.`;
      return `Revision ${(await pushOrder(seller, id)).revision} of ${id} is queued.`;
    },
  },
};

/** The commands of both the shell and the console, in the order that the usage lists them. */
export const commands = new Map(
  Object.entries<Command>({
    ...buyCommands,
    ...listCommands,
    ...accountCommands,
    ...buyerCommands,
    ...creditCommands,
    ...outboxCommands,
    ...invoiceCommands,
    ...webhookCommands,
    ...signalCommands,
    ...staffCommands,
  }),
);
