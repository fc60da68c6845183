import type { ToolDefinition } from '../../definition.js';
import { isRecord, type JsonObject } from '../../json.js';
import type { Issue } from '../../validation/issue.js';
import { wireSchema } from '../../wire-schema.js';

export interface LooseTool {
  name: string;
  description: string;
  mutating: boolean;
  properties: JsonObject;
  /** The one string field that every request needs, if any. */
  required?: string;
}

/** A tool that the runtime serves although the schema tree does not describe it. */
export function looseTool({
  mutating,
  properties,
  required,
  ...naming
}: LooseTool): ToolDefinition {
  const schemaOf = (schema: JsonObject) =>
    wireSchema(JSON.stringify({ type: 'object', ...schema }), {}, []);
  const message = (field?: string) => {
    const validate = (value: unknown): Issue[] => {
      if (!isRecord(value)) return [{ pointer: '', keyword: 'type', message: 'must be an object' }];
      if (!field || typeof value[field] === 'string') return [];
      return [{ pointer: `/${field}`, keyword: 'type', message: 'must be a string' }];
    };
    return { validate, is: (value: unknown): value is unknown => validate(value).length === 0 };
  };
  return {
    ...naming,
    request: { ...message(required), schema: schemaOf({ properties }) },
    response: { ...message(), schema: schemaOf({}), fields: () => 'open' },
    adcp: {
      mutating,
      requiresIdempotencyKey: false,
      envelope: ['status', 'context', 'adcp_version'],
    },
  };
}
