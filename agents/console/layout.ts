import type { Context, Hono } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import type { Seller } from '../model/services.js';
import { countWaiting } from '../operator/waiting.js';
import type { Shift } from '../staff/command.js';
import { type Content, type Markup, notice, pill, row, tabs } from './parts.js';

export interface Scope {
  Variables: {
    site: URL;
    /** Set once the person has signed in. */
    seller: Seller & Shift;
  };
}
export type App = Hono<Scope>;
export type Visit = Context<Scope>;

export interface Page {
  title: string;
  subtitle?: Content;
  actions?: Content;
  content: Content;
}

export const PAGE_SIZE = 50;

const TABS = { seller: ['Buys', 'Inventory', 'Invoices'], signals: ['Activations'] };

/** Browsers share cookies among a host's ports, and two projects may run on one machine. */
export function cookie(c: Visit, purpose: 'session' | 'done' | 'away') {
  const { protocol, port } = c.var.site;
  const secure = protocol === 'https:';
  const name = `${secure ? '__Host-' : ''}console${port}-${purpose}`;
  const options = { path: '/', httpOnly: true, sameSite: 'Lax', secure } as const;
  return {
    value: getCookie(c, name),
    set: (value: string, minutes: number) =>
      setCookie(c, name, value, { ...options, maxAge: minutes * 60 }),
    take: () => getCookie(c, name) && deleteCookie(c, name, options),
  };
}

/** Only a page of the console, since the value comes from the browser. */
export function ownPage(c: Visit, path = '/'): string {
  const url = URL.parse(path, c.var.site.href);
  return url && /^\/(?![/\\])/.test(url.pathname) ? url.pathname + url.search : '/';
}

export async function show(c: Visit, page: Page): Promise<Response> {
  const { seller } = c.var;
  // What a form answers with stays under the tab of the form's page.
  const path = c.req.method === 'POST' ? ownPage(c, c.req.header('referer')) : c.req.path;
  const header = seller && (await headerOf(seller, path));
  const done = seller && cookie(c, 'done').take();
  return c.html(
    html`<!doctype html>
      <html lang="en">
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${page.title} · Staff console</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="/style.css" />
        ${header}
        <main id="main" class="${!seller && 'narrow'}">
          ${done && html`<div role="status">${notice(done, 'good')}</div>`}
          <div class="row spread">
            <div>
              <h1>${page.title}</h1>
              <p class="soft">${page.subtitle}</p>
            </div>
            ${page.actions && row(page.actions)}
          </div>
          ${page.content}
        </main>
      </html>`,
  );
}

async function headerOf(seller: Seller & Shift, path: string): Promise<Markup> {
  const waiting = await countWaiting(seller, PAGE_SIZE + 1);
  const count = waiting > 0 && pill(waiting > PAGE_SIZE ? `${PAGE_SIZE}+` : waiting, 'warn');
  const { kinds } = seller.services;
  const links: [string, Content][] = [
    ['/', ['Waiting ', count]],
    ...[...kinds.flatMap((kind) => TABS[kind]), 'Buyers', 'Status', 'Activity'].map(
      (name): [string, string] => [`/${name.toLowerCase()}`, name],
    ),
  ];
  const first = `/${path.split(/[/?]/)[1]}`.replace('/accounts', '/buyers');
  const current = links.some(([href]) => href === first) ? first : '/';
  return html`<header class="top">
    <div>
      <a class="unseen" href="#main">Skip to the page</a>
      <strong>Staff console</strong>
      ${tabs('Console', links, current)}
      <form class="row" method="post" action="/sign-out">
        <span class="soft">${seller.staff}</span> <button>Sign out</button>
      </form>
    </div>
  </header>`;
}
