import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config.js';
import { layout } from '../emit/layout.js';
import { decidedGaps } from '../handlers/syntax.js';
import { runtimeTools } from '../model/adcp.js';
import { coreFolder } from '../kits.js';
import { earlierTrees, latestFirst, releaseName } from '../sync/releases.js';
import type { Found } from './changes.js';
import type { Coverage } from './types.js';
import type { BridgePlan } from '../compare/bridge/types.js';

/** Says of each change that may break buyers whether a bridge covers it, and sums that up. */
export async function addCoverage(
  found: Found[],
  plan: BridgePlan,
  version: string,
  config: Config,
): Promise<Coverage> {
  const release = releaseName(version) ?? '';
  const decided = await decidedIn(config, release);
  const gaps = plan.gaps
    .filter(({ tools }) => [...tools].some((tool) => !runtimeTools.includes(tool)))
    .map(({ direction, place, findings }) => {
      const name = `${direction === 'request' ? 'requests' : 'replies'}: ${place.name}`;
      return { name, direction, findings, isDecided: decided.has(name) };
    });
  for (const { change, sightings } of found) {
    if (change.breaks.buyers === false || sightings.length === 0) continue;
    const own = gaps.filter(({ direction, findings }) => {
      return direction === change.direction && sightings.some((it) => findings.has(it.finding));
    });
    change.gaps = own.map(({ name }) => name);
  }
  return {
    release,
    isServed: earlierTrees(config.schemas).has(release),
    gaps: gaps.map(({ name, isDecided }) => ({ name, isDecided })),
  };
}

async function decidedIn(config: Config, release: string): Promise<Set<string>> {
  // The core's file for a release takes in those for the later ones.
  const supplied = (config.seller ? readdirSync(join(coreFolder, 'bridges')) : []).filter(
    (path) => {
      const its = /^(\d+\.\d+)\.ts$/.exec(path)?.[1];
      return its !== undefined && latestFirst(its, release) <= 0;
    },
  );
  const own = join(config.handlers, `${layout.bridge(release)}.ts`);
  const files = [...supplied.map((path) => join(coreFolder, 'bridges', path)), own].filter(
    existsSync,
  );
  const lists = await Promise.all(files.map((file) => decidedGaps(readFileSync(file, 'utf8'))));
  return new Set(lists.flat());
}
