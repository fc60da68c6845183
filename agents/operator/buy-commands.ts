import { refuse } from '../base/errors.js';
import { accountOf, approve, listApprovals, reject, reviewApproval } from '../buys/approvals.js';
import { endBuy, pauseBuy, resumeBuy } from '../buys/end.js';
import { differences, readHistory } from '../buys/history.js';
import { hasEnded } from '../buys/status.js';
import { flaggedDelivery, knownDelivery } from '../delivery/known.js';
import { type Commands, printable } from '../staff/command.js';
import { isLockedOut } from './account-status.js';
import { describeDay, inventoryCalendars } from './calendar.js';
import { block, describeBuy, describeChange, describeCreative, describeFlag } from './describe.js';
import { findBuys } from './find-buys.js';
import { decideCreative, HELD_PREFIX, heldCreatives } from './held-creatives.js';
import { readAnyBuy, withBuy } from './interventions.js';
import { count, label, money, period, time, titleOf } from './words.js';

const MAX_LISTED = 100;

export const buyCommands: Commands = {
  list: {
    takes: '',
    does: 'the orders, changes and creatives that wait for a decision',
    async run(seller) {
      const entries = [];
      for (const { taskId } of await listApprovals(seller.db)) {
        const { buy, before, warnings } = await reviewApproval(seller, taskId);
        const changes = before ? differences(before, buy) : [];
        const said = changes.map((change) => `Changes ${describeChange(seller, buy, change)}`);
        entries.push(block(taskId, [...describeBuy(seller, buy), ...said, ...warnings]));
      }
      for (const { handle, creative, owner } of await heldCreatives(seller, 10 * MAX_LISTED)) {
        entries.push(block(handle, describeCreative(creative, owner.callerId)));
      }
      return entries.join('\n\n') || 'No buy is waiting, and no creative.';
    },
  },
  approve: {
    // The console adds the version of the order that its page showed.
    takes: 'ID [VERSION]',
    does: 'book the order or change, or let the creative run',
    isAction: true,
    async run(seller, [id = '', seen]) {
      if (seen !== undefined && !/^[\da-f]{24}$/.test(seen))
        refuse('INVALID_REQUEST', 'Give one id, and nothing after it.');
      if (id.startsWith(HELD_PREFIX)) return decideCreative(seller, id).then(() => 'Approved.');
      const { warnings, token } = await reviewApproval(seller, id);
      const buy = await approve(seller, id, seen ?? token);
      return block(`Approved. Media buy ${buy.id} is ${buy.status}.`, warnings);
    },
  },
  reject: {
    takes: 'ID REASON...',
    does: 'decline it; the buyer sees the reason',
    isAction: true,
    async run(seller, [id = '', ...reason]) {
      await (id.startsWith(HELD_PREFIX) ? decideCreative : reject)(seller, id, reason.join(' '));
      return 'Rejected.';
    },
  },
  buys: {
    takes: '[WORDS...]',
    does: `the newest ${MAX_LISTED} buys, or those with that name, brand, buyer or PO number`,
    async run(seller, words) {
      const { buys } = await findBuys(seller, { text: words.join(' '), limit: MAX_LISTED });
      const rows = buys.map((buy) => [
        buy.id,
        buy.status,
        buy.callerId,
        period(buy.flight),
        titleOf(buy),
      ]);
      return rows.map((row) => printable(row.join('  '))).join('\n') || 'There is no such buy.';
    },
  },
  buy: {
    takes: 'MEDIA_BUY_ID',
    does: 'its packages, delivery and history',
    async run(seller, [id = '']) {
      const buy = await readAnyBuy(seller, id);
      const delivered = Array.from(await knownDelivery(seller, buy), ([packageId, known]) => {
        const figures = `${count(known.impressions)} impressions for ${money(known.spend, buy.currency)}`;
        return `${packageId} has delivered ${figures}.`;
      });
      const flags = await flaggedDelivery(seller, MAX_LISTED, buy);
      delivered.push(...flags.map((flag) => describeFlag(seller, buy, flag)));
      const history = (await readHistory(seller.db, buy, MAX_LISTED)).flatMap((entry) => [
        `${time(entry.timestamp)}: ${label(entry.action)} by ${entry.by ?? entry.actor}. ${entry.reason ?? ''}`,
        ...((entry.revision > 1 && entry.changes) || []).map(
          (change) => `  ${describeChange(seller, buy, change)}`,
        ),
      ]);
      return block(`${id}  ${buy.status}`, [...describeBuy(seller, buy), ...delivered, ...history]);
    },
  },
  pause: {
    takes: 'MEDIA_BUY_ID REASON...',
    does: 'stop its delivery until you resume it',
    isAction: true,
    run: (seller, [id = '', ...reason]) =>
      withBuy(seller, id, (buy) => pauseBuy(seller, buy, reason.join(' '))).then(() => 'Paused.'),
  },
  resume: {
    takes: 'MEDIA_BUY_ID',
    does: 'lift your pause',
    isAction: true,
    run: (seller, [id = '']) =>
      withBuy(seller, id, async (buy) => {
        if (await isLockedOut(seller, await accountOf(buy, seller)))
          refuse('INVALID_STATE', 'Its buyer or its account is suspended or closed.');
        if (hasEnded(buy)) refuse('INVALID_STATE', `The buy is ${buy.status}.`);
        if (!buy.sellerPause)
          refuse('INVALID_STATE', `${buy.paused ? 'Only its buyer has' : 'Nobody has'} paused it.`);
        await resumeBuy(seller, buy);
      }).then(() => 'Resumed.'),
  },
  cancel: {
    takes: 'MEDIA_BUY_ID REASON...',
    does: 'end a buy; one that has not started is rejected',
    isAction: true,
    async run(seller, [id = '', ...reason]) {
      const { status } = await withBuy(seller, id, (buy) => endBuy(seller, buy, reason.join(' ')));
      return `Media buy ${id} is ${status}.`;
    },
  },
  inventory: {
    takes: '[YYYY-MM]',
    does: 'how much of each day is sold or held',
    async run(seller, [month]) {
      const blocks = (await inventoryCalendars(seller, month)).map(({ product, days }) =>
        block(
          product.name,
          days.map((day) => `${day.date}  ${describeDay(day).join(', ')}`),
        ),
      );
      return blocks.join('\n\n') || 'No product is counted.';
    },
  },
};
