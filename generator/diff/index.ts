import type { Config } from '../config.js';
import { implementedTools } from '../handlers/inspect.js';
import { loadModel, type Loaded, type Select } from '../load/index.js';
import { snakeCase } from '../model/names.js';
import { sparingOptimiser } from '../optimiser.js';
import { formatProblem } from '../problems.js';
import { during } from '../progress.js';
import type { OpenedSource } from '../sync/open-source.js';
import { isEarlier } from '../sync/releases.js';
import { addCoverage } from './coverage.js';
import { planBridge } from '../compare/bridge/index.js';
import { compareModels } from './changes.js';
import { Comparison } from '../compare/index.js';
import { bySide, sides, type Sides } from '../compare/sides.js';
import type { Report } from './types.js';

/**
 * Compares two trees. Where the project has implemented tools, the report is limited to them
 * (unless `all`), and lists the places in its code that each change touches.
 */
export async function diff(
  sources: Sides<OpenedSource>,
  config: Config,
  all = false,
): Promise<Report> {
  const implemented = await implementedTools(config);
  const wanted = all ? undefined : implemented.length > 0 ? implemented : config.tools;
  const { loaded, models, found, plan } = await sparingOptimiser(() => {
    const loaded = bySide((side) => load(sources[side].folder, config, wanted));
    const models = bySide((side) => loaded[side].model);
    const comparison = new Comparison();
    const found = compareModels(models, comparison);
    const canBridge = isEarlier(models.old.adcp?.version, models.new.adcp?.version);
    return { loaded, models, found, plan: canBridge && planBridge(models, comparison) };
  });
  if (implemented.length > 0 && found.length > 0) {
    await during('Searching your code', async () => {
      const { addUsages } = await import('./usages/index.js');
      await sparingOptimiser(() => addUsages(found, config));
    });
  }
  const warnings = sides.flatMap((side) => loaded[side].warnings);
  const leftOut = warnings.filter(({ message }) => message.includes('left out'));
  const versions = bySide((side) => models[side].adcp?.version);
  // An API's operations are all compared, whichever of them are tools.
  const hasTools = sides.some((side) => loaded[side].toolNames.length > 0 && !models[side].api);
  return {
    ...bySide((side) => (versions.old !== versions.new && versions[side]) || sources[side].label),
    limitedTo: hasTools ? wanted : undefined,
    bridge: plan ? await addCoverage(found, plan, versions.old ?? '', config) : undefined,
    leftOut: leftOut.length > 0 ? leftOut.map(formatProblem) : undefined,
    changes: found.map(({ change }) => change),
  };
}

function load(folder: string, config: Config, wanted: string[] | undefined): Loaded {
  const names = wanted?.map(snakeCase);
  const isWanted = (tool: string) => names?.includes(snakeCase(tool)) ?? true;
  const select: Select = ({ paths, apis, tools }) => {
    if (tools.length === 0) return paths;
    const chosen = tools.filter(({ name }) => isWanted(name));
    return [...apis, ...chosen.flatMap((it) => [it.request, it.response])];
  };
  // An overlay is the user's own addition, and may name files that only one version has.
  const options = { ...config, descriptions: false, overlay: undefined, tools: undefined };
  const loaded = loadModel(folder, options, select);
  // A tool that shares both its schemas with wanted ones is loaded with them.
  const tools = loaded.model.tools.filter(({ name }) => isWanted(name));
  return { ...loaded, model: { ...loaded.model, tools } };
}
