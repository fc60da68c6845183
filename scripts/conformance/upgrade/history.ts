// What a buyer does with the released seller, and what every later one must give back.
import assert from 'node:assert/strict';
import { isRecord } from '../../../runtime/json.js';
import { account, keyed, type Message, order, withSeller } from './buyer.js';
import { type Delivery, type Inbox, startInbox } from './inbox.js';
import { assertProposalsKept, makeProposals, type Proposals } from './proposals.js';
import type { Release } from './release.js';

interface Exchange {
  tool: string;
  request: Message;
  reply: Message;
}

export interface History {
  inbox: Inbox;
  /** Calls with an idempotency key. */
  writes: Exchange[];
  reads: Exchange[];
  signingKeys: Message[];
  unsent: Delivery & { taskId: string };
  waitingTaskId: string;
  activeBuyId: string;
  /** From 0.2.0: an ad server that is down until the upgrade, and proposals. */
  adServer?: Inbox;
  proposals?: Proposals;
}

function banner(creative_id: string) {
  return {
    creative_id,
    name: `Banner “${creative_id}” 🌷`,
    tags: ['spring'],
    format_id: { agent_url: 'https://sales.publisher.example', id: 'display_300x250' },
    assets: {
      image: { asset_type: 'image', url: 'https://cdn.example/a.png', width: 300, height: 250 },
    },
  };
}

export function settingsOf(DATABASE_URL: string, adServer: Inbox | undefined) {
  return { DATABASE_URL, ...(adServer && { AD_SERVER_URL: adServer.url, AD_SERVER_KEY: 'key' }) };
}

export async function makeHistory(
  project: string,
  database: string,
  release: Release,
): Promise<History> {
  const inbox = await startInbox();
  const adServer = release === '0.1.0' ? undefined : await startInbox();
  return withSeller(project, settingsOf(database, adServer), async (seller) => {
    const { call, operator, signingKeys } = seller;
    const [writes, reads]: [Exchange[], Exchange[]] = [[], []];
    const record = async (list: Exchange[], tool: string, request: Message) => {
      const reply = await call(tool, request);
      list.push({ tool, request, reply });
      return reply;
    };
    const write = (tool: string, request: Message) => record(writes, tool, keyed(request));
    const buy = async () =>
      String((await write('create_media_buy', order('run_of_site_display')))['media_buy_id']);
    const submit = async (operation_id: string) => {
      const push_notification_config = { url: inbox.url, operation_id };
      const request = order('homepage_display', { push_notification_config });
      return String((await write('create_media_buy', request))['task_id']);
    };

    await write('sync_accounts', { accounts: [{ ...account, billing: 'operator' }] });
    await write('sync_creatives', { account, creatives: [banner('assigned'), banner('spare')] });
    const [active, paused, canceled] = [await buy(), await buy(), await buy()];
    await write('update_media_buy', { account, media_buy_id: paused, paused: true });
    await write('update_media_buy', { account, media_buy_id: canceled, canceled: true });
    const [approved, rejected, waiting] = [await submit('a'), await submit('b'), await submit('c')];
    await operator('reject', rejected, 'Sold out');
    await operator('approve', approved);
    const unsent = { ...(await inbox.about(approved)), taskId: approved };

    const proposals = adServer && (await makeProposals(seller));

    const status_filter = ['active', 'paused', 'canceled', 'pending_start', 'pending_creatives'];
    const buys = await record(reads, 'get_media_buys', {
      account,
      status_filter,
      include_history: 10,
    });
    assert.equal((buys['media_buys'] as unknown[]).length, proposals ? 5 : 4);
    await record(reads, 'list_accounts', {});
    await record(reads, 'list_creatives', { account, include_assignments: true });
    await record(reads, 'list_tasks', {});
    for (const task_id of [approved, rejected, waiting]) {
      await record(reads, 'get_task_status', { task_id, include_result: true });
    }
    const ids = { waitingTaskId: waiting, activeBuyId: active };
    return {
      inbox,
      writes,
      reads,
      signingKeys: await signingKeys(),
      unsent,
      adServer,
      proposals,
      ...ids,
    };
  });
}

export function assertHistoryKept(project: string, database: string, history: History) {
  const { inbox, unsent, waitingTaskId, activeBuyId, adServer, proposals } = history;
  for (const each of [inbox, adServer]) Object.assign(each ?? {}, { isUp: true, deliveries: [] });
  return withSeller(project, settingsOf(database, adServer), async (seller) => {
    const { call, operator, signingKeys } = seller;
    for (const { tool, request, reply } of history.writes) {
      assertHolds(await call(tool, request), { ...reply, replayed: true }, `${tool} again`);
    }
    for (const { tool, request, reply } of history.reads) {
      assertHolds(await call(tool, request), reply, tool);
    }
    // A seller that also serves AdCP 3.0 publishes one more key, for those buyers.
    const published = await signingKeys();
    for (const old of history.signingKeys) {
      assertHolds(
        published.find(({ kid }) => kid === old['kid']),
        old,
        'jwks.json',
      );
    }
    const sent = await inbox.about(unsent.taskId);
    const keyId = ({ signatureInput }: Delivery) => /keyid="(.+?)"/.exec(signatureInput)![1];
    assert.deepEqual([sent.body, keyId(sent)], [unsent.body, keyId(unsent)]);
    await adServer?.about(activeBuyId);

    // What was stored can also be worked on.
    await operator('approve', waitingTaskId);
    assert.match((await inbox.about(waitingTaskId)).body, /"completed"/);
    await call('update_media_buy', keyed({ account, media_buy_id: activeBuyId, paused: true }));
    const after = await call('get_media_buys', { account, media_buy_ids: [activeBuyId] });
    assertHolds(after, { media_buys: [{ status: 'paused' }] }, 'get_media_buys');
    if (proposals) await assertProposalsKept(seller, proposals);
  });
}

/** Lists that a seller works out from its rules each time. They are not stored. */
const derived = new Set(['valid_actions', 'available_actions']);

/** Every field of `old` is in `now`, unchanged. A later release may add fields. */
function assertHolds(now: unknown, old: unknown, place: string): void {
  if (Array.isArray(old) && Array.isArray(now) && old.length === now.length) {
    old.forEach((item, index) => assertHolds(now[index], item, `${place}/${index}`));
  } else if (isRecord(old) && isRecord(now)) {
    for (const name of Object.keys(old).filter((each) => !derived.has(each))) {
      assertHolds(now[name], old[name], `${place}/${name}`);
    }
  } else {
    assert.equal(now, old, `${place} was ${JSON.stringify(old)}, and is ${JSON.stringify(now)}.`);
  }
}
