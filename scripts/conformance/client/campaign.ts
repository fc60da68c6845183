import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { createClient } from '../../../generated/client.js';
import { isSubmitted } from '../../../runtime/client/index.js';
import { startLossyProxy } from './lossy-proxy.js';

export interface Seller {
  url: string;
  token: string;
  /** Gives the go-ahead for a guaranteed buy, at a seller that waits for one. */
  approve?: (taskId: string) => Promise<unknown>;
}

type Client = ReturnType<typeof createClient>;

const brand = { domain: 'brand.example' };
const account = { brand, operator: 'agency.example' };
const minLostBuys = 3;

async function buysAt(client: Client) {
  const request = { account, status_filter: ['active', 'paused'] as ['active', 'paused'] };
  const buys = [];
  for await (const page of client.getMediaBuys.pages({
    ...request,
    pagination: { max_results: 4 },
  })) {
    buys.push(...page.media_buys);
  }
  return buys;
}

/** A campaign from products to delivery, with no key, retry or poll of its own. Says what was lost. */
export async function runCampaign(
  seller: Seller,
  path: string,
  protocolVersion?: string,
): Promise<string> {
  const { token } = seller;
  const proxy = await startLossyProxy(seller.url);
  const direct = createClient({ url: seller.url, token });
  const client = createClient({ url: proxy.url + path, token, protocolVersion, timeoutMs: 3000 });
  const lostBuys = () => proxy.lost.filter((body) => body.includes('"create_media_buy"')).length;
  try {
    const earlier = (await buysAt(direct)).map((buy) => buy.media_buy_id);
    const { products = [] } = await client.getProducts.andWait({ buying_mode: 'wholesale' });
    const banners = products.filter((each) => !each.product_id.includes('video'));
    const open = banners.find((each) => each.delivery_type === 'non_guaranteed')!;
    const reserved = banners.find((each) => each.delivery_type === 'guaranteed')!;

    const creative_id = randomUUID();
    const image = {
      asset_type: 'image',
      url: 'https://cdn.example/a.png',
      width: 300,
      height: 250,
    } as const;
    const format_id = open.format_ids?.[0];
    const format = format_id ? { format_id } : { format_kind: 'image' as const };
    const creatives = [{ creative_id, name: 'Banner', ...format, assets: { image } }];
    const synced = await client.syncCreatives.andWait({ account, creatives });
    assert.deepEqual(
      synced.creatives.map(({ action }) => action),
      ['created'],
    );

    const end_time = new Date(Date.now() + 864e6).toISOString();
    const order = ({ product_id }: typeof open, budget = 5000) => {
      const item = {
        product_id,
        pricing_option_id: 'fixed',
        budget,
        creative_assignments: [{ creative_id }],
      };
      return { account, brand, start_time: 'asap', end_time, packages: [item] };
    };
    await assert.rejects(client.createMediaBuy(order(open, 1)), {
      code: 'BUDGET_TOO_LOW',
      recovery: 'correctable',
    });
    const made: string[] = [];
    while (lostBuys() < minLostBuys) {
      made.push((await client.createMediaBuy.andWait(order(open))).media_buy_id);
    }

    const task = await client.createMediaBuy(order(reserved));
    assert.ok(isSubmitted(task));
    const [approved] = await Promise.all([
      client.createMediaBuy.resultOf(task.task_id, { account, maxPollMs: 500 }),
      seller.approve?.(task.task_id),
    ]);
    const { media_buy_id } = approved;
    made.push(media_buy_id);
    const update = await client.updateMediaBuy.andWait({ account, media_buy_id, paused: true });
    assert.deepEqual([update.status, update.media_buy_status], ['completed', 'paused']);
    const report = await client.getMediaBuyDelivery({ account, media_buy_ids: [media_buy_id] });
    assert.equal(report.media_buy_deliveries[0]?.media_buy_id, media_buy_id);

    const buys = await buysAt(client);
    assert.deepEqual(buys.map((buy) => buy.media_buy_id).sort(), [...earlier, ...made].sort());
    const paused = buys.find((buy) => buy.media_buy_id === media_buy_id);
    assert.deepEqual([paused?.status, paused?.revision], ['paused', (approved.revision ?? 1) + 1]);
    return `${proxy.lost.length} of ${proxy.replies()} replies lost, ${lostBuys()} of them to a buy; ${made.length} buys, each made once`;
  } finally {
    await Promise.all([client.close(), direct.close()]);
    proxy.close();
  }
}
