import { pruneUndeclared, type TaskKey } from 'adcp-codegen/runtime';
import {
  acceptProposal,
  buyProducts,
  isCanonicalMediaBuyAction,
  type CanonicalMediaBuyAction,
} from '../spec/index.js';
import { actionsView } from '../buys/actions.js';
import { hasEnded } from '../buys/status.js';
import { type MediaBuy, openLines } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { isSimulated } from '../ad-server/choose.js';
import { isQuoted, REQUOTED_ACTIONS } from './envelope.js';

/** The reply to `buy_products` and `accept_proposal`. */
export function commitmentOf(buy: MediaBuy, seller: Seller) {
  const reply = {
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
    ext: isSimulated(buy, seller) ? { sandbox: true } : undefined,
  };
  // Not every 3.2 has a place for the name.
  return pruneUndeclared(buyProducts.response.fields, { ...reply, name: buy.name })
    .value as typeof reply;
}

export function completeOrder(key: TaskKey, buy: MediaBuy, seller: Seller): Promise<void> {
  const reply = commitmentOf(buy, seller);
  if (buy.orderedWith === buyProducts.name) return seller.tasks.complete(key, buyProducts, reply);
  return seller.tasks.complete(key, acceptProposal, reply);
}

/** What the buyer can do now, each with the most direct tool that does it. */
export function routedActions(buy: MediaBuy, { services }: Seller): CanonicalMediaBuyAction[] {
  if (hasEnded(buy)) return [];
  const tasks = [
    'control_media_buy',
    'sync_creatives',
    ...(buy.accepted ? ['refine_proposals'] : []),
  ];
  const always = ['update_name', 'update_reporting_webhook'].map((action) => ({
    action,
    mode: 'self_serve',
  }));
  const listed = actionsView(buy, services.rules).available_actions;
  const bidding = listed
    .filter((each) => each.action === 'update_pacing')
    .map((each) => ({ ...each, action: 'update_bidding' }));
  return [...listed, ...bidding, ...always].flatMap((action) => {
    const needsQuote = isQuoted(buy) && REQUOTED_ACTIONS.includes(action.action);
    const routes: unknown[] = (needsQuote ? ['refine_proposals'] : tasks).map((task) => ({
      task,
      ...action,
    }));
    return routes.find(isCanonicalMediaBuyAction) ?? [];
  });
}

/** Some 3.2 releases let these tools name the buy. In the others the field has not been checked. */
export function nameIn(request: object): string | undefined {
  const name = 'name' in request ? request.name : undefined;
  return typeof name === 'string' && name.trim() && name.length <= 255 ? name : undefined;
}
