import type {
  AdcpSpec,
  AdcpTool,
  FieldTable,
  Handler,
  ToolDefinition,
} from 'adcp-codegen/runtime/internal';
import type { Issue } from '../../runtime/validation/issue.js';
import { replies } from './generated/checks.js';
import { type Decisions, type Differences, inCoreNames, isMapped, useMapping } from './mapping.js';
import { fitReply, fitWebhooks } from './replies.js';

/** The project's own spec, which its generated code hands to the core. */
export interface ProjectSpec {
  spec: AdcpSpec;
  tools: readonly ToolDefinition[];
  /** By the schema's path. One that the project's spec lacks is absent. */
  validators: Readonly<Record<string, (value: unknown) => Issue[]>>;
  /** Where the project's spec and the core's differ, and what the user has decided about that. */
  differences: Differences;
  decisions: Decisions;
  /** By tool, the paths of the request fields that only the project's spec has. */
  unknownFields: Readonly<Record<string, readonly string[]>>;
}

/** A project's generated code adds its wire types here, by name. */
export interface ProjectTypes {}

/** The project's type of this name, so that its rules see their own spec; or else the core's. */
export type Own<Name, Core> = Name extends keyof ProjectTypes ? ProjectTypes[Name] : Core;

/** Set by `useSpec`, before anything else in the core runs. */
export let spec: AdcpSpec;
let project: ProjectSpec;

export function useSpec(given: ProjectSpec): void {
  project = given;
  spec = given.spec;
  useMapping(given.differences, given.decisions);
  fitWebhooks(spec);
  for (const { name, request } of given.tools)
    request.accountIn = (sent) => inCoreNames(name, sent)['account'];
}

export function findTool(name: string): ToolDefinition | undefined {
  return project.tools.find((tool) => tool.name === name);
}

export function toolThatReplies(fields: FieldTable): string {
  return project.tools.find(({ response }) => response.fields === fields)?.name ?? '';
}

export function unknownFields(): ProjectSpec['unknownFields'] {
  return project.unknownFields;
}

/**
 * A tool with the core's types, and the checks of the project's tool of that name. The core also
 * trims documents to a reply's fields, so for a tool that the project's spec lacks it has its own.
 */
export function coreTool<Request, Response>(name: string): AdcpTool<Request, Response> {
  const implement = (run: Handler['run']) => ({ run });
  return {
    name,
    implement,
    get request() {
      return findTool(name)?.request;
    },
    get response() {
      const tool = findTool(name);
      if (!tool) return { fields: replies[name] };
      return { ...tool.response, fit: (reply: unknown) => fitReply(tool, reply) };
    },
    get adcp() {
      return findTool(name)?.adcp;
    },
  } as unknown as AdcpTool<Request, Response>;
}

/** Nothing is wrong with a document that no message of the project's spec holds. */
export function validator(path: string): (value: unknown) => Issue[] {
  return (value) => project.validators[path]?.(value) ?? [];
}

/**
 * No value passes for a schema that the project's spec lacks. A field that the user has mapped may
 * be missing or stray, since the value has the core's names.
 */
export function guard<Value>(path: string): (value: unknown) => value is Value {
  const isExcused = ({ keyword, pointer }: Issue) =>
    (keyword === 'required' || keyword === 'additionalProperties') && isMapped(pointer);
  return (value): value is Value => project.validators[path]?.(value).every(isExcused) ?? false;
}
