import { ToolError } from 'adcp-codegen/runtime';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { SettingError } from '../base/errors.js';
import { isLoopback } from '../staff/addresses.js';
import { performAction } from './actions.js';
import { type App, ownPage, show, type Visit } from './layout.js';
import { accountPage } from './pages/account.js';
import { activationsPage } from './pages/activations.js';
import { approvalPage } from './pages/approval.js';
import { buyPage } from './pages/buy.js';
import { buyerPage, buyersPage } from './pages/buyers.js';
import { buysPage } from './pages/buys.js';
import { creativePage } from './pages/creative.js';
import { inventoryPage } from './pages/inventory.js';
import { invoicesFile, invoicesPage } from './pages/invoices.js';
import { creativePreview } from './pages/preview.js';
import { activityPage, statusPage } from './pages/status.js';
import { waitingPage } from './pages/waiting.js';
import { linkButton, notice, row } from './parts.js';
import { requireSignIn, type Settings } from './sign-in.js';
import { stylesheet } from './style.js';

const HEADERS = {
  // No script runs, not even one of ours. A creative's preview has a policy of its own.
  'content-security-policy':
    "default-src 'none'; style-src 'self'; img-src data:; frame-src 'self'; " +
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'cache-control': 'no-store',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

export function createApp(settings: Settings): App {
  const { site } = settings;
  const app: App = new Hono();
  app.use(
    async (c, next) => {
      c.set('site', site);
      for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
      const called = new URL(c.req.url);
      if (called.hostname !== site.hostname && !isLoopback(called))
        return c.text('To use the console at this address, set CONSOLE_URL to it.', 421);
      // Hono's `csrf` passes some content types, and no form of ours needs that.
      const isOwn = [site.origin, called.origin].includes(c.req.header('origin') ?? '');
      if (c.req.method === 'POST' && !isOwn)
        return c.text('This form is not from the console.', 403);
      return next();
    },
    bodyLimit({ maxSize: 64 * 1024 }),
  );
  app.get('/style.css', (c) => c.body(stylesheet, 200, { 'content-type': 'text/css' }));

  requireSignIn(app, settings);
  app.post('/actions', performAction);
  app.get('/', waitingPage);
  const { kinds } = settings.seller.services;
  if (kinds.includes('seller')) {
    app.get('/orders/:id', approvalPage);
    app.get('/creative', creativePage);
    app.get('/creative/preview', creativePreview);
    app.get('/buys', buysPage);
    app.get('/buys/:id', buyPage);
    app.get('/inventory', inventoryPage);
    app.get('/invoices', invoicesPage);
    app.get('/invoices/csv', invoicesFile);
  }
  if (kinds.includes('signals')) app.get('/activations', activationsPage);
  app.get('/buyers', buyersPage);
  app.get('/buyers/:name', buyerPage);
  app.get('/accounts/:id', accountPage);
  app.get('/status', statusPage);
  app.get('/activity', activityPage);

  app.notFound((c) => showFailure(c, 404, 'Not found', 'There is no page at this address.'));
  app.onError((error, c) => {
    if (error instanceof HTTPException) return error.getResponse();
    if (error instanceof ToolError || error instanceof SettingError) {
      if (!c.var.seller) return showFailure(c, 403, 'You are not signed in', error.message);
      if (c.req.method === 'POST') return showFailure(c, 409, 'That was not done', error.message);
      return showFailure(c, 404, 'There is nothing to show', error.message);
    }
    console.error(error);
    return c.text("Something went wrong. The cause is in the console's log.", 500);
  });
  return app;
}

function showFailure(c: Visit, status: 403 | 404 | 409, title: string, text: string) {
  const back = status === 409 ? ownPage(c, c.req.header('referer')) : '/';
  c.status(status);
  return show(c, { title, content: [notice(text, 'bad'), row(linkButton(back, 'Go back'))] });
}
