import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { nearest } from '../../runtime/validation/nearest.js';
import type { Stub } from '../emit/index.js';
import { layout } from '../emit/layout.js';
import type { Problem } from '../problems.js';
import type { Change } from '../write/changes.js';
import { listFiles, partialSuffix, readIfPresent } from '../write/disk.js';
import { formatForUser } from './format.js';
import { findMoves, type HandlerSite } from './moves.js';
import { isUntouched, seal, wasMadeFrom } from './seal.js';
import { readSyntax } from './syntax.js';

export interface HandlerPlan {
  changes: Change[];
  warnings: Problem[];
}

/** What must happen in the handlers' folder. Nothing that a user wrote is ever replaced. */
export async function planHandlers(stubs: Stub[], site: HandlerSite): Promise<HandlerPlan> {
  const plan: HandlerPlan = { changes: [], warnings: [] };
  const unwritten: string[] = [];
  for (const stub of stubs) {
    const path = join(site.folder, `${stub.module}.ts`);
    const text = readIfPresent(path);
    if (text === undefined && lstatSync(path, { throwIfNoEntry: false })) {
      const message =
        'This is a link to a file that is missing. It is left alone: mend or remove it.';
      plan.warnings.push({ severity: 'warning', file: path, message });
      continue;
    }
    if (text !== undefined && !isUntouched(text)) {
      await planImports(plan, path, text, stub, site);
      continue;
    }
    unwritten.push(`${stub.module}.ts`);
    if (text !== undefined && wasMadeFrom(text, stub.text)) continue;
    const sealed = seal(await formatForUser(stub.text, path), stub.text);
    plan.changes.push({ path, kind: text === undefined ? 'missing' : 'stale', text: sealed });
  }
  const expected = new Set(stubs.map(({ module }) => `${module}.ts`));
  for (const name of existsSync(site.folder) ? readdirSync(site.folder).sort() : []) {
    if (!expected.has(name)) planUnmatchedFile(plan, site.folder, name, unwritten);
  }
  planFormerBridges(plan, site.folder, expected);
  return plan;
}

/** The bridge file of a release that is no longer served goes, unless it has been edited. */
function planFormerBridges(plan: HandlerPlan, folder: string, expected: Set<string>): void {
  const files = listFiles(folder, layout.bridges).filter((name) => /\/\d+\.\d+\.ts$/.test(name));
  for (const name of files.filter((each) => !expected.has(each))) {
    const path = join(folder, name);
    const message = 'This release is no longer served. The file is kept: move or delete it.';
    if (isUntouched(readIfPresent(path) ?? '')) plan.changes.push({ path, kind: 'left-over' });
    else plan.warnings.push({ severity: 'warning', file: path, message });
  }
}

async function planImports(
  plan: HandlerPlan,
  path: string,
  text: string,
  stub: Stub,
  site: HandlerSite,
): Promise<void> {
  const warning = { severity: 'warning', file: path } as const;
  const { specifiers, fault } = await readSyntax(text);
  if (fault) {
    const message = `This handler does not parse, so it is left alone: ${fault.message}`;
    plan.warnings.push({ ...warning, ...fault, message });
  }
  const moves = findMoves(specifiers, stub, siteOf(stub, site));
  if (moves.size === 0) return;
  if (isUtf8(readFileSync(path))) {
    const { patchImports } = await import('./patch.js');
    plan.changes.push({ path, kind: 'stale', text: patchImports(text, moves) });
  } else {
    const edits = Array.from(moves, ([from, { to }]) => `${from} to ${to}`).join(', ');
    const message = `This handler is not UTF-8, so it is left alone. Change its imports: ${edits}.`;
    plan.warnings.push({ ...warning, message });
  }
}

/** A bridge file lies one folder below the handlers. */
function siteOf({ module }: Stub, site: HandlerSite): HandlerSite {
  if (!module.startsWith(`${layout.bridges}/`)) return site;
  return {
    ...site,
    folder: join(site.folder, layout.bridges),
    outPath: posix.join('..', site.outPath),
  };
}

/** A file that is no current tool's handler: a user's helper, or the handler of a departed tool. */
function planUnmatchedFile(
  plan: HandlerPlan,
  folder: string,
  name: string,
  unwritten: string[],
): void {
  const path = join(folder, name);
  const text = name.endsWith('.ts') ? (readIfPresent(path) ?? '') : '';
  const wasHandler = text.includes(`/tools/${name.slice(0, -'.ts'.length)}.`);
  if (name.endsWith(partialSuffix) || (wasHandler && isUntouched(text))) {
    plan.changes.push({ path, kind: 'left-over' });
  } else if (wasHandler && /\.(implement|stub)\b/.test(text)) {
    const likely = nearest(name, unwritten);
    const rename = likely ? ` If the tool was renamed, move this file over ${likely}.` : '';
    const message = `This handler's tool is not in the schemas, or not in the config's "tools". The file is kept, but it is not served.${rename}`;
    plan.warnings.push({ severity: 'warning', file: path, message });
  }
}
