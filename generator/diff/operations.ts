import { equal } from '../../runtime/validation/equality.js';
import { children, hasOnly } from '../model/graph.js';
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

const wireFacts = {
  sends: "its body's media type",
  accepts: "its reply's media type",
  key: 'where it takes the key',
} as const;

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
  for (const fact of ['sends', 'accepts', 'key'] as const) {
    const [was, is] = [old.endpoint[fact], current.endpoint[fact]];
    // A body that comes or goes shows in the schemas.
    const isTold = fact === 'key' ? is === 'none' : !was || !is;
    if (isTold || equal(was, is)) continue;
    add(
      'changed',
      `changes ${wireFacts[fact]} from ${JSON.stringify(was ?? 'bearer')} to ${JSON.stringify(is ?? 'bearer')}`,
    );
  }
  for (const group of ['path', 'query', 'headers', 'cookies', 'body'] as const) {
    const [before, after] = [old, current].map(({ request }) => request.properties?.get(group));
    const styles = [old, current].map(({ endpoint }) => endpoint.styles?.[group] ?? {});
    for (const name of new Set(styles.flatMap(Object.keys))) {
      const isInBoth =
        group === 'body' || (before?.properties?.has(name) && after?.properties?.has(name));
      if (!isInBoth || equal(styles[0]?.[name], styles[1]?.[name])) continue;
      add('changed', `writes ${group}.${name} in another style`);
    }
  }
  return changes;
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
    message('request', { old: withPathNamesOf(current, old), new: current.request }),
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

/** The old request, with its path parameters called what they are now. */
function withPathNamesOf(current: OperationModel, old: OperationModel): SchemaNode {
  const { request } = old;
  const path = request.properties?.get('path');
  if (!path || current.endpoint.path === old.endpoint.path) return request;
  const [before = [], after = []] = [old, current].map(({ endpoint }) =>
    Array.from(endpoint.path.matchAll(pathParameter), ([, name]) => name),
  );
  const rename = (name: string) => after[before.indexOf(name)] ?? name;
  const properties = new Map(
    Array.from(path.properties ?? [], ([name, node]) => [rename(name), node]),
  );
  const renamed = { ...path, properties, required: [...properties.keys()] };
  return { ...request, properties: new Map(request.properties).set('path', renamed) };
}

/** The places of the schemas that operations use, which are judged there and not by themselves. */
export function placesInOperations({ api }: Model): Set<string> {
  const nodes = new Set<SchemaNode>(api?.document.named);
  for (const node of nodes) for (const child of children(node)) nodes.add(child);
  return new Set(
    [...nodes].flatMap(({ name, file, pointer }) => (name ? `${file}#${pointer}` : [])),
  );
}
