import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { configFile, type Config } from './config.js';
import { withTsEndings } from './emit/import-endings.js';
import type { EmitOptions, Output } from './emit/index.js';
import { withSupport } from './emit/support.js';
import { planHandlers } from './handlers/plan.js';
import { kitsOf } from './kits.js';
import { treeDigest } from './load/files/source-files.js';
import { kebabCase } from './model/names.js';
import type { Model } from './model/types.js';
import { sparingOptimiser } from './optimiser.js';
import { InputError, type Problem } from './problems.js';
import { during, type ShowDetail } from './progress.js';
import { didYouMean } from './suggest.js';
import { earlierTrees } from './sync/releases.js';
import { applyChanges, type Change } from './write/changes.js';
import { OutputFolder } from './write/output-folder.js';
import { type Generation, RunCache } from './write/run-cache.js';

export interface Report {
  /** What was done, or with `check`, what would be. */
  changes: Change[];
  warnings: Problem[];
  schemaCount: number;
  handlerCount: number;
}

/** Brings the output and the handlers up to date. Nothing is written unless all of it can be. */
export async function generate(config: Config, { check = false } = {}): Promise<Report> {
  const folder = new OutputFolder(config.out);
  const runs = new RunCache(config, folder);
  // Which files the remotes give is known only once references are followed.
  const hasRemotes = Object.keys(config.remotes).length > 0;
  const tree = hasRemotes
    ? undefined
    : treeDigest(
        [config.schemas, config.overlay ?? [], ...earlierTrees(config.schemas).values()].flat(),
      );
  const recalled = runs.recall(tree);
  const generation =
    recalled ??
    (await during('Generating', (show) =>
      sparingOptimiser(() => generateAnew(config, runs, show)),
    ));
  const { files, schemaCount, core } = generation;
  const review =
    core && (await import('./core/review.js')).reviewCore(core, generation.stubs, config);
  const stubs = review?.stubs ?? generation.stubs;

  const absent = checkAbsentTools(generation, config);
  const outPath = folderPath(config.handlers, config.out);
  const outputChanges = folder.compare(files);
  const handlers = await during('Preparing the handlers', () =>
    planHandlers(stubs, { folder: config.handlers, outPath, files }),
  );
  const changes = [...outputChanges, ...handlers.changes];
  const warnings = [...generation.warnings, ...absent, ...handlers.warnings];
  warnings.push(...(review?.warnings ?? []));
  if (!check) {
    warnings.push(...during('Writing', () => applyChanges(changes, config.root, config.out)));
    // The tree's digest does not cover a file that only a reference led to.
    const isCovered = !('readsOtherFiles' in generation && generation.readsOtherFiles);
    if (!recalled) runs.record(isCovered ? tree : undefined, generation);
  }
  return {
    changes,
    warnings,
    schemaCount,
    handlerCount: stubs.filter(({ module }) => !module.includes('/')).length,
  };
}

async function generateAnew(
  config: Config,
  runs: RunCache,
  show: ShowDetail,
): Promise<Generation & { readsOtherFiles: boolean }> {
  const { bindCore, loadWithKits } = await import('./core/index.js');
  const loaded = loadWithKits(config);
  const { model, warnings, toolNames, extraInputs } = loaded;
  checkSpelling(toolNames, config);
  const options = {
    handlersPath: folderPath(config.out, config.handlers),
    outPath: folderPath(config.handlers, config.out),
    rootPath: folderPath(config.out, config.root),
    parts: config.emit,
    reuse(name, inputs, make) {
      show(name.replace(/#.*/, ''));
      return runs.reuse(name, inputs, make);
    },
  } satisfies EmitOptions;
  const core = kitsOf(config).length > 0 ? bindCore(loaded, config, options) : undefined;
  const emitted = await emitReleases(model, config, options, core);
  const output = config.importExtension === '.ts' ? withTsEndings(emitted) : emitted;
  const clash = output.stubs.find(({ module }) => {
    return output.files.has(slashed(relative(config.out, join(config.handlers, `${module}.ts`))));
  });
  if (clash) {
    const cause = `The handler of ${clash.tool} would share its path with a generated file.`;
    throw new InputError(`error: ${cause} Give the handlers a folder of their own.`);
  }
  const absentTools = (config.tools ?? [])
    .filter((name) => !toolNames.includes(name))
    .map((name) => ({ name, hint: didYouMean(name, toolNames) }));
  return {
    ...output,
    core: core?.facts,
    warnings,
    schemaCount: model.documents.length,
    absentTools,
    readsOtherFiles: extraInputs.length > 0,
  };
}

async function emitReleases(
  model: Model,
  config: Config,
  options: EmitOptions,
  supplied?: Output,
): Promise<Output> {
  const { emit, emitWithoutSupport } = await import('./emit/index.js');
  const hasServer = (options.parts ?? 'all') === 'all';
  const earlier = hasServer ? [...earlierTrees(config.schemas).keys()] : [];
  if (earlier.length === 0) return emit(model, { ...options, supplied });
  const { emitBridges } = await import('./bridges/index.js');
  const [newest, bridges] = await Promise.all([
    emitWithoutSupport(model, { ...options, earlier, supplied }),
    emitBridges(model, config, options),
  ]);
  const files = withSupport(new Map([...newest.files, ...bridges.files]));
  return { files, stubs: [...newest.stubs, ...bridges.stubs] };
}

/** `get-book` for `get_book` finds that tool's handler, so it would pass for a tool that left. */
function checkSpelling(toolNames: string[], { tools = [], root }: Config): void {
  const problems = tools.flatMap((name): Problem[] => {
    const meant = toolNames.find((tool) => kebabCase(tool) === kebabCase(name)) ?? name;
    const message = `"tools" lists "${name}". The schemas spell it "${meant}".`;
    return meant === name ? [] : [{ severity: 'error', file: join(root, configFile), message }];
  });
  if (problems.length > 0) throw InputError.of(problems);
}

/** A listed tool that the tree lacks is a typo if it is near another's name and has no handler. */
function checkAbsentTools({ absentTools }: Generation, config: Config): Problem[] {
  const problems = absentTools.map(({ name, hint }): Problem => {
    const isTypo = hint !== '' && !existsSync(join(config.handlers, `${kebabCase(name)}.ts`));
    const message = `"tools" lists "${name}", which the schemas do not have.${hint}`;
    return { severity: isTypo ? 'error' : 'warning', file: join(config.root, configFile), message };
  });
  if (problems.some(({ severity }) => severity === 'error')) throw InputError.of(problems);
  return problems;
}

function slashed(path: string): string {
  return path.replaceAll(sep, '/');
}

/** How an import in one folder names another. */
function folderPath(from: string, to: string): string {
  const path = slashed(relative(from, to));
  return /^\.\.(\/|$)/.test(path) ? path : `./${path}`.replace(/\/$/, '');
}
