import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { installPeers } from '../../peers.js';
import { confiningFlags } from '../chromium.js';
import type { Chromium, Context, Page, Playwright } from './playwright.js';
import { TAGS } from './seed.js';

const load = createRequire(join(installPeers('playwright-core@1.64.1', 'axe-core@4.14.1'), 'x'));
const axe = (load('axe-core') as { source: string }).source;

const WIDE = { width: 1200, height: 700 };
const NARROW = { width: 375, height: 700 };
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 250">
  <rect width="300" height="250" fill="#0b6e4f"/><circle cx="150" cy="125" r="70" fill="#f4d35e"/></svg>`;

/** A Chromium that reaches nothing but this machine. */
export class Browser {
  readonly screenshots: string | undefined;
  readonly #chromium: Chromium;

  private constructor(chromium: Chromium, screenshots?: string) {
    this.#chromium = chromium;
    this.screenshots = screenshots;
  }

  static async launch(screenshots?: string): Promise<Browser> {
    const executablePath =
      process.env['CHROMIUM'] ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
    const { chromium } = load('playwright-core') as Playwright;
    return new Browser(
      await chromium.launch({ executablePath, args: confiningFlags }),
      screenshots,
    );
  }

  /** With no cookies. */
  async open(): Promise<Tab> {
    const context = await this.#chromium.newContext();
    context.setDefaultTimeout(15_000);
    const tab = new Tab(context, await context.newPage(), this);
    await context.route(
      (url) => url.hostname !== '127.0.0.1',
      (route) => {
        const url = route.request().url();
        tab.elsewhere.push(url);
        const { host, pathname } = new URL(url);
        if (host !== 'cdn.example') return route.abort();
        const body = TAGS[pathname];
        return route.fulfill(
          body
            ? { contentType: 'text/html', body }
            : { contentType: 'image/svg+xml', body: PICTURE },
        );
      },
    );
    return tab;
  }

  async signedIn(link: string): Promise<Tab> {
    const tab = await this.open();
    await tab.inspect('welcome', link);
    await tab.press('button', 'Sign in as');
    return tab;
  }

  close(): Promise<void> {
    return this.#chromium.close();
  }
}

export class Tab {
  /** What the pages asked of other hosts. */
  readonly elsewhere: string[] = [];
  readonly context: Context;
  readonly page: Page;
  readonly #browser: Browser;

  constructor(context: Context, page: Page, browser: Browser) {
    this.context = context;
    this.page = page;
    this.#browser = browser;
  }

  async cookie(): Promise<string> {
    return (await this.context.cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  }

  async shows(...expected: (string | RegExp)[]): Promise<string> {
    const text = await this.page.locator('main').innerText();
    for (const each of expected) {
      const isShown = typeof each === 'string' ? text.includes(each) : each.test(text);
      assert.ok(isShown, `${this.page.url()} lacks ${String(each)}:\n${text}`);
    }
    return text;
  }

  /** Follows a link, or a button that leads to another page. */
  async press(role: 'link' | 'button', name: string): Promise<void> {
    await this.leaveBy(() => this.page.getByRole(role, { name }).first().click());
  }

  async leaveBy(step: () => Promise<void>): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), step()]);
  }

  /** Presses an action's button, answers its question and confirms. */
  async act(name: string, ...answers: string[]): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).first().click();
    const question = this.page.locator(':popover-open');
    for (const [index, answer] of answers.entries())
      await question.locator('label input').nth(index).fill(answer);
    await this.leaveBy(() => question.getByRole('button', { name, exact: true }).click());
  }

  /** What holds for every page: wide and light, and then narrow and dark. */
  async inspect(name: string, url?: string): Promise<void> {
    const { page } = this;
    if (url) assert.equal((await page.goto(url)).status(), 200, url);
    assert.equal(
      await page.locator('[data-hostile], script').count(),
      0,
      `${name} has markup of a buyer's`,
    );
    assert.deepEqual(
      this.elsewhere.filter((each) => !each.startsWith('https://cdn.example/')),
      [],
    );
    const { screenshots } = this.#browser;
    await page.evaluate(axe);
    for (const [size, colorScheme] of [
      [NARROW, 'dark'],
      [WIDE, 'light'],
    ] as const) {
      await page.setViewportSize(size);
      await page.emulateMedia({ colorScheme });
      const where = `${name}-${size.width}`;
      if (screenshots)
        await page.screenshot({ path: join(screenshots, `${where}.png`), fullPage: true });
      const faults = await page.evaluate<
        string[]
      >(`axe.run({ iframes: false, preload: false }).then(({ violations }) =>
        violations.map(({ id, nodes }) => id + ': ' + nodes[0].html + nodes[0].failureSummary))`);
      assert.deepEqual(faults, [], `${where}:\n${faults.join('\n')}`);
      const width = await page.evaluate<number>('document.documentElement.scrollWidth');
      assert.ok(width <= size.width, `${where} scrolls sideways`);
    }
  }
}
