import { type Fields, valueAt } from '../../../agents/spec/paths.js';
import { dereference } from '../../../generator/model/graph.js';
import type { SchemaNode } from '../../../generator/model/types.js';
import { pointerKeys } from '../../../runtime/json.js';
import type { Site } from './sites.js';

/** A tree's files as JSON, by path. */
export type Tree = Map<string, Fields>;
type Change = (holder: Fields) => Fields;

export interface Mutation {
  edit(tree: Tree): void;
  /** What a buyer on the changed spec does to each object of the site before it sends it. */
  toWire?: Change;
  /** Puts such an object of a reply back under the unchanged spec's names. */
  fromWire?: Change;
  /** Uses the change in a request, which the seller must then refuse, or warn of by this name. */
  probe?: { change: Change; names: string };
  /** The field is gone, so the unchanged seller is run without it too. */
  isRemoved?: true;
  /** The value that is gone. A reply may say another in its place, or nothing. */
  lostValue?: unknown;
  /** Says that other value in an object of a reply, as the user's decision does. */
  standIn?: Change;
  /** What its user would decide, by the field that `codegen` names. */
  decisions?: Record<string, string>;
}

/** Gives nothing if the site does not lend itself to it. `word` is a name that no spec has. */
type Mutate = (site: Site, word: string, pick: <Item>(items: Item[]) => Item) => Mutation | false;

const raw = (tree: Tree, { file, pointer }: SchemaNode) =>
  valueAt(tree.get(file), pointerKeys(pointer)) as Fields;
const fieldsOf = (tree: Tree, node: SchemaNode) => raw(tree, node)['properties'] as Fields;
const requiredOf = (schema: Fields) => (schema['required'] ?? []) as string[];
const declaring = ({ nodes, key }: Site) =>
  nodes.filter((it) => it.properties?.has(key) && it.types);
const observed = ({ uses, key }: Site) => uses.find((it) => key in it.holder)!.holder[key];
const isSent = ({ uses, key }: Site) =>
  uses.some((it) => it.direction === 'request' && key in it.holder);
const isRequired = ({ nodes, key }: Site) => nodes.some((node) => node.required?.includes(key));
const isTag = ({ nodes, key }: Site) => nodes.some((node) => node.properties?.get(key)?.const);
const given = (value: unknown) => `() => (${JSON.stringify(value)})`;
const set =
  (key: string, value: unknown): Change =>
  (holder) => ({ ...holder, [key]: value });
const drop =
  (key: string): Change =>
  ({ [key]: _gone, ...others }) =>
    others;
const move =
  (from: string, to: string): Change =>
  (holder) =>
    from in holder ? set(to, holder[from])(drop(from)(holder)) : holder;

function enumOf(site: Site): SchemaNode | undefined {
  const field = declaring(site)[0]?.properties?.get(site.key);
  const value = field && dereference(dereference(field).items ?? field);
  return value?.enum && value.enum.length > 1 ? value : undefined;
}

function addField(site: Site, word: string, isDemanded: boolean) {
  return (tree: Tree) => {
    for (const node of declaring(site)) {
      fieldsOf(tree, node)[word] = { type: 'string' };
      if (isDemanded) raw(tree, node)['required'] = [...requiredOf(raw(tree, node)), word];
    }
  };
}

function widen(site: Site, arm: Fields) {
  return (tree: Tree) => {
    for (const node of declaring(site))
      fieldsOf(tree, node)[site.key] = { anyOf: [fieldsOf(tree, node)[site.key], arm] };
  };
}

/** With no `to`, the field is removed. */
function rename({ nodes, key }: Site, to?: string) {
  const renamed = (names: string[]) => names.flatMap((name) => (name === key ? (to ?? []) : name));
  const change = to === undefined ? drop(key) : move(key, to);
  return (tree: Tree) => {
    // The deepest first, since a schema may lie within the field.
    for (const node of nodes.toSorted((a, b) => b.pointer.length - a.pointer.length)) {
      const schema = raw(tree, node);
      if (schema['properties']) schema['properties'] = change(schema['properties'] as Fields);
      if (schema['required']) schema['required'] = renamed(requiredOf(schema));
      if (schema['discriminator']) delete schema['discriminator'];
      if (!node.dependentRequired) continue;
      const needs = Array.from(node.dependentRequired, ([name, all]) => [name, renamed(all)]);
      schema['dependencies'] = change(Object.fromEntries(needs) as Fields);
    }
  };
}

const manifestOf = (tree: Tree) =>
  tree.get('manifest.json') as Record<string, Record<string, Fields>>;

function addTool(tree: Tree, name: string): void {
  const paths = ['request', 'response'].map((part) => `media-buy/${name}-${part}.json`);
  for (const path of paths)
    tree.set(path, { type: 'object', properties: { note: { type: 'string' } } });
  const [request_schema, response_schema] = paths;
  manifestOf(tree)['tools']![name] = {
    protocol: 'media-buy',
    mutating: false,
    request_schema,
    response_schema,
  };
}

/** No user need edit anything for these. */
export const additive: Record<string, Mutate> = {
  'add a field': (site, word) => ({
    edit: addField(site, word, false),
    probe: { change: set(word, 'x'), names: word },
  }),
  'add a value': (site, word) => {
    const node = enumOf(site);
    const value = Array.isArray(observed(site)) ? [word] : word;
    if (!node) return false;
    return {
      edit: (tree) => void (raw(tree, node)['enum'] as unknown[]).push(word),
      probe: { change: set(site.key, value), names: site.key },
    };
  },
  'add an arm': (site, word) =>
    !isTag(site) && {
      edit: widen(site, {
        type: 'object',
        properties: { [word]: { const: word } },
        required: [word],
      }),
      probe: { change: set(site.key, { [word]: word }), names: site.key },
    },
  'add a tool': (_site, word) => ({ edit: (tree) => addTool(tree, word) }),
  'make nullable': (site) =>
    !isTag(site) && {
      edit: widen(site, { type: 'null' }),
      probe: { change: set(site.key, null), names: site.key },
    },
  'make optional': (site) =>
    !isTag(site) &&
    declaring(site).some((node) => node.required?.includes(site.key)) && {
      edit(tree) {
        for (const schema of declaring(site).map((node) => raw(tree, node)))
          schema['required'] = requiredOf(schema).filter((name) => name !== site.key);
      },
      probe: { change: drop(site.key), names: site.key },
    },
  open: (site) => {
    const closed = declaring(site).filter((node) => node.additionalProperties?.never);
    const edit = (tree: Tree) =>
      closed.forEach((it) => (raw(tree, it)['additionalProperties'] = true));
    return closed.length > 0 && { edit };
  },
  'split a type': (site, word) => {
    const [node, second] = declaring(site);
    const target = node?.properties?.get(site.key)?.ref;
    if (!node || second || !isSent(site) || target?.pointer !== '' || !target.properties)
      return false;
    const path = target.file.replace('.json', `-${word}.json`);
    return {
      edit(tree) {
        const copy = structuredClone(tree.get(target.file)!);
        const moved = (id: unknown) => String(id).replace(target.file, path);
        tree.set(path, { ...copy, $id: moved(copy['$id']) });
        fieldsOf(tree, node)[site.key] = { $ref: moved(copy['$id']) };
      },
    };
  },
  'edit the manifest': (_site, word, pick) => {
    const demanded = pick([word, 'comply_test_controller', 'list_tasks', 'sync_catalogs']);
    return {
      edit(tree) {
        if (demanded === word) addTool(tree, word);
        const { specialisms, error_codes } = manifestOf(tree);
        (specialisms!['sales_non_guaranteed']!['entry_point_tools'] as string[]).push(demanded);
        error_codes![word.toUpperCase()] = { recovery: 'terminal' };
      },
    };
  },
};

/** These may need a decision. */
export const breaking: Record<string, Mutate> = {
  'require a new field': (site, word) => ({
    edit: addField(site, word, true),
    toWire: set(word, 'x'),
    fromWire: drop(word),
    decisions: { [word]: given('x') },
  }),
  'make required': (site) =>
    !isRequired(site) &&
    // The decision below gives one field, and not those that must come with it.
    !site.nodes.some((node) => node.dependentRequired?.has(site.key)) &&
    site.uses.every((it) => site.key in it.holder || it.direction === 'response') && {
      edit(tree) {
        for (const schema of declaring(site).map((node) => raw(tree, node)))
          schema['required'] = [...requiredOf(schema), site.key];
      },
      decisions: { [site.key]: `(it) => it['${site.key}'] ?? ${JSON.stringify(observed(site))}` },
    },
  rename: (site, word, pick) => {
    const to = pick([word, `${site.key}_${word}`]);
    return {
      edit: rename(site, to),
      toWire: move(site.key, to),
      fromWire: move(to, site.key),
      decisions: { [site.key]: `{ renamedTo: '${to}' }`, [to]: `(it) => it['${site.key}']` },
    };
  },
  'remove a field': (site) =>
    // The campaign itself could not go on without an id.
    !isTag(site) &&
    typeof observed(site) !== 'object' &&
    !/_id$|^(id|agent_url|revision|feed_version)$/.test(site.key) && {
      edit: rename(site),
      toWire: drop(site.key),
      isRemoved: true,
      decisions: { [site.key]: given(observed(site)) },
    },
  'remove a value': (site, _word, pick) => {
    const node = enumOf(site);
    if (!node) return false;
    const lostValue = pick([pick(node.enum!), [observed(site)].flat()[0]]);
    const kept = node.enum!.filter((value) => value !== lostValue);
    const [from, to] = [lostValue, kept[0]].map((value) => JSON.stringify(value));
    const mapped = `(it) => JSON.parse(JSON.stringify(it['${site.key}'] ?? null).replace('${from}', '${to}')) ?? undefined`;
    return {
      edit: (tree) => void (raw(tree, node)['enum'] = kept),
      lostValue,
      standIn: (holder) =>
        holder[site.key] === lostValue ? set(site.key, kept[0])(holder) : holder,
      decisions: { '*': mapped },
    };
  },
};
