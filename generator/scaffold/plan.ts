import { demandedTools } from '../../runtime/adcp/capabilities/boot-check.js';
import { checkCoreRelease, type Kit, kits } from '../kits.js';
import { runtimeTools } from '../model/adcp.js';
import { kebabCase, snakeCase } from '../model/names.js';
import type { AdcpModel, ToolModel } from '../model/types.js';
import { InputError } from '../problems.js';
import { didYouMean } from '../suggest.js';

/** What a specialism's storyboard calls, beyond the tools that the manifest lists for it. */
const unlistedTools: Record<string, string[] | undefined> = {
  'creative-template': ['preview_creative'],
  'creative-generative': ['preview_creative'],
  'content-standards': ['get_creative_features', 'get_media_buy_artifacts'],
};

export interface Spec extends AdcpModel {
  tools: ToolModel[];
}

/** What a new project is made of. */
export interface Plan {
  version: string;
  /** In kebab case, as on the wire. */
  specialisms: string[];
  kits: Kit[];
  /** Every tool that gets a stub. A kit brings its own tools. */
  tools: ToolModel[];
  requiredStubs: ToolModel[];
  /** The boot check demands any one of these. */
  eitherStubs: ToolModel[];
  otherStubs: ToolModel[];
}

export function kitOf(specialism: string): Kit | undefined {
  return kits.find(({ specialisms }) => specialisms.includes(specialism));
}

export function specialismIds(spec: Spec): string[] {
  return [...spec.specialisms.keys()].map(kebabCase);
}

/** Turns an id in kebab or snake case into the spec's, or explains that there is none. */
export function knownSpecialism(text: string, spec: Spec): string {
  const [id, ids] = [kebabCase(text), specialismIds(spec)];
  if (ids.includes(id)) return id;
  const hint = didYouMean(id, ids) || ` It has ${ids.join(', ')}.`;
  throw new InputError(`AdCP ${spec.version} has no specialism "${text}".${hint}`);
}

export function planProject(spec: Spec, wanted: string[], stubsOnly: boolean): Plan {
  const specialisms = [...new Set(wanted.map((id) => knownSpecialism(id, spec)))].sort();
  const working = stubsOnly ? [] : [...new Set(specialisms.flatMap((id) => kitOf(id) ?? []))];
  if (working.length > 0) checkCoreRelease(spec.version);
  const stubbed = specialisms.filter((id) => stubsOnly || !kitOf(id));
  const inSpec = (tool: string) => spec.tools.some(({ name }) => name === tool);
  const implemented = working.flatMap(({ tools }) => tools).filter(inSpec);

  const needs = stubbed.map((id) => toolsOf(id, spec));
  const demands = needs.flatMap(({ required }) => demandedTools(required));
  const required = demands.filter((names) => names.length === 1).flat();
  const either = demands
    .filter((names) => !names.some((name) => [...implemented, ...required].includes(name)))
    .flat();
  const wantedTools = [...needs.flatMap(({ all }) => all), ...required, ...either];
  const stubs = spec.tools.filter(
    (tool) =>
      wantedTools.includes(tool.name) &&
      !implemented.includes(tool.name) &&
      !runtimeTools.includes(tool.name),
  );
  return {
    version: spec.version,
    specialisms,
    kits: working,
    tools: stubs,
    requiredStubs: stubs.filter(({ name }) => required.includes(name)),
    eitherStubs: stubs.filter(({ name }) => either.includes(name)),
    otherStubs: stubs.filter(({ name }) => !required.includes(name) && !either.includes(name)),
  };
}

function toolsOf(id: string, spec: Spec): { required: string[]; all: string[] } {
  const {
    protocol,
    requiredTools = [],
    exercisedTools = [],
  } = spec.specialisms.get(snakeCase(id)) ?? {};
  // The manifest lists nothing for a specialism that has no storyboard yet.
  const all = exercisedTools.every((name) => runtimeTools.includes(name))
    ? spec.tools.filter((tool) => tool.adcp?.protocol === protocol).map(({ name }) => name)
    : exercisedTools;
  return { required: requiredTools, all: [...all, ...(unlistedTools[id] ?? [])] };
}
