import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Client, Json, Product, Webhook } from './types.js';

const catalogue = ['homepage_display', 'run_of_site_display', 'run_of_site_video', 'sports_video'];
const day = 86_400_000;

/** What the campaign needs of the world around the buyer. */
export interface Stage {
  /** Runs the seller's operator command, and gives what it printed. */
  operator(...args: string[]): Promise<string>;
  /** The next webhook about `create_media_buy`. */
  nextWebhook(): Promise<Webhook>;
}

interface StoredBuy {
  status: string;
  packages: { package_id: string; budget: number }[];
}

/** One brand's campaign. Any client may take any step, so that releases can be mixed. */
export class Campaign {
  readonly #stage: Stage;
  readonly #brand = { domain: `brand-${randomUUID().slice(0, 8)}.example` };
  readonly #account = { brand: this.#brand, operator: 'agency.example' };
  #products: Product[] = [];
  #buyId = '';

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  async discover(client: Client): Promise<void> {
    const request = { buying_mode: 'wholesale', brand: this.#brand };
    this.#products = (await client.call('getProducts', request))['products'] as Product[];
    assert.deepEqual(this.#products.map((each) => each.product_id).sort(), catalogue);
  }

  async upload(client: Client): Promise<void> {
    const product = this.#products.find((each) => each.product_id === 'run_of_site_display');
    const url = 'https://cdn.example/banner.png';
    const image = { asset_type: 'image', url, width: 300, height: 250 };
    const creative = { creative_id: 'banner', name: 'Banner', assets: { image } };
    const reply = await this.#write(client, 'syncCreatives', {
      creatives: [{ ...creative, ...client.formatOf(product!) }],
    });
    assert.equal((reply['creatives'] as Json[])[0]?.['action'], 'created', JSON.stringify(reply));
  }

  async buy(client: Client): Promise<void> {
    const reply = await this.#order(client, 'run_of_site_display');
    this.#buyId = reply['media_buy_id'] as string;
    await this.#expectStatus(client, this.#buyId, 'active');
  }

  async buyGuaranteed(client: Client): Promise<void> {
    const reply = await this.#order(client, 'homepage_display');
    assert.equal(reply['status'], 'submitted');
    const taskId = reply['task_id'] as string;
    assert.ok((await this.#stage.operator('list')).includes(taskId), 'The operator cannot see it.');
    await this.#stage.operator('approve', taskId);

    const result = (await this.#outcome(client, taskId)) as Json | undefined;
    await this.#expectStatus(client, result?.['media_buy_id'] as string, 'active');
  }

  async raiseBudget(client: Client): Promise<void> {
    const { package_id } = (await this.#read(client, this.#buyId)).packages[0]!;
    await this.#update(client, { packages: [{ package_id, budget: 6000 }] });
    assert.equal((await this.#read(client, this.#buyId)).packages[0]?.budget, 6000);
  }

  async pause(client: Client): Promise<void> {
    await this.#update(client, { paused: true });
    await this.#expectStatus(client, this.#buyId, 'paused');
  }

  async report(client: Client): Promise<void> {
    const request = { account: this.#account, media_buy_ids: [this.#buyId] };
    const reply = await client.call('getMediaBuyDelivery', request);
    const rows = reply['media_buy_deliveries'] as Json[];
    assert.deepEqual(
      rows.map((row) => [row['media_buy_id'], row['status']]),
      [[this.#buyId, 'paused']],
    );
  }

  async cancel(client: Client): Promise<void> {
    await this.#update(client, { canceled: true });
    await this.#expectStatus(client, this.#buyId, 'canceled');
  }

  async #outcome(client: Client, taskId: string): Promise<unknown> {
    if (!client.verify) {
      const request = { task_id: taskId, include_result: true };
      return (await client.call('getTaskStatus', request))['result'];
    }
    const webhook = await this.#stage.nextWebhook();
    const result = await client.verify(webhook);
    const altered = { ...webhook, body: `${webhook.body} ` };
    await assert.rejects(client.verify(altered), /signature/i, 'An altered webhook was accepted.');
    return result;
  }

  #order(client: Client, productId: string): Promise<Json> {
    const line = { product_id: productId, pricing_option_id: 'fixed', budget: 5000 };
    return this.#write(client, 'createMediaBuy', {
      brand: this.#brand,
      start_time: 'asap',
      end_time: new Date(Date.now() + 7 * day).toISOString(),
      packages: [{ ...line, creative_assignments: [{ creative_id: 'banner' }] }],
    });
  }

  #update(client: Client, change: Json): Promise<Json> {
    return this.#write(client, 'updateMediaBuy', { media_buy_id: this.#buyId, ...change });
  }

  #write(client: Client, method: string, request: Json): Promise<Json> {
    const common = { idempotency_key: randomUUID(), account: this.#account };
    return client.call(method, { ...common, ...request });
  }

  async #read(client: Client, id: string): Promise<StoredBuy> {
    assert.ok(id, 'The buyer was given no media_buy_id.');
    const reply = await client.call('getMediaBuys', {
      account: this.#account,
      media_buy_ids: [id],
    });
    const [buy] = reply['media_buys'] as StoredBuy[];
    assert.ok(buy, `The seller does not list ${id}.`);
    return buy;
  }

  async #expectStatus(client: Client, id: string, status: string): Promise<void> {
    assert.equal((await this.#read(client, id)).status, status);
  }
}

export type Step = keyof Campaign;
