// Every page and every action, as a member of staff meets them. Each action is checked from outside.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Bought, keyed, succeed, toolCall } from '../../load/buyer.js';
import type { Tab } from './browser.js';
import { CLIP, hostile, MARKUP, type Seeded } from './seed.js';
import { eventually, type Stage } from './stage.js';

export type Check = (name: string, work: () => Promise<unknown>) => Promise<unknown>;
type Task = { status: string; result: Bought; error: { message: string } };

export async function tour(check: Check, stage: Stage, tab: Tab, seeded: Seeded): Promise<void> {
  const { url, outside, seller } = stage;
  const { northwind, globex, running, overspent, canceled, spring, unwanted } = seeded;
  const { page } = tab;
  const open = async (name: string) => page.goto(url).then(() => tab.press('link', name));
  const taskOf = (buyer: string, task_id: string) =>
    succeed<Task>(seller.url, buyer, 'get_task_status', { task_id, include_result: true });
  const statusOf = async ({ media_buy_id }: Bought) => {
    type Listed = { media_buys: { status: string }[] };
    return (await northwind.call<Listed>('get_media_buys', { media_buy_ids: [media_buy_id] }))
      .media_buys[0]!.status;
  };

  await check('what waits is listed, and the staff are told, with a link', async () => {
    await eventually('the overspend is flagged', () =>
      outside.chat.some((text) => text.endsWith(`${url}/buys/${overspent.media_buy_id}`)),
    );
    await tab.inspect('waiting', url);
    await tab.shows('Spring launch', '$25,000.00', 'Overspent', 'newcomer.example');
    await tab.shows(...['name', 'po', 'creative', 'subject', 'label'].map(hostile));
    assert.ok(outside.chat.some((text) => text.endsWith(`${url}/orders/${spring.task_id}`)));
    assert.ok(!outside.chat.join().includes('<'));
  });

  await check('the calendar shows what is held', async () => {
    await tab.inspect('inventory', `${url}/inventory?month=${seeded.week.start_time.slice(0, 7)}`);
    await tab.shows('2 slots', '100% held', '200,000 impressions a day', '36% held');
    await tab.press('link', 'Earlier');
    assert.doesNotMatch(await tab.shows('Free'), /% held/);
  });

  await check('an order is approved by keyboard, and another declined', async () => {
    await open('Spring launch');
    await tab.inspect('order');
    await tab.shows(
      '$18.00 CPM',
      'Countries: United States, Canada',
      'at most 3 in 7 days',
      '0 slots',
      '900,000 impressions',
    );
    await page.getByRole('button', { name: 'Approve' }).focus();
    await page.keyboard.press('Enter');
    await tab.inspect('question');
    assert.equal((await taskOf('northwind', spring.task_id)).status, 'submitted');
    await page.keyboard.press('Shift+Tab');
    await tab.leaveBy(() => page.keyboard.press('Enter'));
    await tab.shows('Approved the order “Spring launch”.');
    assert.equal((await taskOf('northwind', spring.task_id)).status, 'completed');

    await tab.inspect('hostile-order', `${url}/orders/${unwanted.task_id}`);
    await tab.shows(hostile('keyword'), hostile('segment'));
    await tab.act('Decline', 'Sold out that week');
    assert.equal((await taskOf('globex', unwanted.task_id)).error.message, 'Sold out that week');
  });

  await check('a change shows what differs, and its history who approved it', async () => {
    const { media_buy_id, packages } = (await taskOf('northwind', spring.task_id)).result;
    const raise = { package_id: packages[0]!.package_id, budget: 11_000 };
    await northwind.call('update_media_buy', keyed({ media_buy_id, packages: [raise] }));
    await open('Spring launch');
    await tab.inspect('change');
    await tab.shows('Budget of Homepage display: $9,000.00 → $11,000.00');
    await tab.act('Approve');
    await page.goto(`${url}/buys/${media_buy_id}`);
    await tab.shows('$27,000.00', 'Ad ops');
  });

  await check('creatives are shown as they would look, and their scripts get nothing', async () => {
    await open('=creative');
    await page.frameLocator('iframe').getByText('Succeeded in 0').waitFor();
    await tab.inspect('hostile-creative');
    await tab.shows(MARKUP, hostile('text'), hostile('about'));
    const here = page.url();
    await page.goto(url + (await page.locator('iframe').getAttribute('src')));
    // Outside its frame the page is its own parent, and may read that title.
    await page.getByText('Succeeded in 1').waitFor();
    await page.goto(here);
    await tab.act('Decline', 'No scripts');
    assert.match(JSON.stringify(await globex.call('list_creatives', {})), /"rejected"/);

    await open('Tents');
    await eventually('the picture is asked for', () => tab.elsewhere.length > 0);
    await tab.inspect('creative');
    await tab.act('Approve');
  });

  await check('videos and tags are shown as an ad server would serve them', async () => {
    const preview = page.frameLocator('iframe');
    for (const name of ['Wrapped VAST', 'Inline VAST', 'Hosted video']) {
      await open(name);
      await preview.locator(`video[src="${CLIP}"]`).waitFor();
      if (name === 'Inline VAST') await tab.inspect('vast');
      await tab.act('Approve');
    }
    await open('Display tag');
    await preview.frameLocator('iframe').getByText('What the tag serves').waitFor();
    await tab.inspect('display-tag');
    await tab.act('Approve');
    assert.doesNotMatch(
      JSON.stringify(await northwind.call('list_creatives', {})),
      /"status":"pending_review"/,
    );
  });

  await check('accounts are activated, suspended and declined, with a reason', async () => {
    await open('newcomer.example');
    await tab.inspect('account');
    await tab.shows('could not be read', 'Net 90', hostile('entity'));
    const here = page.url();
    await tab.act('Activate');
    await page.goto(here);
    await tab.act('Set payment terms', 'net_30');
    await tab.shows('Net 30');
    for (const name of ['Ask for payment', 'Suspend', 'Close']) await tab.act(name, 'Unpaid bills');
    await open('doubtful.example');
    await tab.act('Decline', 'We do not know you');
    await eventually('the buyer hears why', () =>
      outside.hooks.join().includes('We do not know you'),
    );
    assert.match(await seller.operator('accounts'), /closed +newcomer.*/);
  });

  await check('people who signed in are linked and dismissed', async () => {
    await page.goto(url);
    await tab.act('Link to a buyer', 'globex');
    await tab.act('Dismiss');
    await tab.shows('Nothing is waiting');
    await tab.inspect('hostile-buyer', `${url}/buyers/globex`);
    await tab.shows(/=subject|stranger/);
    await tab.act('Unlink');
    assert.doesNotMatch(await seller.operator('buyers'), /subject|stranger/);
  });

  await check('buys are found, and shown with their delivery', async () => {
    await tab.inspect('buys', `${url}/buys`);
    for (const words of ['WINTER boots', 'po-2041', 'trailhead winter', running.media_buy_id]) {
      await page.getByRole('searchbox').fill(words);
      await tab.press('button', 'Find');
      assert.doesNotMatch(await tab.shows('Winter boots', '$6,325.00'), /Spring|globex/);
    }
    await tab.press('link', 'Winter boots');
    await tab.inspect('buy');
    await tab.shows('In step', '1,054,168 impressions');
    await tab.inspect('hostile-search', `${url}/buys?q=${encodeURIComponent(`${MARKUP}\0`)}`);
    await tab.inspect('hostile-buy', `${url}/buys/${overspent.media_buy_id}`);
    await tab.shows('$1,400.00', hostile('name'), hostile('keyword'));
    await tab.inspect('canceled-buy', `${url}/buys/${canceled.media_buy_id}`);
    await tab.shows(hostile('why'));
  });

  await check("a month's invoice lines are shown and downloaded", async () => {
    const month = new Date(Date.now() - 86_400_000).toISOString().slice(0, 7);
    await tab.inspect('invoices', `${url}/invoices?month=${month}`);
    await tab.shows('Winter boots', hostile('po'));
    const href = await page.getByRole('link', { name: 'Download' }).getAttribute('href');
    const file = await fetch(url + href, { headers: { cookie: await tab.cookie() } });
    assert.equal(
      Buffer.from(await file.arrayBuffer()).toString(),
      await seller.operator('invoices', month),
    );
  });

  await check('a buy is paused, resumed and canceled, but not from a stale page', async () => {
    const id = running.media_buy_id;
    await page.goto(`${url}/buys/${id}`);
    await tab.act('Pause', 'A complaint');
    assert.equal(await statusOf(running), 'paused');
    await tab.act('Resume');
    await northwind.call(
      'update_media_buy',
      keyed({
        media_buy_id: id,
        packages: [{ package_id: running.packages[0]!.package_id, budget: 11_000 }],
      }),
    );
    await tab.act('Cancel the buy', 'Policy');
    await tab.inspect('stale');
    await tab.shows('changed since you opened');
    assert.equal(await statusOf(running), 'active');
    await tab.press('link', 'Go back');
    await tab.act('Cancel the buy', 'Policy');
    assert.equal(await statusOf(running), 'canceled');
  });

  await check('what is behind, and a mistake in the catalogue, are shown', async () => {
    const id = overspent.media_buy_id;
    const path = join(stage.project, 'catalogue.json');
    const good = readFileSync(path, 'utf8');
    outside.failing.add(id);
    await page.goto(`${url}/buys/${id}`);
    await tab.act('Send to the ad server');
    await tab.shows('Behind');
    writeFileSync(path, good.replace('{', '{,'));
    await eventually('both show', async () =>
      /last good one[^]*503/.test(await page.goto(`${url}/status`).then(() => tab.shows())),
    ).finally(() => writeFileSync(path, good));
    await tab.inspect('status');
    await tab.shows('Delivered');
    outside.failing.clear();
    outside.puts.length = 0;
    await tab.act('Send all again');
    await eventually('the order lands', () => outside.puts.includes(id));
  });

  await check("a signal's activation is shown and ended", async () => {
    const destinations = [
      { type: 'platform', platform: hostile('platform'), account: hostile('seat') },
    ];
    await globex.call(
      'activate_signal',
      keyed({ signal_agent_segment_id: 'car_shoppers', pricing_option_id: 'cpm', destinations }),
    );
    await tab.inspect('activations', `${url}/activations`);
    await tab.shows('car_shoppers', hostile('seat'));
    await tab.act('Deactivate');
    assert.match(await seller.operator('activations'), /off|deactivating/);
  });

  await check('a buyer is added, given credit, suspended and revoked', async () => {
    await page.goto(`${url}/buyers`);
    await tab.act('Add a buyer', 'initech');
    await tab.inspect('key');
    const key = await page.locator('.key').innerText();
    const opens = async () => {
      const headers = {
        authorization: `Bearer ${key}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      };
      return (
        await fetch(`${seller.url}/mcp`, {
          method: 'POST',
          headers,
          body: toolCall('list_accounts', {}),
        })
      ).ok;
    };
    await eventually('the key works', opens);
    await tab.press('link', 'Continue');
    await tab.inspect('buyers');
    await tab.press('link', 'initech');
    await tab.act('Add a key');
    await tab.press('link', 'Continue');
    await tab.act('Vouch for an agency', 'agency.example');
    await page.getByRole('button', { name: 'Set a limit' }).first().click();
    await tab.inspect('fields');
    await page.keyboard.press('Escape');
    await tab.act('Set a limit', '20000', 'USD');
    await tab.shows('has a limit of 20000 USD');
    await tab.act('Record a payment', '1250.50', 'USD');
    await tab.shows(/Keys\s+2/, 'agency.example', '$21,250.50');
    await tab.inspect('buyer');
    await tab.act('Suspend');
    await tab.act('Activate');
    await tab.act('Revoke access');
    await tab.shows('Revoked');
    await eventually('the key is dead', async () => !(await opens()));

    await tab.inspect('activity', `${url}/activity`);
    const record = await tab.shows(
      'Ad ops',
      'Approved the order “Spring launch”.',
      /look again[^]*Not done/,
    );
    assert.ok(!record.includes(key));
    assert.match(await seller.operator('activity'), /Ad ops +done +buyer suspend initech/);
  });
}
