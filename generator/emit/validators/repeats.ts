import { settleComponents, type Graph } from '../../model/analysis/components.js';
import { children, inPlace } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { switchTag } from './inspect.js';

// Branches that share a subschema each check the same part of the value. Level upon level, that
// is exponential. This finds the few schemas whose verdicts must be remembered to prevent it,
// and the other recursive ones, which must guard against a value that has no end.

/** How many schemas may visit one part of a value before remembering is cheaper. */
const maxVisits = 2000;

const visits = new WeakMap<SchemaNode, number>();
const wrappers = new WeakMap<SchemaNode, 'once' | 'recursive'>();

const schemas: Graph<SchemaNode> = {
  next: children,
  isSettled(node) {
    // Most schemas are leaves, which need neither the search for cycles nor weighing.
    if (!visits.has(node) && children(node).length === 0) visits.set(node, 1);
    return visits.has(node);
  },
  settle: (group) => weighGroup(new Set(group)),
};

/**
 * The runtime function through which a schema's check must be entered, if any. It depends only on
 * the schemas that `node` reaches, whatever was asked before.
 */
export function wrapperOf(node: SchemaNode): 'once' | 'recursive' | undefined {
  settleComponents(node, schemas);
  return wrappers.get(node);
}

type Weigh = (child: SchemaNode) => number;

const sum = (nodes: readonly SchemaNode[], weigh: Weigh): number =>
  nodes.reduce((total, node) => total + weigh(node), 0);
const most = (nodes: readonly SchemaNode[], weigh: Weigh): number =>
  nodes.reduce((largest, node) => Math.max(largest, weigh(node)), 0);

/** An upper bound on the weight that reaches any one part of the value. */
function spread(node: SchemaNode, weigh: Weigh): number {
  if (inPlace(node).length === 0 && !(node.patternProperties ?? node.contains)) {
    return most(children(node), weigh);
  }
  const present = (...nodes: (SchemaNode | undefined)[]) => nodes.filter((each) => !!each);
  let applied = sum(inPlace(node), weigh);
  // Finding what was evaluated runs the branches again.
  const repeats = (node.unevaluatedProperties ?? node.unevaluatedItems) ? applied : 0;
  for (const arms of [node.anyOf ?? [], node.oneOf ?? []]) {
    const weight = sum(arms, weigh);
    if (weight === 0) continue;
    // A tag picks one arm. Without one, an explanation tries each arm a second time.
    const isPicked = [...(switchTag(arms)?.arms.values() ?? [arms, arms])].every(
      (group) => group.length === 1,
    );
    applied += isPicked ? most(arms, weigh) - weight : weight;
  }
  const patterns = node.patternProperties?.map(({ schema }) => schema) ?? [];
  const fields = [
    ...(node.properties?.values() ?? []),
    ...present(node.additionalProperties, node.unevaluatedProperties, node.propertyNames),
  ];
  const items = [...(node.prefixItems ?? []), ...present(node.items, node.unevaluatedItems)];
  const perField = most(fields, weigh) + sum(patterns, weigh);
  const perItem = most(items, weigh) + 2 * sum(present(node.contains), weigh);
  return applied + repeats + Math.max(perField, perItem);
}

/** Weighs schemas that all reach each other, or one that is on no cycle. Their callees are done. */
function weighGroup(group: ReadonlySet<SchemaNode>): void {
  // Both walks stop at named schemas, since every cycle has one. The search for what was evaluated
  // looks inside those, so they also stop where it starts.
  const isReentry = (node: SchemaNode): boolean =>
    group.has(node) &&
    (node.name ?? node.unevaluatedProperties ?? node.unevaluatedItems) !== undefined;
  const routes = new Map<SchemaNode, number>();
  const routesBack = (node: SchemaNode): number => {
    if (!group.has(node)) return 0;
    if (isReentry(node)) return 1;
    if (!routes.has(node)) routes.set(node, spread(node, routesBack));
    return routes.get(node) ?? 0;
  };
  const weigh = (node: SchemaNode): number => {
    const done = visits.get(node);
    if (done !== undefined) return done;
    const weight = 1 + spread(node, (child) => (isReentry(child) ? 1 : weigh(child)));
    const routeCount = isReentry(node) ? spread(node, routesBack) : 0;
    if (routeCount > 1 || weight > maxVisits) wrappers.set(node, 'once');
    else if (routeCount === 1) wrappers.set(node, 'recursive');
    visits.set(node, wrappers.get(node) === 'once' ? 1 : weight);
    return weigh(node);
  };
  for (const node of group) weigh(node);
}
