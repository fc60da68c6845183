// Who gets into the console, and who does not.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get, type IncomingMessage, type Server } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { keyOf } from '../../load/seller.js';
import { installPeers } from '../../peers.js';
import { freePort } from '../postgres.js';
import type { Browser } from './browser.js';
import type { Seeded } from './seed.js';
import type { Stage } from './stage.js';
import type { Check } from './tour.js';

const PAGES = [
  '',
  'buys',
  'buyers/globex',
  'creative/preview',
  'invoices/csv',
  'status',
  'activity',
];

export async function checkDoors(check: Check, stage: Stage, browser: Browser, { spring }: Seeded) {
  const { url, outside, seller } = stage;
  const body = new URLSearchParams({ command: 'approve', word: spring.task_id });
  const stillWaits = async () =>
    assert.ok((await seller.operator('list')).includes(spring.task_id));

  await check("it is shut to strangers, to a buyer's key and to other host names", async () => {
    const key = keyOf('northwind');
    const cookie = `console${new URL(url).port}-session=${key}`;
    const headers = { authorization: `Bearer ${key}`, cookie, origin: url };
    for (const path of [...PAGES, `sign-in?link=${key}`])
      assert.equal((await fetch(`${url}/${path}`, { headers })).status, 401, path);
    assert.equal((await fetch(`${url}/actions`, { method: 'POST', headers, body })).status, 401);
    const [reply] = await once(get(url, { headers: { host: 'elsewhere.example' } }), 'response');
    assert.equal((reply as IncomingMessage).resume().statusCode, 421);
  });

  await check(
    'a link works once, another site cannot submit a form, and signing out ends it',
    async () => {
      const link = await stage.linkFor('Sales');
      await fetch(link);
      const tab = await browser.signedIn(link);
      await tab.shows('Waiting for you');
      assert.equal((await tab.page.goto(link)).status(), 401);
      await tab.inspect('sign-in');

      // Another port of the same host is the hard case: the browser sends the cookie.
      const inputs = Array.from(body, ([name, value]) => `<input name="${name}" value="${value}">`);
      outside.page = `<form method="post" action="${url}/actions">${inputs.join('')}<button>Win</button></form>`;
      await tab.page.goto(`${outside.url}/page`);
      await tab.press('button', 'Win');
      assert.match(await tab.page.locator('body').innerText(), /not from the console/);
      await stillWaits();

      const headers = { cookie: await tab.cookie() };
      await tab.page.goto(url);
      await tab.press('button', 'Sign out');
      assert.equal((await fetch(url, { headers })).status, 401);
    },
  );
}

export async function checkProvider(stage: Stage, browser: Browser, { spring }: Seeded) {
  const [port, issuerPort] = [await freePort(), await freePort()];
  const issuer = `http://127.0.0.1:${issuerPort}`;
  const provider = await startProvider(issuer, `http://127.0.0.1:${port}/sign-in/callback`);
  const site = await stage.startConsole({
    CONSOLE_PORT: String(port),
    CONSOLE_OIDC_ISSUER: issuer,
    CONSOLE_OIDC_CLIENT_ID: 'console',
    CONSOLE_OIDC_CLIENT_SECRET: 'secret',
    CONSOLE_STAFF: '@publisher.example',
  });
  try {
    for (const [login, expected] of [
      ['Ops@publisher.example', 'Spring launch'],
      ['ops@not-publisher.example', 'not on the list'],
      ['unverified@publisher.example', 'no verified email'],
    ] as const) {
      const tab = await browser.open();
      await tab.page.goto(`${site}/orders/${spring.task_id}`);
      await tab.press('link', 'Sign in with your work account');
      await tab.page.locator('[name=login]').fill(login);
      await tab.page.locator('[name=password]').fill('any');
      await tab.press('button', 'Sign-in');
      await tab.press('button', 'Continue');
      await tab.shows(expected);
      assert.equal((await tab.page.goto(site)).status(), login.startsWith('Ops') ? 200 : 401);
    }
  } finally {
    provider.close().closeAllConnections();
  }
}

/** A real provider, at which any name signs in with any password. */
async function startProvider(issuer: string, returnTo: string): Promise<Server> {
  const path = createRequire(join(installPeers('oidc-provider@9.16.1'), 'x')).resolve(
    'oidc-provider',
  );
  const { default: Provider } = (await import(pathToFileURL(path).href)) as {
    default: new (
      issuer: string,
      settings: object,
    ) => { listen(port: number, host: string): Server };
  };
  const server = new Provider(issuer, {
    clients: [{ client_id: 'console', client_secret: 'secret', redirect_uris: [returnTo] }],
    claims: { email: ['email', 'email_verified'] },
    findAccount: (_context: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, email: sub, email_verified: !sub.startsWith('unverified') }),
    }),
  }).listen(Number(new URL(issuer).port), '127.0.0.1');
  await once(server, 'listening');
  return server;
}
