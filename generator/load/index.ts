import { readAdcp } from './tools/adcp.js';
import { Builder } from './build/builder.js';
import { applyDiscriminators } from './build/discriminators.js';
import { resolveDynamicRefs } from './build/dynamic-refs.js';
import { byText, finishDocuments } from './build/finish.js';
import { reachableDocuments } from '../model/graph.js';
import { checkComposition } from './build/limits.js';
import { markOpenObjects } from './build/open-objects.js';
import { defaultModelOptions } from '../model/options.js';
import { applyOverlay } from './build/overlay.js';
import { checkInput, chooseTools, modelTool } from './tools/model-tool.js';
import type { Model, ModelOptions } from '../model/types.js';
import { InputError, type Problem } from '../problems.js';
import { during } from '../progress.js';
import { didYouMean } from '../suggest.js';
import { findTools } from './tools/catalog.js';
import { Diagnostics } from './files/diagnostics.js';
import { isWorthParsing } from './resolve/classify.js';
import { Resolver } from './resolve/resolver.js';
import { listSources, openSource, type Source, type SourceFile } from './files/source-files.js';
import { Tree } from './resolve/tree.js';
import { withoutFragment } from './resolve/uri.js';
import { untangleInheritance } from './build/inheritance.js';
import { dropFlawedDefinitions } from './build/unused.js';
import { snakeCase } from '../model/names.js';
import { applyDirections } from './operations/directions.js';
import { dropFlawedOperations, readApi } from './operations/index.js';
import { byListedName, operationTool } from './operations/tools.js';
import { hasPaths } from './resolve/openapi.js';
import { emptySource } from './empty-source.js';
import { unmatchedPlaces } from './config-places.js';
import { kitCalls } from '../kits.js';

/** Any handler may send a webhook, and no tool refers to their schemas. */
const ADCP_WEBHOOK = /-webhook(-payload|-result)?\.json$/;

export interface Loaded {
  model: Model;
  warnings: Problem[];
  /** Every tool of the tree, wanted or not. */
  toolNames: string[];
  /** The files outside the source that references led to. */
  extraInputs: string[];
}

/** Picks the only documents to build, by path or as `file.json#/$defs/X`. */
export type Select = (tree: {
  paths: string[];
  /** Those of the paths that have OpenAPI operations. */
  apis: string[];
  tools: { name: string; request: string; response: string }[];
}) => string[];

/** Throws `InputError`, listing every problem, if the tree has an error. */
export function loadModel(
  source: string,
  options?: Partial<ModelOptions>,
  select?: Select,
): Loaded {
  return during('Reading the schemas', () => load(openSource(source), options, select));
}

/** Like `loadModel`, for a tree given as JSON values by path. */
export function loadModelFromFiles(
  files: Record<string, unknown>,
  options?: Partial<ModelOptions>,
): Loaded {
  const sources = Object.entries(files).map(([path, value]) => {
    return { path, origin: path, read: () => JSON.stringify(value, null, 2) };
  });
  return load({ name: '.', texts: sources.sort(byText(({ path }) => path)) }, options);
}

function load(source: Source, given?: Partial<ModelOptions>, select?: Select): Loaded {
  const options = { ...defaultModelOptions, ...given };
  const diagnostics = new Diagnostics();
  const tree = new Tree(source, options.remotes, diagnostics);
  const listed = findTools(tree, diagnostics);
  if (tree.schemas.length + listed.length === 0) {
    diagnostics.throwIfErrors();
    throw emptySource(source, tree.files);
  }
  const toolNames = listed.map(({ name }) => name);
  const adcp = readAdcp(tree, listed);
  const scope = {
    isAdcp: adcp !== undefined,
    wanted: select ? undefined : options.tools,
    called: kitCalls(options),
  };
  const resolver = new Resolver(tree, options, diagnostics);
  const builder = new Builder(resolver, options, diagnostics, scope.isAdcp);

  const selected = select?.({
    paths: tree.schemas.map(({ path }) => path),
    apis: tree.schemas.filter(hasPaths).map(({ path }) => path),
    tools: listed.map(({ name, request, response }) => {
      return { name, request: request.path, response: response.path };
    }),
  });
  const entries = chooseTools(listed, scope).filter(({ request, response }) => {
    return !selected || (selected.includes(request.path) && selected.includes(response.path));
  });
  const roots = selected?.flatMap((path) => selectedFile(path, tree) ?? []) ?? [];
  if (!selected && !options.tools) roots.push(...tree.schemas);
  else if (!selected && adcp)
    roots.push(...tree.schemas.filter(({ path }) => ADCP_WEBHOOK.test(path)));
  // The config's `tools` adds to an API's output, and takes nothing from it.
  const isAllListed = listed.length > 0 && options.tools?.every((name) => toolNames.includes(name));
  if (!selected && options.tools && !isAllListed) roots.push(...tree.schemas.filter(hasPaths));
  const wanted = roots.map((file) => builder.build(file));
  const api = readApi(roots, { tree, builder, resolver, diagnostics });
  const tools = entries.map((entry) => modelTool(entry, builder, scope));
  if (options.overlay !== undefined) addOverlays(options.overlay, tree, builder, diagnostics);

  applyDiscriminators(builder);
  untangleInheritance(builder, diagnostics);
  resolveDynamicRefs(builder);
  const isSafeToWalk = checkComposition(builder.locations, diagnostics);
  dropFlawedDefinitions(builder, diagnostics);
  if (api) dropFlawedOperations(api, builder, diagnostics);
  if (isSafeToWalk || diagnostics.flaws.size === 0) {
    for (const entry of entries) checkInput(entry, builder, diagnostics);
  }
  diagnostics.throwIfErrors();
  const { warnings } = diagnostics;
  if (!select) warnings.push(...unmatchedPlaces(options, tree, resolver));
  markOpenObjects(builder.locations.keys(), options.objects, scope.isAdcp);
  if (api) {
    applyDirections(api, builder);
    wanted.push(api.document);
    for (const [name, operation] of byListedName(api, scope.wanted)) {
      if (listed.some((tool) => snakeCase(tool.name) === snakeCase(name))) continue;
      toolNames.push(name);
      if (scope.wanted?.includes(name)) tools.push(operationTool(name, operation, tree, builder));
    }
  }

  const documents = finishDocuments([...builder.documents.values()], builder.shared, options);
  const used = reachableDocuments([...wanted, ...tools.flatMap((t) => [t.request, t.response])]);
  const model = {
    documents: documents.filter((document) => used.has(document) && document.named.length > 0),
    tools: tools.sort(byText(({ name }) => name)),
    adcp,
    api: api?.operations.length ? api : undefined,
  };
  if (wanted.length > 0 && model.documents.length === 0) {
    const message = 'Every schema here has a flaw, so there is nothing to generate.';
    throw InputError.of([...warnings, { severity: 'error', file: source.name, message }]);
  }
  return { model, warnings, toolNames, extraInputs: tree.extraInputs };
}

function selectedFile(reference: string, tree: Tree): SourceFile | undefined {
  const whole = tree.atPath(reference);
  const path = withoutFragment(reference);
  const target = whole ? undefined : tree.atPath(path);
  if (!target) return whole;
  const alias = { ...target, path: reference, within: '' };
  return tree.addAlias(alias, target, reference.slice(path.length));
}

function addOverlays(folder: string, tree: Tree, builder: Builder, diagnostics: Diagnostics): void {
  for (const source of listSources(folder).filter(isWorthParsing)) {
    const file = diagnostics.parse(source);
    if (!file) continue;
    const base = tree.atPath(file.path);
    if (base) {
      applyOverlay(builder.build(base), builder.build(tree.addOverlay(file)));
    } else {
      const message = `An overlay adds to the tree's file of the same path, and the tree has no ${file.path}.`;
      diagnostics.error(file, '', message + didYouMean(file.path, tree.files.keys()));
    }
  }
}
