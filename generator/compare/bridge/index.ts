import type { Model, NamedNode, ToolModel } from '../../model/types.js';
import { during } from '../../progress.js';
import { derive } from '../../sample/atoms.js';
import { Comparison } from '../index.js';
import { bySide, type Direction, type Sides } from '../sides.js';
import { placeOf, placeOfField } from '../places.js';
import { Planner } from './planner.js';
import type { BridgePlan, Gap, PlannedDemand, PlannedMessage, PlannedSteps } from './types.js';

/** What a bridge between two releases does by itself, and what it leaves to the user. */
export function planBridge(models: Sides<Model>, comparison = new Comparison()): BridgePlan {
  const planners = {
    request: new Planner(comparison, 'request'),
    response: new Planner(comparison, 'response'),
  };
  const gaps = new Map<string, Gap>();
  const finished = new Set<PlannedSteps>();

  const planMessage = (tools: Sides<ToolModel>, direction: Direction): PlannedMessage => {
    const roots = bySide((side) => tools[side][direction].root as NamedNode);
    const pair = comparison.pairOf(bySide((side) => [roots[side]]));
    if (!pair) return { gaps: [] };
    // A task's result is a reply of the task's own tool, and crosses that tool's bridge.
    const skipped = ['adcp_version', ...(tools.new.name === 'get_task_status' ? ['result'] : [])];
    const place = placeOf(bySide((side) => ({ base: roots[side], path: [] })));
    const steps = planners[direction].planMessage(pair, place, skipped);
    const fresh = reachable([steps], finished);
    for (const each of fresh) demandOptions(each);
    dropIdle(fresh);
    for (const each of fresh) finished.add(each);

    const reached = new Set<Gap>();
    for (const { place, reason, finding } of openDemands(steps)) {
      const id = `${direction} ${place.name}`;
      const empty = { reasons: new Set<string>(), tools: new Set<string>() };
      const gap = gaps.get(id) ?? { place, direction, findings: new Set(), ...empty };
      gaps.set(id, gap);
      gap.reasons.add(reason);
      gap.tools.add(tools.new.name);
      if (finding) gap.findings.add(finding);
      reached.add(gap);
    }
    return { steps: isIdle(steps) ? undefined : steps, gaps: [...reached] };
  };

  const planTool = (tool: ToolModel) => {
    const old = models.old.tools.find(({ name }) => name === tool.name);
    if (!old) return [];
    const both = { old, new: tool };
    return {
      ...both,
      request: planMessage(both, 'request'),
      response: planMessage(both, 'response'),
    };
  };
  const activity = `Planning the bridge to ${models.old.adcp?.version}`;
  const tools = during(activity, () => models.new.tools.flatMap(planTool));
  return { tools, gaps: [...gaps.values()] };
}

export function innerSteps({ cases, fields, entries, items }: PlannedSteps): PlannedSteps[] {
  const guarded = [...cases, ...entries].map(({ steps }) => steps);
  return [...guarded, ...fields.values(), ...(items ? [items] : [])];
}

function reachable(roots: PlannedSteps[], known: ReadonlySet<PlannedSteps>): PlannedSteps[] {
  const found = new Set(roots.filter((steps) => !known.has(steps)));
  for (const steps of found) {
    for (const inner of innerSteps(steps)) if (!known.has(inner)) found.add(inner);
  }
  return [...found];
}

/** The steps and their cases, which all apply to one value. */
function withCases(steps: PlannedSteps): PlannedSteps[] {
  return [steps, ...steps.cases.flatMap((each) => withCases(each.steps))];
}

/** A required list or map that may lose all that it holds is a gap. */
function demandOptions(steps: PlannedSteps): void {
  const losesOptions = (inner: PlannedSteps | undefined) =>
    inner && withCases(inner).some(({ demands }) => demands.some(({ isOption }) => isOption));
  const mayEmpty = ({ minSize, items, entries, drop, knownKeys }: PlannedSteps) =>
    minSize > 0 &&
    (drop.length > 0 || knownKeys || [items, ...entries.map((it) => it.steps)].some(losesOptions));
  for (const [key, field] of steps.fields) {
    if (!steps.required.includes(key) || !withCases(field).some(mayEmpty)) continue;
    steps.demands.push({
      schema: derive(steps.place.old.base, { required: [key] }),
      place: placeOfField(steps.place, key),
      key,
      isOption: false,
      reason: 'may hold nothing that the earlier release knows',
    });
  }
}

function isIdle(steps: PlannedSteps): boolean {
  const { drop, demands, knownKeys } = steps;
  return drop.length + demands.length + innerSteps(steps).length === 0 && !knownKeys;
}

/** Most differences change no message. Their steps go, and then those that only led to them. */
function dropIdle(all: PlannedSteps[]): void {
  for (let isChanged = true; isChanged;) {
    isChanged = false;
    for (const steps of all.toReversed()) {
      const before = innerSteps(steps).length;
      steps.cases = steps.cases.filter((each) => !isIdle(each.steps));
      steps.entries = steps.entries.filter((each) => !isIdle(each.steps));
      for (const [key, field] of steps.fields) if (isIdle(field)) steps.fields.delete(key);
      if (steps.items && isIdle(steps.items)) steps.items = undefined;
      isChanged ||= innerSteps(steps).length < before;
    }
  }
}

/** The demands that a message reaches, less those on options, which lists simply leave out. */
function openDemands(root: PlannedSteps): PlannedDemand[] {
  const all = reachable([root], new Set());
  const single = new Set(
    [root, ...all.flatMap(({ fields }) => [...fields.values()])].flatMap(withCases),
  );
  return all.flatMap((steps) => steps.demands.filter((it) => !it.isOption || single.has(steps)));
}
