import { html } from 'hono/html';
import { refuse } from '../base/errors.js';
import type { Seller } from '../model/services.js';
import { holderOf, issuePass, MINUTES_VALID, usePass } from '../staff/passes.js';
import { type App, cookie, ownPage, show, type Visit } from './layout.js';
import { linkButton, pathTo, row, section } from './parts.js';
import type { Checks, Provider } from './provider.js';

export interface Settings {
  seller: Seller;
  env: NodeJS.ProcessEnv;
  site: URL;
  provider: Provider | undefined;
}

const SPENT = 'This link has been used, or is too old. Ask for a new one.';

/** Every route that is added after these is for the staff alone. */
export function requireSignIn(app: App, { seller, env, site, provider }: Settings): void {
  const { db } = seller;
  const startSession = async (c: Visit, staff: string, next?: string) => {
    cookie(c, 'session').set(await issuePass(db, 'session', staff), MINUTES_VALID.session);
    return c.redirect(ownPage(c, next), 303);
  };

  // Only the button uses the link up, since chat tools and mail scanners open links.
  app.get('/sign-in', async (c) => {
    const staff = await holderOf(db, 'link', c.req.query('link'));
    if (!staff) return askToSignIn(c, provider, SPENT);
    const form = html`<form method="post"><button class="main">Sign in as ${staff}</button></form>`;
    return show(c, {
      title: 'Welcome to the staff console',
      subtitle: 'This link works once.',
      content: form,
    });
  });
  app.post('/sign-in', async (c) => {
    const staff = await usePass(db, 'link', c.req.query('link'));
    return staff ? startSession(c, staff) : askToSignIn(c, provider, SPENT);
  });

  if (provider) {
    const returnTo = new URL('/sign-in/callback', site).href;
    app.get('/sign-in/provider', async (c) => {
      const { url, checks } = await provider.begin(returnTo);
      cookie(c, 'away').set(JSON.stringify([checks, c.req.query('next') ?? '/']), 15);
      return c.redirect(url, 303);
    });
    app.get('/sign-in/callback', async (c) => {
      const kept = cookie(c, 'away').take() || refuse('AUTH_REQUIRED', 'Please start again.');
      const [checks, next] = JSON.parse(kept) as [Checks, string];
      const staff = await provider.finish(new URL(new URL(c.req.url).search, returnTo), checks);
      return startSession(c, staff, next);
    });
  }

  app.use(async (c, next) => {
    const staff = await holderOf(db, 'session', cookie(c, 'session').value);
    if (!staff) return askToSignIn(c, provider);
    c.set('seller', { ...seller, staff, env });
    return next();
  });
  app.post('/sign-out', async (c) => {
    await usePass(db, 'session', cookie(c, 'session').take());
    return c.redirect('/', 303);
  });
}

function askToSignIn(c: Visit, provider: Provider | undefined, subtitle?: string) {
  const isPage = c.req.method === 'GET' && c.req.path !== '/sign-in';
  const start = pathTo('/sign-in/provider', { next: isPage ? ownPage(c, c.req.url) : '/' });
  const byLink = html`<p>Ask whoever runs this agent for a link. They make one with:</p>
    <pre>npm run operator -- sign-in "Your Name"</pre>`;
  c.status(401);
  return show(c, {
    title: 'Sign in to the staff console',
    subtitle,
    content: [
      provider && row(linkButton(start, 'Sign in with your work account')),
      section('With a one-time link', byLink),
    ],
  });
}
