import { openSellerState, ToolError } from 'adcp-codegen/runtime';
import { spec } from '../generated/spec.js';
import { approve, listApprovals, reject } from './buys/approvals.js';
import { type Line, type MediaBuy, totalBudget } from './buys/model.js';
import { migrations } from './db/migrations.js';
import { createAdServers } from './services.js';

const USAGE = `Usage:
  operator list                    the buys that wait for a decision
  operator approve TASK_ID         book one
  operator reject TASK_ID REASON   decline one; the buyer sees the reason

It works on the database in DATABASE_URL. The running server sends the buyer's webhook.`;

const [command, taskId = '', ...words] = process.argv.slice(2);
const isValid =
  command === 'list' ||
  (command === 'approve' && taskId && words.length === 0) ||
  (command === 'reject' && words.length > 0);
if (!isValid) {
  console.error(USAGE);
  process.exit(2);
}

const state = await openSellerState(spec, { migrations }).catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
const desk = { ...state, services: { adServers: createAdServers(state.db) } };
try {
  if (command === 'approve') {
    const buy = await approve(desk, taskId);
    console.log(`Approved. Media buy ${buy.id} is ${buy.status}.`);
  } else if (command === 'reject') {
    await reject(desk, taskId, words.join(' '));
    console.log('Rejected.');
  } else {
    const waiting = await listApprovals(state.db);
    const entries = waiting.map((each) => `${each.taskId}\n${describe(each.buy)}`);
    console.log(entries.join('\n\n') || 'No buy is waiting.');
  }
} catch (error) {
  if (!(error instanceof ToolError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await state.close();
}

function describe(buy: MediaBuy): string {
  const lines = [
    `${buy.brand.domain}, ordered by ${buy.callerId} at ${buy.createdAt}${buy.sandbox ? ' (sandbox)' : ''}`,
    `${totalBudget(buy)} ${buy.currency}, from ${buy.flight.start} to ${buy.flight.end}`,
    ...buy.lines.flatMap(describePackage),
  ];
  return lines.map((line) => `  ${line}`).join('\n');
}

function describePackage({ package: item }: Line): string[] {
  const terms = ['impressions', 'start_time', 'end_time', 'targeting_overlay'] as const;
  return [
    `- ${item.product_id} at ${item.pricing_option_id}: ${item.budget}`,
    ...terms.filter((key) => item[key]).map((key) => `  ${key}: ${JSON.stringify(item[key])}`),
  ];
}
