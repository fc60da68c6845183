import type { Config } from '../config.js';
import { implementedTools } from '../handlers/inspect.js';
import { loadModel, type Select } from '../load/index.js';
import { shownPath } from '../problems.js';
import { snakeCase } from '../model/names.js';
import type { Model } from '../model/types.js';
import type { OpenedSource } from '../sync/open-source.js';
import { compareModels } from './changes.js';
import { formatShort } from './format/text.js';
import { bySide, type Report, type Sides } from './types.js';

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
  const isWanted = (name: string) =>
    all ||
    (implemented.length > 0
      ? implemented.includes(snakeCase(name))
      : (config.tools?.includes(name) ?? true));
  const models = bySide((side) => load(sources[side].folder, config, isWanted));
  const found = compareModels(models);
  if (implemented.length > 0 && found.length > 0) {
    const { addUsages } = await import('./usages/index.js');
    addUsages(found, config);
  }
  const versions = bySide((side) => models[side].adcp?.version);
  const tools = new Set([...models.old.tools, ...models.new.tools].map(({ name }) => name));
  return {
    ...bySide((side) => (versions.old !== versions.new && versions[side]) || sources[side].label),
    limitedTo: !all && implemented.length > 0 && tools.size > 0 ? [...tools].sort() : undefined,
    changes: found.map(({ change }) => change),
  };
}

/** What changed from the tree in `oldFolder` to the project's own, in about a screen. */
export async function shortReport(oldFolder: string, config: Config): Promise<string> {
  const old = { folder: oldFolder, label: 'OLD' };
  const report = await diff(
    { old, new: { folder: config.schemas, label: shownPath(config.schemas) } },
    config,
  );
  return formatShort(report, `adcp-codegen diff ${report.old} ${shownPath(config.schemas)}`);
}

function load(folder: string, config: Config, isWanted: (tool: string) => boolean): Model {
  const select: Select = ({ paths, tools }) =>
    tools.length === 0
      ? paths
      : tools.filter(({ name }) => isWanted(name)).flatMap((it) => [it.request, it.response]);
  // An overlay is the user's own addition, and may name files that only one version has.
  const options = { ...config, descriptions: false, overlay: undefined, tools: undefined };
  const { model } = loadModel(folder, options, select);
  return { ...model, tools: model.tools.filter(({ name }) => isWanted(name)) };
}
