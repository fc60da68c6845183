// A week of a small seller's trade. Northwind is an ordinary buyer. Globex writes markup, and more,
// in every field that takes text.
import { sql } from '../../../runtime/store/sql.js';
import { openStore } from '../../../runtime/store/open.js';
import {
  banner,
  bearer,
  type Bought,
  format_id,
  keyed,
  order,
  succeed,
  toolCall,
} from '../../load/buyer.js';
import { eventually, type Stage } from './stage.js';

export const MARKUP = `"'></title></pre><b data-hostile>x</b><script>alert(1)</script>`;
export const hostile = (field: string) => `=${field} ${MARKUP} <!channel> ${'W'.repeat(60)}`;

const DAY_MS = 86_400_000;
const inDays = (days: number) =>
  new Date((Math.floor(Date.now() / DAY_MS) + days) * DAY_MS).toISOString();
const accountOf = (domain: string, operator = 'agency.example') => ({
  brand: { domain },
  operator,
});
const fixed = (product_id: string, budget: number, more = {}) => ({
  product_id,
  pricing_option_id: 'fixed',
  budget,
  ...more,
});

/** It writes into its own page what it could do with the console's rights. */
const PRYING_SCRIPT = `<p id="found"></p><script>
  const tries = [() => parent.document.title, () => document.cookie, () => localStorage.length,
    () => fetch('/buyers').then((reply) => reply.text())];
  Promise.allSettled(tries.map(async (each) => each())).then((all) =>
    found.textContent = 'Succeeded in ' + all.filter((each) => each.status === 'fulfilled').length);
</script>`;

const vast = (inside: string) => `<VAST version="4.2"><Ad>${inside}</Ad></VAST>`;
export const CLIP = 'https://cdn.example/clip.webm';
/** What cdn.example answers, by path. A tracker is on another host, so firing one fails a check. */
export const TAGS: Record<string, string> = {
  '/inline.xml': vast(`<InLine><Impression>https://tracker.example/seen</Impression><MediaFiles>
    <MediaFile type="application/javascript">https://tracker.example/vpaid.js</MediaFile>
    <MediaFile type="video/webm"> <![CDATA[${CLIP}]]> </MediaFile></MediaFiles></InLine>`),
  '/wrapper.xml': vast(
    '<Wrapper><VASTAdTagURI>https://cdn.example/inline.xml</VASTAdTagURI></Wrapper>',
  ),
  '/tag.html': '<p>What the tag serves</p>',
};

const TAGGED = {
  'Wrapped VAST': { vast: { delivery_type: 'url', url: 'https://cdn.example/wrapper.xml' } },
  'Inline VAST': { vast: { delivery_type: 'inline', content: TAGS['/inline.xml'] } },
  'Hosted video': { video: { url: CLIP, width: 640, height: 360 } },
  'Display tag': { tag_url: { url: 'https://cdn.example/tag.html' } },
};

export type Seeded = Awaited<ReturnType<typeof seed>>;

export async function seed(stage: Stage) {
  const { seller, outside } = stage;
  const push_notification_config = {
    url: `${outside.url}/hook`,
    operation_id: hostile('op'),
    authentication: bearer,
  };
  const as = (buyer: string, domain: string) => {
    const account = accountOf(domain);
    const call = <Reply>(tool: string, input: object) =>
      succeed<Reply>(seller.url, buyer, tool, { ...input, account });
    const buy = (fields: object) =>
      call<Bought & { task_id: string }>(
        'create_media_buy',
        order({
          brand: account.brand,
          push_notification_config: { ...push_notification_config, operation_id: 'op' },
          ...fields,
        }),
      );
    return {
      call,
      buy,
      sync: (...creatives: object[]) => call('sync_creatives', keyed({ creatives })),
    };
  };
  const northwind = as('northwind', 'trailhead.example');
  const globex = as('globex', 'globex.example');

  const tagged = Object.entries(TAGGED).flatMap(([name, assets]) =>
    Object.entries(assets).map(([key, asset]) => ({
      creative_id: `held ${name}`,
      name,
      format_id: { ...format_id, id: 'rich' },
      assets: { [key]: { asset_type: key.replace('tag_', ''), ...asset } },
    })),
  );
  const tents = { ...banner('held-tents'), name: 'Tents, medium rectangle' };
  await northwind.sync(banner('boots'), tents, ...tagged);
  await globex.sync(banner('plain'), {
    creative_id: hostile('id').replace('=', 'held'),
    name: hostile('creative'),
    format_id: { ...format_id, id: 'rich' },
    assets: {
      html: { asset_type: 'html', content: PRYING_SCRIPT + MARKUP.replace('alert', 'void') },
      text: { asset_type: 'text', content: hostile('text') },
      url: {
        asset_type: 'url',
        url: "https://tracker.example/?a='&b",
        description: hostile('about'),
      },
    },
  });

  const targeting_overlay = {
    geo_countries: ['US', 'CA'],
    frequency_cap: {
      max_impressions: 3,
      per: 'individuals',
      window: { interval: 7, unit: 'days' },
    },
  };
  const running = await northwind.buy({
    name: 'Winter boots',
    po_number: 'PO-2041',
    end_time: inDays(9),
    packages: [
      fixed('run_of_site_display', 12_000, {
        targeting_overlay,
        creative_assignments: [{ creative_id: 'boots' }],
      }),
    ],
  });
  const hostileFields = {
    name: hostile('name'),
    po_number: hostile('po'),
    agency_estimate_number: hostile('e').slice(0, 90),
  };
  const hostileTargeting = {
    keyword_targets: [{ keyword: hostile('keyword'), match_type: 'exact' }],
    axe_include_segment: hostile('segment'),
  };
  const overspent = await globex.buy({
    ...hostileFields,
    packages: [
      fixed('run_of_site_display', 1000, {
        targeting_overlay: hostileTargeting,
        creative_assignments: [{ creative_id: 'plain' }],
      }),
    ],
  });
  const canceled = await globex.buy({ name: 'Called off' });
  await globex.call(
    'update_media_buy',
    keyed({
      media_buy_id: canceled.media_buy_id,
      canceled: true,
      cancellation_reason: hostile('why'),
    }),
  );

  const week = { start_time: inDays(1), end_time: inDays(8) };
  const reserved = [
    fixed('homepage_display', 9000, { targeting_overlay }),
    fixed('sports_video', 16_000),
  ];
  const spring = await northwind.buy({
    ...week,
    name: 'Spring launch',
    po_number: 'PO-2077',
    packages: reserved,
  });
  const unwanted = await globex.buy({
    ...week,
    ...hostileFields,
    packages: [fixed('homepage_display', 5000, { targeting_overlay: hostileTargeting })],
  });

  const accounts = ['newcomer.example', 'doubtful.example'].map((domain) => ({
    ...accountOf(domain, 'other-agency.example'),
    billing: 'operator',
    payment_terms: 'net_90',
    billing_entity: { legal_name: hostile('entity') },
  }));
  await succeed(
    seller.url,
    'globex',
    'sync_accounts',
    keyed({
      account: undefined,
      accounts,
      push_notification_config: { ...push_notification_config, operation_id: 'op' },
    }),
  );
  for (const subject of [hostile('subject'), 'stranger']) {
    const token = await outside.tokenFor(subject, hostile('label'), `${seller.url}/mcp`);
    await fetch(`${seller.url}/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      },
      body: toolCall('get_products', { buying_mode: 'brief', brief: 'display' }),
    });
  }

  const spends = [310, 420, 505, 480, 610, 655, 590, 380, 350, 640, 700, 685];
  await backdate(stage, running.media_buy_id, spends);
  await backdate(stage, overspent.media_buy_id, [700, 700]);
  return { northwind, globex, week, running, overspent, canceled, spring, unwanted };
}

/** Makes it as though the buy had started some days ago, and spent so much on each. */
async function backdate({ env, outside }: Stage, id: string, spends: number[]): Promise<void> {
  outside.spends.set(id, spends);
  const store = await openStore(env['DATABASE_URL'], {});
  const refresh = sql`kind = 'delivery_refresh' and key like ${`${id}%`}`;
  const scheduled = sql`select 1 from adcp_outbox where ${refresh}`;
  await eventually('the ad server has it', async () => (await store.rows(scheduled)).length > 0);
  const [row] = await store.rows<{ body: string }>(
    sql`select body from media_buys where id = ${id}`,
  );
  const buy = JSON.parse(row!.body) as { flight: { start: string }; callerId: string };
  buy.flight.start = inDays(-spends.length);
  await store.change(sql`update media_buys set body = ${JSON.stringify(buy)} where id = ${id}`);
  const created = JSON.stringify({
    revision: 1,
    timestamp: buy.flight.start,
    action: 'created',
    actor: buy.callerId,
  });
  await store.change(
    sql`update media_buy_history set body = ${created} where media_buy_id = ${id} and revision = 1`,
  );
  await store.change(sql`update adcp_outbox set due_at = 0 where ${refresh}`);
  const stored = sql`select 1 from package_delivery where media_buy_id = ${id} and spend > 0`;
  await eventually('its delivery is read', async () => (await store.rows(stored)).length > 0);
  await store.close();
}
