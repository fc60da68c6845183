import { isAnything } from '../model/graph.js';
import type { Model, SchemaNode } from '../model/types.js';
import { completedStatus } from '../sample/index.js';
import { during } from '../progress.js';
import { compareNames, compareSpecs } from './catalog.js';
import { Comparison } from '../compare/index.js';
import { placeOf } from '../compare/pair.js';
import { someOf } from '../compare/describe.js';
import { Evidence } from './evidence.js';
import { judge } from './judge.js';
import { compareOperations, placesInOperations } from './operations.js';
import { severityOf } from './severity.js';
import { bySide, sides, type Sides } from '../compare/sides.js';
import type { Change } from './types.js';
import { findChanges, type Message, type Sighting } from './walk.js';

export interface Found {
  change: Change;
  /** Empty for a change that is not in a schema. */
  sightings: Sighting[];
}

/** Every change from one model to the other, the worst first. */
export function compareModels(models: Sides<Model>, comparison = new Comparison()): Found[] {
  const evidence = new Evidence(comparison);
  const hasTools = models.old.tools.length + models.new.tools.length > 0;
  const lone = hasTools ? undefined : pairedSchemas(models);
  const names = bySide((side) =>
    lone ? [...lone[side].keys()] : models[side].tools.map(({ name }) => name),
  );
  const api = compareOperations(models);
  const catalog = [...compareNames(hasTools ? 'tool' : 'schema', names), ...api.changes];
  if (models.old.adcp && models.new.adcp) {
    catalog.push(...compareSpecs({ old: models.old.adcp, new: models.new.adcp }));
  }
  const found: Found[] = catalog.map((change) => ({ change, sightings: [] }));

  const messages = lone ? schemaMessages(lone) : toolMessages(models, names.new);
  during('Comparing', (show) => {
    for (const all of findChanges(comparison, [...api.messages, ...messages])) {
      const inOperations = all.filter(({ message }) => message.isOperation);
      const sightings = commonestFirst(inOperations.length > 0 ? inOperations : all);
      const change = changeOf(sightings, evidence, hasTools);
      if (change) found.push({ change, sightings });
      show(`${found.length} changes`);
    }
  });
  return found.sort((a, b) => severityOf(a.change) - severityOf(b.change));
}

/** The first sighting gives a change its path: the commonest, and of those the shortest. */
function commonestFirst(sightings: Sighting[]): Sighting[] {
  const owners = new Map<string, Set<Message>>();
  for (const { path, message } of sightings) {
    owners.set(path, (owners.get(path) ?? new Set<Message>()).add(message));
  }
  const count = ({ path }: Sighting) => owners.get(path)?.size ?? 0;
  return sightings.sort((a, b) => count(b) - count(a) || a.path.length - b.path.length);
}

function toolMessages(models: Sides<Model>, names: string[]): Message[] {
  return names.flatMap((name): Message[] => {
    const [before, after] = [models.old, models.new].map(({ tools }) =>
      tools.find((tool) => tool.name === name),
    );
    if (!before || !after) return [];
    const tools = { old: before, new: after };
    return (['request', 'response'] as const).map((direction) => ({
      of: name,
      direction,
      roots: bySide((side) => tools[side][direction].root),
      wishes: bySide((side) => (direction === 'response' ? completedStatus(tools[side]) : [])),
      setsStatus: direction === 'response' && after.adcp?.envelope.includes('status'),
    }));
  });
}

/** By path. A file that only holds schemas, as OpenAPI or a list of `$defs` does, gives those. */
function loneSchemas({ documents, api }: Model): Map<string, SchemaNode> {
  const entries = documents
    .filter((document) => document !== api?.document)
    .flatMap(({ path, root, named, isContainer }): [string, SchemaNode][] => {
      const held = named.filter((node) => node !== root);
      if (!isContainer && (held.length === 0 || !isAnything(root))) return [[path, root]];
      return held.map((node) => [`${path}#${node.pointer}`, node]);
    });
  return new Map(entries);
}

/** The schemas that no operation uses. Where each side has one main file, its name is no change. */
function pairedSchemas(models: Sides<Model>): Sides<Map<string, SchemaNode>> {
  const mains = bySide((side) => {
    const documents = models[side].documents.filter((each) => each !== models[side].api?.document);
    const referred = new Set(documents.flatMap(({ dependencies }) => [...dependencies]));
    return documents.filter((each) => !referred.has(each)).map(({ path }) => path);
  });
  const isOneEach = mains.old.length === 1 && mains.new.length === 1;
  const isRenamed = isOneEach && !models.old.documents.some(({ path }) => path === mains.new[0]);
  const asNew = (place: string) =>
    place.replace(/^[^#]*/, (path) => (isRenamed && path === mains.old[0] && mains.new[0]) || path);
  const used = new Set(sides.flatMap((side) => [...placesInOperations(models[side])].map(asNew)));
  return bySide((side) => {
    const entries = [...loneSchemas(models[side])].map(
      ([place, node]) => [asNew(place), node] as const,
    );
    return new Map(entries.filter(([place]) => !used.has(place) && !used.has(`${place}#`)));
  });
}

/** A lone schema is judged like a request: what matters is whether existing data still fits. */
function schemaMessages(schemas: Sides<Map<string, SchemaNode>>): Message[] {
  const wishes = bySide((): SchemaNode[] => []);
  return [...schemas.new].flatMap(([path, root]): Message[] => {
    const old = schemas.old.get(path);
    return old ? [{ of: path, direction: 'request', roots: { old, new: root }, wishes }] : [];
  });
}

function changeOf(all: Sighting[], evidence: Evidence, hasTools: boolean): Change | undefined {
  const [first] = all;
  const judgement = first && judge(first, all, evidence);
  if (!first || !judgement) return undefined;
  const { kind, message, renamedTo, origins } = first.finding;
  const places = new Map(all.map(({ message: { of }, path }) => [`${of} ${path}`, { of, path }]));
  const ofCalls = all.filter(({ message }) => hasTools || message.isOperation);
  return {
    kind,
    // An operation's other replies have their status after its name.
    tools: [...new Set(ofCalls.map(({ message }) => message.of.replace(/ .*/, '')))],
    direction: first.message.direction,
    path: first.path,
    ...judgement,
    ...(first.message.isOperation && { isOperation: true, breaking: judgement.breaks.buyers }),
    message,
    when: caseOf(all),
    renamedTo,
    schema: origins[0] && placeOf(origins[0]),
    places: [...places.values()],
    usages: [],
  };
}

/** The arms or branches that a change is limited to. */
function caseOf(sightings: Sighting[]): string | undefined {
  const labels = sightings.flatMap(({ when }) => when ?? []);
  return labels.length < sightings.length ? undefined : someOf([...new Set(labels)], 2, ', or ');
}
