import assert from 'node:assert/strict';
import { once } from 'node:events';
import { startNode } from './stage.js';

/** Uses a one-time link with no browser, and returns what reads a page of that console. */
export async function signIn(link: string): Promise<(path: string) => Promise<string>> {
  const { origin } = new URL(link);
  const { headers } = await fetch(link, {
    method: 'POST',
    headers: { origin },
    redirect: 'manual',
  });
  const cookie = headers.get('set-cookie')!.split(';')[0]!;
  return async (path) => {
    const reply = await fetch(origin + path, { headers: { cookie } });
    assert.equal(reply.status, 200, path);
    return reply.text();
  };
}

export function linksOn(page: string): string[] {
  const found = page.matchAll(/<(?:a [^>]*href|iframe\s[^>]*src)="(\/[^"]*)/g);
  return Array.from(found, ([, path]) => path!.replaceAll('&amp;', '&'));
}

/** Starts a built project's console, and reads all that its first page leads to. Returns it by path. */
export async function crawlConsole(project: string, env: NodeJS.ProcessEnv) {
  const link = /Sign in .*: (\S+)\n/;
  const args = ['dist/src/operator.js', 'console'];
  const { child, output } = await startNode(project, args, { ...env, CONSOLE_PORT: '0' }, link);
  try {
    const read = await signIn(link.exec(output)![1]!);
    const pages = new Map([['/', '']]);
    for (const path of pages.keys()) {
      const page = await read(path);
      assert.doesNotMatch(page, /undefined|NaN|\[object |Invalid Date/, path);
      pages.set(path, page);
      // The months have no end.
      if (path.includes('month=')) continue;
      for (const next of linksOn(page)) if (!pages.has(next)) pages.set(next, '');
    }
    return pages;
  } finally {
    if (child.kill('SIGTERM')) await once(child, 'exit');
  }
}
