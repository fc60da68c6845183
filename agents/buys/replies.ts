import type { TaskKey } from 'adcp-codegen/runtime';
import {
  acceptProposal,
  buyProducts,
  controlMediaBuy,
  createMediaBuy,
  updateMediaBuy,
} from '../spec/index.js';
import { isSimulated, sandboxFlag } from '../ad-server/choose.js';
import { plannedDelivery } from '../governance/planned-delivery.js';
import { type MediaBuy, openLines, sameLine } from '../model/buy.js';
import type { ChangeTool, OrderTool } from '../model/order.js';
import type { Seller } from '../model/services.js';
import { extOf, isPausedUnseen, packageView, routedActions, summaryView } from './views.js';

/** What an order or a change came to. */
export interface Outcome {
  buy: MediaBuy;
  /** For a change: the buy as it was, and the ids of the packages that the change touched. */
  before?: MediaBuy;
  touched?: string[];
  /** The buyer's. */
  release?: string;
  /** One more sentence for the buyer. */
  note?: string;
}

/** The reply to `create_media_buy`. */
export function confirmationOf(outcome: Outcome, seller: Seller) {
  const { buy, release } = outcome;
  return {
    ...summaryView(buy, seller),
    message: notesOn(outcome).message,
    proposal_id: buy.accepted?.proposal_id,
    media_buy_status: buy.status,
    confirmed_at: buy.createdAt,
    creative_deadline: seller.services.rules.creativeDeadline(buy),
    planned_delivery: buy.planId === undefined ? undefined : plannedDelivery(buy),
    packages: buy.lines.map((line) => packageView(line, buy, release)),
    sandbox: sandboxFlag([buy], seller),
  };
}

/** The reply to `buy_products` and `accept_proposal`. */
export function commitmentOf({ buy }: Outcome, seller: Seller) {
  return {
    status: 'completed' as const,
    media_buy_id: buy.id,
    revision: buy.revision,
    media_buy_status: buy.status,
    confirmed_at: buy.createdAt,
    accepted_proposal: buy.accepted!,
    purchase_bindings: openLines(buy).map(({ package: item }, purchase_index) => ({
      purchase_index,
      product_id: item.product_id!,
      package_id: item.package_id,
    })),
    available_actions: routedActions(buy, seller),
    // This reply has no `sandbox` of its own, and a buyer must learn that no ad is served.
    ext: extOf(buy, isSimulated(buy, seller) ? { sandbox: true } : undefined),
  };
}

/** The reply to `update_media_buy`. */
export function updateOf(outcome: Outcome, seller: Seller) {
  const { buy, touched = [], release } = outcome;
  const { message, ext } = notesOn(outcome);
  const lines = touched.flatMap((id) => buy.lines.filter((each) => each.package.package_id === id));
  return {
    ...summaryView(buy, seller),
    message,
    ext,
    media_buy_status: buy.status,
    implementation_date: buy.updatedAt,
    affected_packages: lines.map((line) => packageView(line, buy, release)),
    sandbox: sandboxFlag([buy], seller),
  };
}

/** The reply to `control_media_buy`. */
export function controlOf(outcome: Outcome, seller: Seller) {
  const { buy, touched = [] } = outcome;
  return {
    status: 'completed' as const,
    media_buy_id: buy.id,
    revision: buy.revision,
    media_buy_status: buy.status,
    implementation_date: buy.updatedAt,
    affected_package_ids: touched,
    available_actions: routedActions(buy, seller),
    ext: notesOn(outcome).ext,
  };
}

/** Ends the task with the reply of the tool that made it, in the current transaction. */
export function completeTask(
  seller: Seller,
  key: TaskKey,
  tool: OrderTool | ChangeTool,
  outcome: Outcome,
): Promise<void> {
  const { tasks } = seller;
  return {
    create_media_buy: () => tasks.complete(key, createMediaBuy, confirmationOf(outcome, seller)),
    buy_products: () => tasks.complete(key, buyProducts, commitmentOf(outcome, seller)),
    accept_proposal: () => tasks.complete(key, acceptProposal, commitmentOf(outcome, seller)),
    update_media_buy: () => tasks.complete(key, updateMediaBuy, updateOf(outcome, seller)),
    control_media_buy: () => tasks.complete(key, controlMediaBuy, controlOf(outcome, seller)),
  }[tool]();
}

/** What a buyer could easily miss in the reply, in words and as data. */
function notesOn({ buy, before, note }: Outcome) {
  const removed = buy.lines.flatMap((line) => {
    const { package_id, targeting_overlay: kept = {} } = line.package;
    const had = sameLine(line, before)?.package.targeting_overlay ?? {};
    const fields = Object.keys(had).filter((key) => !(key in kept));
    return fields.length > 0 ? { package_id, fields } : [];
  });
  const notes = [
    note,
    isPausedUnseen(buy) &&
      `The buy is paused, and will not deliver until you resume it. Its status says ${buy.status} until it could run.`,
    ...removed.map(
      ({ package_id, fields }) =>
        `Package ${package_id} no longer has this targeting: ${fields.join(', ')}.`,
    ),
  ];
  return {
    message: notes.filter(Boolean).join(' ') || undefined,
    ext: extOf(buy, removed.length > 0 ? { removed_targeting: removed } : undefined),
  };
}
