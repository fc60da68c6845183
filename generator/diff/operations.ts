import { usualStyles } from '../../runtime/rest/request.js';
import type { Serialisation } from '../../runtime/rest/styles.js';
import { children, conjuncts, dereference, hasOnly } from '../model/graph.js';
import { errorBodies, type OperationModel } from '../model/operations.js';
import type { Model, SchemaNode } from '../model/types.js';
import { catalogChange } from './catalog.js';
import { bySide, opposite, sides, type Sides } from '../compare/sides.js';
import type { Change } from './types.js';
import type { Message } from './walk.js';

const pathParameter = /\{([^}]+)\}/g;

function routeOf({ endpoint }: OperationModel): string {
  return `${endpoint.method} ${endpoint.path}`;
}

/** An operation is its method and its path. What it and its path parameters are called is not sent. */
function byRoute({ api }: Model): Map<string, OperationModel> {
  const routes = new Map<string, OperationModel>();
  for (const operation of api?.operations ?? []) {
    const route = routeOf(operation).replaceAll(pathParameter, '{}');
    // Two documents of one tree can have the same route.
    routes.set(routes.has(route) ? `${route} ${operation.name}` : route, operation);
  }
  return routes;
}

/** The changes to the operations themselves, and the messages of those that both sides have. */
export function compareOperations(models: Sides<Model>): {
  changes: Change[];
  messages: Message[];
} {
  const routes = bySide((side) => byRoute(models[side]));
  const changes = sides.flatMap((side) =>
    [...routes[side]].flatMap(([route, operation]) => {
      if (routes[opposite(side)].has(route)) return [];
      const fate = side === 'new' ? 'added' : 'removed';
      return operationChange(`operation-${fate}`, operation, `is ${fate}`);
    }),
  );
  const messages: Message[] = [];
  for (const [route, current] of routes.new) {
    const old = routes.old.get(route);
    if (!old) continue;
    changes.push(...compareCalls({ old, new: current }));
    messages.push(...messagesOf({ old, new: current }));
  }
  return { changes, messages };
}

function operationChange(
  kind: Extract<Change['kind'], `operation-${string}`>,
  operation: OperationModel,
  predicate: string,
): Change {
  const { name } = operation;
  const message = `The operation ${name} (${routeOf(operation)}) ${predicate}`;
  return { ...catalogChange(kind, name, message, [name]), isOperation: true };
}

/** An API retires an operation by leaving it only a 410. */
function losesSuccess(operations: Sides<OperationModel>): boolean {
  return !hasOnly(operations.old.response) && hasOnly(operations.new.response);
}

function compareCalls({ old, new: current }: Sides<OperationModel>): Change[] {
  const changes: Change[] = [];
  const add = (kind: 'renamed' | 'changed' | 'deprecated', predicate: string) =>
    changes.push(operationChange(`operation-${kind}`, current, predicate));
  if (old.name !== current.name || routeOf(old) !== routeOf(current)) {
    add('renamed', `was ${old.name} (${routeOf(old)})`);
  }
  if (current.deprecated && !old.deprecated) add('deprecated', 'is deprecated');
  if (losesSuccess({ old, new: current })) add('changed', 'no longer lists a successful reply');
  const lost = statusesOnlyIn(old, current);
  const gained = statusesOnlyIn(current, old);
  // A caller that waits for a 200 takes a 201 for a failure.
  if (lost && gained) add('changed', `replies ${gained} in place of ${lost}`);
  for (const predicate of lostOffers(old.offers, current.offers)) add('changed', predicate);
  for (const group of ['path', 'query', 'headers', 'cookies', 'body'] as const) {
    const [before, after] = [old, current].map(({ request }) => request.properties?.get(group));
    const styles = [old, current].map(({ endpoint }) => endpoint.styles?.[group] ?? {});
    for (const name of new Set(styles.flatMap(Object.keys))) {
      const isInBoth =
        group === 'body' || (before?.properties?.has(name) && after?.properties?.has(name));
      const [was, is] = styles.map((each) => each[name] ?? usualStyles[group]);
      const field = before && dereference(before).properties?.get(name);
      if (isInBoth && was && is && isRestyled(was, is, field))
        add('changed', `writes ${group}.${name} in another style`);
    }
  }
  return changes;
}

function statusesOnlyIn({ offers }: OperationModel, other: OperationModel): string {
  const isOwn = (status: string) => /^\d+$/.test(status) && !other.offers.statuses.includes(status);
  return offers.statuses.filter(isOwn).join(' or ');
}

/** What a caller could rely on and no longer can. One more media type or kind of key harms no one. */
function lostOffers(old: OperationModel['offers'], current: OperationModel['offers']): string[] {
  const verbs = { sends: 'takes a body', accepts: 'replies' };
  const types = (['sends', 'accepts'] as const).flatMap((part) => {
    const lost = new Set(old[part].filter((type) => !current[part].includes(type)));
    // A body that comes or goes shows in the schemas.
    if (lost.size === 0 || current[part].length === 0) return [];
    return `no longer ${verbs[part]} in ${[...lost].join(' or ')}`;
  });
  const spell = (choices: string[][]) =>
    [...new Set(choices.map((keys) => keys.join(' with ') || 'none'))].join(' or ');
  const isEnough = (given: string[]) =>
    current.keys.some((keys) => keys.every((key) => given.includes(key)));
  if (old.keys.every(isEnough)) return types;
  return [
    ...types,
    `changes the key that it takes from ${spell(old.keys)} to ${spell(current.keys)}`,
  ];
}

/** Most styles differ only in how they write lists and objects. */
function isRestyled(was: Serialisation, is: Serialisation, field: SchemaNode | undefined): boolean {
  if (was.allowReserved && !is.allowReserved) return true;
  const isSingle =
    field &&
    conjuncts(field).some(({ types }) =>
      types?.every((type) => type !== 'array' && type !== 'object'),
    );
  if (!isSingle) return was.style !== is.style || was.explode !== is.explode;
  return (
    was.style !== is.style &&
    [was, is].some(({ style }) => ['label', 'matrix', 'json'].includes(style))
  );
}

function messagesOf(operations: Sides<OperationModel>): Message[] {
  const { old, new: current } = operations;
  const message = (
    direction: Message['direction'],
    roots: Sides<SchemaNode>,
    of = current.name,
  ) => {
    return { of, direction, roots, wishes: { old: [], new: [] }, isOperation: true };
  };
  const errors = bySide((side) => errorBodies(operations[side]));
  return [
    message('request', { old: withNamesOf(current, old), new: current.request }),
    ...(losesSuccess(operations)
      ? []
      : [message('response', { old: old.response, new: current.response })]),
    ...[...errors.new].flatMap(([status, body]) => {
      const before = errors.old.get(status);
      return before
        ? message('response', { old: before, new: body }, `${current.name} ${status}`)
        : [];
    }),
  ];
}

/** The old request, with its path parameters called what they are now, and its headers in today's case. */
function withNamesOf(current: OperationModel, old: OperationModel): SchemaNode {
  const [before = [], after = []] = [old, current].map(({ endpoint }) =>
    Array.from(endpoint.path.matchAll(pathParameter), ([, name]) => name),
  );
  const headers = [...(current.request.properties?.get('headers')?.properties?.keys() ?? [])];
  const request = renamedIn(old.request, 'path', (name) => after[before.indexOf(name)] ?? name);
  return renamedIn(
    request,
    'headers',
    (name) => headers.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name,
  );
}

function renamedIn(request: SchemaNode, key: string, rename: (name: string) => string): SchemaNode {
  const group = request.properties?.get(key);
  const fields = [...(group?.properties ?? [])];
  if (!group || fields.every(([name]) => rename(name) === name)) return request;
  const properties = new Map(fields.map(([name, node]) => [rename(name), node]));
  const renamed = { ...group, properties, required: group.required?.map(rename) };
  return { ...request, properties: new Map(request.properties).set(key, renamed) };
}

/** The places of the schemas that operations use, which are judged there and not by themselves. */
export function placesInOperations({ api }: Model): Set<string> {
  const nodes = new Set<SchemaNode>(api?.document.named);
  for (const node of nodes) for (const child of children(node)) nodes.add(child);
  return new Set(
    [...nodes].flatMap(({ name, file, pointer }) => (name ? `${file}#${pointer}` : [])),
  );
}
