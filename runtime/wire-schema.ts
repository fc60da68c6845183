import type { JsonObject } from './json.js';

/** A self-contained JSON Schema 2020-12, as JSON text and as a value. */
export interface WireSchema {
  readonly text: string;
  readonly value: JsonObject;
  /** Whether the root says `type: "object"`, which MCP before 2026-07-28 requires of outputs. */
  readonly isObject: boolean;
}

/**
 * Joins a generated root to the generated definitions that it uses. Tools share most definitions,
 * so each is stored once, as text that costs neither the compiler nor the boot anything to read.
 */
export function wireSchema(
  root: string,
  definitions: Readonly<Record<string, string>>,
  used: readonly string[],
): WireSchema {
  const entries = used.map((name) => `${JSON.stringify(name)}:${definitions[name]}`);
  let text: string | undefined;
  let value: JsonObject | undefined;
  return {
    isObject: (JSON.parse(root) as JsonObject)['type'] === 'object',
    get text() {
      return (text ??= used.length ? `${root.slice(0, -1)},"$defs":{${entries.join()}}}` : root);
    },
    get value() {
      return (value ??= JSON.parse(this.text) as JsonObject);
    },
  };
}
