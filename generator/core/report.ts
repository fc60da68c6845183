import { join, relative, resolve } from 'node:path';
import type { Config } from '../config.js';
import { compareNames } from '../diff/catalog.js';
import { formatShort } from '../diff/format/text.js';
import { diff } from '../diff/index.js';
import { worst } from '../diff/judge.js';
import { severityOf } from '../diff/severity.js';
import { bySide, type Sides } from '../compare/sides.js';
import type { Change, Report } from '../diff/types.js';
import { kitTools } from '../kits.js';
import { loadModel } from '../load/index.js';
import { runtimeTools } from '../model/adcp.js';
import { kebabCase } from '../model/names.js';
import { InputError, shownPath } from '../problems.js';
import type { OpenedSource } from '../sync/open-source.js';
import { readIfPresent } from '../write/disk.js';
import { differencesIn, loadWithKits } from './index.js';

/** What changed between two trees, with what the core and the project's field lists do about it. */
export async function diffForProject(
  sources: Sides<OpenedSource>,
  config: Config,
  all = false,
): Promise<Report> {
  const report = await diff(sources, config, all);
  const { changes, limitedTo } = report;
  if (kitTools(config).length > 0) {
    // `sync` goes on serving the release that a project leaves.
    const isShielded =
      report.bridge?.isServed !== false || resolve(sources.old.folder) === config.schemas;
    settleByCore(changes, isShielded, { ...config, schemas: sources.new.folder });
  }
  for (const change of changes) noteFieldLists(change, config);
  if (limitedTo) {
    const names = bySide((side) => toolNamesIn(sources[side].folder));
    const others = compareNames('tool', names).filter(({ name = '' }) => !limitedTo.includes(name));
    changes.push(...others.filter(({ kind }) => kind === 'tool-added'));
    report.limitedTo = limitedTo.filter(
      (name) =>
        names.old.includes(name) || names.new.includes(name) || !kitTools(config).includes(name),
    );
  }
  changes.sort((a, b) => severityOf(a) - severityOf(b));
  return report;
}

/** What changed from the tree in `oldFolder` to the project's own, in about a screen. */
export async function shortReport(oldFolder: string, config: Config): Promise<string> {
  const old = { folder: oldFolder, label: shownPath(oldFolder) };
  const current = { folder: config.schemas, label: shownPath(config.schemas) };
  try {
    const report = await diffForProject({ old, new: current }, config);
    return formatShort(report, `adcp-codegen diff ${report.old} ${current.label}`);
  } catch (error) {
    // The sync may have replaced a broken tree. That must not fail the run that follows it.
    if (!(error instanceof InputError)) throw error;
    return `What changed cannot be shown:\n${error.message}`;
  }
}

function toolNamesIn(folder: string): string[] {
  return loadModel(folder, {}, () => []).toolNames;
}

/** A change breaks no handler if the core answers for it, and no code of the user's touches it. */
function settleByCore(changes: Change[], isShielded: boolean, config: Config): void {
  const { model } = loadWithKits({ ...config, overlay: undefined, descriptions: false });
  if (!model.adcp) return;
  const answered = [...kitTools(config), ...runtimeTools, 'comply_test_controller'];
  const open = differencesIn(model, config).differences.filter(
    ({ level, says }) =>
      level === 'asks' || level === 'blocks' || [...says].join().includes('catalogue'),
  );
  for (const change of changes) {
    const { tools, places, breaks, direction, kind } = change;
    if (tools.length === 0 || kind === 'tool-removed') continue;
    if (!tools.every((tool) => answered.includes(tool))) continue;
    const isWider = (direction === 'request' ? breaks.buyers : breaks.handlers) === false;
    if (isWider) change.usages = change.usages.filter(({ access }) => access !== 'write');
    if (change.usages.length > 0) continue;
    // The core sends nothing that is new to it, and a bridge takes out what is new to a buyer.
    if (isWider && direction === 'response' && (isShielded || kind === 'other-fields-changed'))
      breaks.buyers = false;
    const paths = places.map(({ of, path }) => `${of}.${path.replaceAll(/\[\d*\]/g, '')}`);
    const difference = open.find((it) =>
      [...it[direction]].some((site) => paths.includes(`${site}.${it.key}`)),
    );
    if (difference?.level === 'tells') breaks.handlers = 'unknown';
    else breaks.handlers = difference !== undefined;
    if (difference)
      change.message += `; the core ${difference.level === 'tells' ? 'may need' : 'needs'} a decision on ${difference.name}`;
    change.breaking = worst(breaks.buyers, breaks.handlers);
  }
}

/** A handler's `FieldList` refuses a new field at run time, so the compiler will not point it out. */
function noteFieldLists(change: Change, { handlers, root }: Config): void {
  if (change.direction !== 'request' || !change.kind.endsWith('field-added')) return;
  const usages = change.tools.flatMap((tool) => {
    const path = join(handlers, `${kebabCase(tool)}.ts`);
    const lines = readIfPresent(path)?.split('\n') ?? [];
    const line =
      1 + lines.findIndex((it) => /\b(refuseUnsupported|unsupportedFields)\s*[(<]/.test(it));
    const file = relative(root, path).replaceAll('\\', '/');
    return line > 0 ? { file, line, column: 1, access: 'omit' as const } : [];
  });
  if (usages.length === 0) return;
  change.usages.push(...usages);
  change.breaks.handlers ||= 'unknown';
  change.message += '; a field list refuses it, unless it is inside an honoured field';
}
