import { randomUUID } from 'node:crypto';
import type { Submitted } from 'adcp-codegen/runtime';
import { confirmAccount } from '../accounts/resolve.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { bytesOf, limits } from '../base/limits.js';
import { now } from '../base/time.js';
import { creativeSizes } from '../creatives/store.js';
import { lock } from '../db/lock.js';
import { intentOf } from '../governance/check.js';
import { lockForAll } from '../ledger/enter.js';
import type { MediaBuy } from '../model/buy.js';
import type { Offer } from '../model/catalogue.js';
import type { BuyerCall, Change, ChangeTool, OrderTool } from '../model/order.js';
import { accountOf, withdraw } from './approvals.js';
import { checkOpen, planChange } from './change.js';
import { checkSize } from './checks.js';
import { clearOrder, needsClearance, needsLeave } from './clearance.js';
import { admitInline, storeInline } from './inline-creatives.js';
import { approvalNeeded, salesIn } from './judge.js';
import { completeTask, type Outcome } from './replies.js';
import { bookBuy, holdBuy, saveBuy } from './save.js';
import { mayNeedSpend, noteKnownSpend, refreshSpend, settleStopped } from './spend.js';
import { getBuy } from './store.js';
import {
  dropWaitingChange,
  dropWaitingResume,
  expiryOfWait,
  findApproval,
  likeOrder,
  storeApproval,
} from './waiting.js';

/* The two ways in for every tool that makes or changes a buy. Whatever may be slow comes first. */

/** Stopping a buy must work however large it is, with a reason for each package. */
const MAX_STOP_BYTES = 256 * 1024;

interface Route<Tool, Reply> {
  tool: Tool;
  replyOf(outcome: Outcome, context: BuyerCall): Reply;
  /** The proposal whose hold this takes over. */
  replaces?: string;
  /** Runs in the transaction that takes it, under the lock on the buy's scope. */
  onTaken?(): Promise<unknown>;
}

/** A buy that has passed the checks, and is not stored yet. */
export type PlannedOrder = { buy: MediaBuy } & Pick<Route<never, never>, 'replaces' | 'onTaken'>;

/** Books a new buy, or queues it for approval. Return the result as the reply. */
export async function placeOrder<Reply extends object>(
  order: PlannedOrder & Route<OrderTool, Reply>,
  context: BuyerCall,
): Promise<Reply | Submitted> {
  const { buy, tool, replaces } = order;
  const { account, services, release } = context;
  if (tool !== 'create_media_buy') buy.orderedWith = tool;
  await settleStopped(context, buy.callerId);
  await clearOrder({ buy, replaces }, account, context, intentOf(context));

  return context.commit(async (db) => {
    await lock(db, buy.scope);
    await confirmAccount(context, account);
    await order.onTaken?.();
    if (approvalNeeded(buy, undefined, services.rules)) return queue(order, { buy }, context);
    await bookBuy(context, buy, { buyerId: context.caller.id, replaces });

    if (!services.wantsTask?.(buy, context)) return order.replyOf({ buy, release }, context);
    const task = context.submit({ message: 'The order is booked.' });
    await completeTask(context, { callerId: buy.callerId, taskId: task.task_id }, tool, {
      buy,
      release,
    });
    return task;
  });
}

/** Makes a buyer's change to a buy, or queues it for approval. Return the result as the reply. */
export async function changeBuy<Reply extends object>(
  route: { change: Change; offer?: Offer } & Route<ChangeTool, Reply>,
  context: BuyerCall,
): Promise<Reply | Submitted> {
  const { change, replaces } = route;
  const { account, services, release } = context;
  const waiting = change.canceled && (await findApproval(context.db, change.media_buy_id));
  if (waiting && waiting.buy.scope === account.scope)
    return context.commit(async () =>
      route.replyOf(await takeBack(waiting.taskId, context), context),
    );

  const { packages, new_packages } = change.canceled ? {} : change;
  refuseMoreThan(limits.maxPackages, packages?.length ?? 0, 'packages');
  // A stop needs no prices, and must work while the rule that gives them fails.
  const isStop = onlyStops(change);
  const offer = route.offer ?? (isStop ? NO_OFFER : await services.rules.offerFor(context));
  const customer = { account, offer, call: context };
  const inline = await admitInline({ packages, new_packages }, offer, context);
  let seen = await getBuy(context, change.media_buy_id);
  checkOpen(seen, change);
  const needsSpend = mayNeedSpend(change);
  if (needsSpend) {
    await refreshSpend(context, [seen]);
    seen = await getBuy(context, seen.id);
  }
  if (needsSpend || new_packages) await settleStopped(context, seen.callerId);

  const owner = seen.accountId === account.id ? account : await accountOf(seen, context);
  const isWatched = !isStop && needsClearance(seen, owner, context);
  const draft = isWatched ? planChange(seen, change, customer).buy : undefined;
  const posting = draft && { buy: draft, before: seen, replaces };
  const isCleared = posting && (await clearOrder(posting, owner, context, intentOf(context)));

  return context.commit(async (db) => {
    await lock(db, account.scope);
    const before = await getBuy(context, change.media_buy_id);
    // What was cleared is this change to that revision.
    checkOpen(before, isCleared ? { ...change, revision: seen.revision } : change);
    await route.onTaken?.();
    if (needsSpend || change.accepted) await noteKnownSpend(context, before);
    const overwritten = await storeInline(inline, before, context);
    const { buy, touched } = planChange(before, change, customer, overwritten);
    await checkCreativesExist(change, context);
    if (isWatched && !isCleared && needsLeave(buy, before))
      refuse('CONFLICT', 'The buy changed meanwhile. Read it again.');

    await dropWaitingResume(context, before, change);
    const outcome = { buy, before, touched, release };
    if (overwritten.size === 0 && JSON.stringify(buy) === JSON.stringify(before))
      return route.replyOf(outcome, context);
    if (draft && isCleared)
      [buy.governanceContext, buy.planId] = [draft.governanceContext, draft.planId];
    checkSize(buy, bytesOf(before) + (isStop ? MAX_STOP_BYTES : 0));
    if (salesIn(buy, before).length > 0) await confirmAccount(context, owner);

    const buyerId = context.caller.id;
    if (approvalNeeded(buy, before, services.rules)) {
      const [stops, rest] = splitStops(change);
      const stopped = planChange(before, stops, customer).buy;
      const isStopping = JSON.stringify(stopped) !== JSON.stringify(before);
      await lockForAll(context, buy.callerId, [buy]);
      if (isStopping || overwritten.size > 0) {
        const action = isStopping ? actionOf(before, stopped) : 'updated_creatives';
        await saveBuy(context, stopped, { buyerId, action });
      }
      await dropWaitingChange(context, buy);
      const asked = planChange(stopped, rest, customer, overwritten).buy;
      [asked.governanceContext, asked.planId] = [buy.governanceContext, buy.planId];
      const note = isStopping ? 'What it pauses or cancels has stopped.' : undefined;
      return queue(route, { buy: asked, before: stopped, touched, note }, context);
    }
    await saveBuy(context, buy, { buyerId, replaces, action: actionOf(before, buy) });
    return route.replyOf(outcome, context);
  });
}

const NO_OFFER: Offer = {
  products: [],
  formats: [],
  isPublic: false,
  findProduct: () => undefined,
};

/** Holds the place of what is asked for, and makes the task that a person will end. */
async function queue(
  { tool, replaces }: Route<OrderTool | ChangeTool, unknown>,
  { buy, before, touched, note }: Outcome,
  context: BuyerCall,
): Promise<Submitted> {
  const expiresAt = expiryOfWait(buy);
  const like = before ? undefined : await likeOrder(context, buy);
  const taskId = `task_${randomUUID()}`;
  const holder = { kind: 'waiting', holder: taskId, expiresAt } as const;
  await holdBuy(context, { buy, before, holder, replaces });
  const { release } = context;
  const createdAt = now();
  await storeApproval(context, {
    taskId,
    tool,
    buy,
    before,
    touched,
    release,
    createdAt,
    expiresAt,
  });
  const sentences = [
    before
      ? 'The change is waiting for approval by a person. The buy runs on as it is, and a later change of its terms replaces this one.'
      : 'The order is waiting for approval by a person. Do not send it again.',
    note,
    `It is decided by ${expiresAt}, or else it lapses; its inventory and price are held until then.`,
    'Poll get_task_status with this task_id, a few times an hour at most.',
    `To withdraw it, call update_media_buy with media_buy_id "${taskId}" and canceled: true.`,
    like &&
      `A like order of yours already waits, as task ${like}: withdraw one unless you want both.`,
  ];
  return context.submit({ taskId, message: sentences.filter(Boolean).join(' ') });
}

/** What waits has no `media_buy_id` yet, so its task's id stands in for one. */
async function takeBack(taskId: string, context: BuyerCall): Promise<Outcome> {
  const { buy, before } =
    (await withdraw(context, { callerId: context.caller.id, taskId })) ??
    refuse('INVALID_STATE', 'It has just been decided. Read it with get_task_status.');
  if (before)
    return {
      buy: await getBuy(context, buy.id),
      note: 'The change is withdrawn. The buy runs on.',
    };
  const never = { ...buy, status: 'canceled' as const, revision: 1, updatedAt: now() };
  return { buy: never, note: 'The order is withdrawn. Nothing was booked.' };
}

/** A stop never waits for a person. The packages that an amendment drops are its side of a bargain. */
function splitStops(change: Change): [stops: Change, rest: Change] {
  const { media_buy_id, paused, packages = [], isAmendment } = change;
  const canceled = packages.filter((each) => each.canceled && !isAmendment);
  const kept = packages.filter((each) => !canceled.includes(each));
  const pauses = kept.flatMap(({ package_id, paused }) => (paused ? { package_id, paused } : []));
  return [
    { media_buy_id, paused: paused || undefined, packages: [...canceled, ...pauses] },
    { ...change, packages: kept },
  ];
}

/** A new buy may name creatives that are still to come. A change may not. */
async function checkCreativesExist(change: Change, { db, account }: BuyerCall): Promise<void> {
  for (const [place, asked] of (change.canceled ? [] : (change.packages ?? [])).entries()) {
    if (asked.canceled || !asked.creative_assignments) continue;
    const ids = asked.creative_assignments.map((assignment) => assignment.creative_id);
    const library = await creativeSizes(db, account.scope, ids);
    const index = ids.findIndex((id) => !library.has(id));
    if (index < 0) continue;
    const field = `packages[${place}].creative_assignments[${index}].creative_id`;
    refuse('CREATIVE_NOT_FOUND', 'Send this creative with sync_creatives first.', field);
  }
}

/** Whether all that the change can add to a buy is the record of a pause or a cancellation. */
function onlyStops(change: Change): boolean {
  const { packages = [], paused, canceled } = change;
  const stops = ({ package_id: _id, paused: isPaused, ...more }: (typeof packages)[number]) =>
    more.canceled ?? (isPaused === true && Object.keys(more).length === 0);
  const others = [
    change.new_packages,
    change.start_time,
    change.end_time,
    change.total_budget,
    change.daily_budget_cap,
    change.bidding,
    change.invoice_recipient,
    change.reporting_webhook,
  ];
  return (
    canceled ??
    (paused !== false && others.every((each) => each === undefined) && packages.every(stops))
  );
}

function actionOf(before: MediaBuy, after: MediaBuy): string {
  if (after.status === 'canceled') return 'canceled';
  if (after.paused !== before.paused) return after.paused ? 'paused' : 'resumed';
  return 'updated';
}
