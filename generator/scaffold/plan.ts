import { demandedTools } from '../../runtime/adcp/capabilities/boot-check.js';
import { ENTRY_TOOLS } from '../../runtime/adcp/capabilities/capabilities.js';
import { runtimeTools } from '../model/adcp.js';
import { kebabCase, snakeCase } from '../model/names.js';
import type { AdcpModel, ToolModel } from '../model/types.js';
import { InputError } from '../problems.js';
import { checkCoreRelease, coreTools } from '../seller-core.js';
import { didYouMean } from '../suggest.js';

/** The specialisms that the seller core implements. */
export const sellerSpecialisms = ['sales-guaranteed', 'sales-non-guaranteed'];

export interface Spec extends AdcpModel {
  tools: ToolModel[];
}

/** What a new project is made of. */
export interface Plan {
  version: string;
  /** In kebab case, as on the wire. */
  specialisms: string[];
  seller: boolean;
  /** It claims the media-buy protocol, as `audience-sync` does without `create_media_buy`. */
  sells: boolean;
  /** Every tool that gets a stub. The seller core brings its own tools. */
  tools: ToolModel[];
  requiredStubs: ToolModel[];
  /** The boot check demands any one of these. */
  eitherStubs: ToolModel[];
  otherStubs: ToolModel[];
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
  const stubbed = specialisms.filter((id) => stubsOnly || !sellerSpecialisms.includes(id));
  const seller = stubbed.length < specialisms.length;
  if (seller) checkCoreRelease(spec.version);
  const inSpec = (tool: string) => spec.tools.some(({ name }) => name === tool);
  const implemented = seller ? coreTools().filter(inSpec) : [];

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
    seller,
    sells:
      specialisms.some((id) => spec.specialisms.get(snakeCase(id))?.protocol === 'media-buy') ||
      stubs.some(({ name }) => ENTRY_TOOLS['media_buy']!.includes(name)),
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
  return { required: requiredTools, all };
}
