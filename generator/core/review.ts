import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config.js';
import type { CoreFacts, Note } from '../core-facts.js';
import type { Stub } from '../emit/index.js';
import { render } from '../emit/render.js';
import { isUntouched } from '../handlers/seal.js';
import { kitsOf } from '../kits.js';
import { kebabCase } from '../model/names.js';
import { type Problem, shownPath } from '../problems.js';
import { didYouMean } from '../suggest.js';
import { latestFirst } from '../sync/releases.js';
import { readIfPresent } from '../write/disk.js';
import { withoutComments } from './source.js';

/** Only as a reconstruction of its schemas. */
const latestTested = '3.2.11';
/** Within the handlers' folder. */
export const decisionsModule = 'bridges/core';
const maxTold = 25;
const heldMark = 'is off until you decide';

/** For each tool, the older ones whose work a buyer can also get done through it. */
const standsInFor: Record<string, string[]> = {
  buy_products: ['create_media_buy'],
  accept_proposal: ['create_media_buy', 'update_media_buy'],
  control_media_buy: ['update_media_buy'],
  list_products: ['get_products'],
  request_proposals: ['get_products'],
  refine_proposals: ['get_products'],
};

/** Where the core's files go within the output folder. */
export function folderOf(config: Config): string {
  return kitsOf(config)[0]!.name;
}

export function sentenceOf({ name, level, text, decision }: Note): string {
  const advice = level === 'tells' ? 'You may write' : 'Write';
  return decision ? `${text}. ${advice}: '${name}': ${decision}` : text;
}

/** Sets the facts against the user's files: what is still theirs to do, and which tools stay off. */
export function reviewCore(facts: CoreFacts, given: Stub[], config: Config) {
  const warnings: Problem[] = [];
  const warn = (file: string, message: string) =>
    warnings.push({ severity: 'warning', file, message });
  const fileOf = (tool: string) => join(config.handlers, `${kebabCase(tool)}.ts`);
  const isEdited = (tool: string) =>
    existsSync(fileOf(tool)) && !isUntouched(readIfPresent(fileOf(tool)) ?? '');

  const stubs = given.map((stub) => {
    const edited = config.seller ? (standsInFor[stub.tool] ?? []).filter(isEdited) : [];
    if (edited.length === 0 || isEdited(stub.tool)) return stub;
    const file = fileOf(stub.tool);
    const risk = `would get round your edits to the handler of ${edited.join(' and ')}`;
    // A tool that buyers already use is never taken from them.
    if (readIfPresent(file)?.includes(heldMark) === false) {
      warn(
        file,
        `Buyers who use ${stub.tool} ${risk}. Make them here too, or delete this file's first line.`,
      );
      return stub;
    }
    warn(file, `${stub.tool} ${heldMark}, since it ${risk}. This file says how to turn it on.`);
    const [core, tool] = stub.text.split('\n');
    const edits = edited.map((name) => `${kebabCase(name)}.ts`).join(' and ');
    return {
      ...stub,
      text: render('held-handler.ts.hbs', {
        ...stub,
        name: stub.tool,
        core,
        tool,
        edits,
        heldMark,
      }),
    };
  });
  for (const { tool, specialism } of facts.wanted.filter((it) => !isEdited(it.tool)))
    warn(
      fileOf(tool),
      `${specialism} now needs ${tool}, which the core lacks. Until you write it here, it is not served.`,
    );

  const listFile = join(config.out, folderOf(config), 'differences.ts');
  const listed = readIfPresent(listFile) ?? '';
  const told = facts.notes.filter(
    ({ level, text }) => level === 'tells' && !listed.includes(`${text}\n`),
  );
  if (told.length > 0) {
    const lines = told.slice(0, maxTold).map((note) => `\n  ${sentenceOf(note)}`);
    if (told.length > maxTold) lines.push(`\n  and ${told.length - maxTold} more, in that file`);
    warn(
      listFile,
      `Your spec differs from the core's. It refuses what is new to it in a request, unless you decide otherwise in ${shownPath(join(config.handlers, decisionsModule))}.ts or under \`fields\`.${lines.join('')}`,
    );
  }
  if (latestFirst(facts.version, latestTested) < 0 && !listed.includes(`AdCP ${facts.version} `)) {
    warn(
      config.schemas,
      `AdCP ${facts.version} is newer than any that the core was tested on (${latestTested}). A rule that only its prose states is not applied: read its release notes, and upgrade adcp-codegen.`,
    );
  }
  return { stubs, warnings: [...warnings, ...openDecisions(facts, config)] };
}

function openDecisions({ notes, decidable }: CoreFacts, config: Config): Problem[] {
  const file = join(config.handlers, `${decisionsModule}.ts`);
  const code = withoutComments(readIfPresent(file) ?? '');
  const decided = Array.from(code.matchAll(/(['"])([A-Z]\w*[.[].*?)\1\s*[:(]/g), (it) => it[2]!);
  const open = notes
    .filter(({ level }) => level === 'asks' || level === 'blocks')
    .filter(({ name }) => !decided.includes(name))
    .map((note): Problem => ({
      severity: 'warning',
      file,
      message: `${note.level === 'blocks' ? 'The server does not start until you decide. ' : ''}${sentenceOf(note)}`,
    }));
  const stale = decided
    .filter((name) => !decidable.includes(name))
    .map((name): Problem => ({
      severity: 'warning',
      file,
      message: `${name} is no difference between ${shownPath(config.schemas)} and the core, so this decision does nothing.${didYouMean(name, decidable)}`,
    }));
  return [...open, ...stale];
}
