import type { Config } from '../config.js';
import { loadModel } from '../load/index.js';
import { reachableDocuments } from '../model/graph.js';
import { defaultModelOptions } from '../model/options.js';
import type { AdcpModel, Model } from '../model/types.js';
import { InputError, shownPath } from '../problems.js';
import { earlierTrees, isEarlier, releaseName } from '../sync/releases.js';

export type ReleaseModel = Model & { adcp: AdcpModel };

/** The models of the releases that are served with `newest`, by name, the latest first. */
export function loadEarlier(config: Config, newest: Model): Map<string, ReleaseModel> {
  // The other options may name files that only the newest release has.
  const { formats, refSiblings, remotes } = config;
  const tools = newest.tools.map(({ name }) => name);
  const options = { ...defaultModelOptions, formats, refSiblings, remotes, tools };
  const models = new Map<string, ReleaseModel>();
  for (const [release, folder] of earlierTrees(config.schemas)) {
    const { model } = loadModel(folder, { ...options, descriptions: false });
    const { adcp } = model;
    if (
      !adcp ||
      releaseName(adcp.version) !== release ||
      !isEarlier(release, newest.adcp?.version)
    ) {
      const wanted = `AdCP ${release}, beside a later release of the same major version`;
      throw new InputError(`${shownPath(folder)}: error: This folder must hold ${wanted}.`);
    }
    const served = model.tools.filter(({ name }) => tools.includes(name));
    // A webhook crosses a bridge only as the reply that it holds, so its own schemas are not needed.
    const used = reachableDocuments(served.flatMap(({ request, response }) => [request, response]));
    const documents = model.documents.filter((document) => used.has(document));
    models.set(release, { ...model, documents, tools: served, adcp });
  }
  return models;
}
