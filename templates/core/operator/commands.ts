import type { SellerState } from 'adcp-codegen/runtime';
import { approve, listApprovals, reject } from '../buys/approvals.js';
import type { Seller } from '../model/services.js';
import { describe } from './describe.js';

export interface Command {
  takes: string;
  does: string;
  /** How many words may follow the command's name. */
  words: [least: number, most: number];
  /** Returns what to print. */
  run(operator: Seller & SellerState, words: string[]): Promise<string>;
}

export const commands = new Map<string, Command>(
  Object.entries({
    list: {
      takes: '',
      does: 'the buys that wait for a decision',
      words: [0, 0],
      async run({ db }) {
        const waiting = await listApprovals(db);
        const entries = waiting.map(({ taskId, buy }) => `${taskId}\n${describe(buy)}`);
        return entries.join('\n\n') || 'No buy is waiting.';
      },
    },
    approve: {
      takes: 'TASK_ID',
      does: 'book one',
      words: [1, 1],
      async run(operator, [taskId = '']) {
        const buy = await approve(operator, taskId);
        return `Approved. Media buy ${buy.id} is ${buy.status}.`;
      },
    },
    reject: {
      takes: 'TASK_ID REASON',
      does: 'decline one; the buyer sees the reason',
      words: [2, Infinity],
      async run(operator, [taskId = '', ...reason]) {
        await reject(operator, taskId, reason.join(' '));
        return 'Rejected.';
      },
    },
  } satisfies Record<string, Command>),
);
