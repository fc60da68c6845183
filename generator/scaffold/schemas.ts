import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defaultSchemas } from '../config.js';
import { packageRoot } from '../package-root.js';
import { InputError } from '../problems.js';
import { type Project, stampName } from '../sync/cache.js';
import { earlierInSource, vendor } from '../sync/earlier.js';
import { type Fetched, Fetcher } from '../sync/fetch-tree.js';
import { defaultLock, type Pin, pinsOf, readLock } from '../sync/lock.js';
import { report } from '../progress.js';
import { isEarlier } from '../sync/releases.js';
import { lockedSource, parseSource } from '../sync/source.js';
import { swapIn } from '../sync/swap.js';
import { readTree, treeIntegrity, writeTree } from '../sync/tree.js';

const vendoredSchemas = 'vendor/schemas';

/** Gives a new project its cache, and a lock that can fill it again on any machine. */
export async function addSchemas(project: Project, from: string | undefined): Promise<void> {
  const fetcher = new Fetcher(process.cwd());
  const newest = await (from === undefined ? defaultTree(fetcher) : givenTree(from, fetcher));
  const earlier = (await earlierReleases(newest.pin, fetcher)).map((each) => {
    return isLocal(each.pin) ? vendor(each, project) : each;
  });
  if (isLocal(newest.pin)) {
    writeTree(join(project.root, vendoredSchemas), newest.tree);
    newest.pin = { ...newest.pin, source: `file:${vendoredSchemas}`, path: '.' };
  }
  swapIn(project, { contents: [newest, ...earlier], isLocked: false });
}

function isLocal({ source }: Pin): boolean {
  return source.startsWith('file:');
}

/** Takes the default spec from a cache nearby if there is one, which saves a download. */
async function defaultTree(fetcher: Fetcher): Promise<Fetched> {
  const pin = defaultLock();
  for (const root of [process.cwd(), packageRoot]) {
    const cache = join(root, defaultSchemas);
    const tree = existsSync(cache) && readTree(cache);
    if (tree && treeIntegrity(tree) === pin.integrity) return { tree, pin };
  }
  return fetcher.fetchPinned(pin);
}

/** A local copy of a published tree is locked to where it was published. */
async function givenTree(from: string, fetcher: Fetcher): Promise<Fetched> {
  const { tree, pin } = await fetcher.fetch(parseSource(from, process.cwd()));
  const known = [readLock(join(from, stampName)) ?? [], defaultLock()].flat().flatMap(pinsOf);
  const origin = known.find((each) => each.integrity === pin.integrity && !isLocal(each));
  return { tree, pin: isLocal(pin) && origin ? origin : pin };
}

/** Those that the tree's own source has, and then those that the default source has. */
async function earlierReleases(newest: Pin, fetcher: Fetcher): Promise<Fetched[]> {
  const found: Fetched[] = [];
  const fallback = defaultLock();
  if (!isEarlier(`${parseInt(fallback.version ?? '')}.0`, newest.version)) return found;
  for (const pin of [newest, fallback]) {
    try {
      found.push(...(await earlierInSource(lockedSource(pin), newest, fetcher, found)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(`${error.message}\nAdd earlier releases later, with \`adcp-codegen sync --serve\`.`);
      break;
    }
  }
  return found;
}
