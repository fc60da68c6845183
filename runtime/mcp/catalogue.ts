import { advertisedSchemas, schemaUri, type Side } from '../advertise/schemas.js';
import type { ListedTool } from '../dispatch/types.js';
import type { JsonObject } from '../json.js';
import { rpcCodes } from '../rpc/json-rpc.js';
import type { Era } from './protocol.js';
import { wrapSchema } from './wrap-schema.js';

export const catalogueMethods = [
  'tools/list',
  'resources/list',
  'resources/templates/list',
  'resources/read',
] as const;

export type CatalogueMethod = (typeof catalogueMethods)[number];

/** `members` is a result as JSON text with no braces, so that an era can add its own. */
export type CatalogueAnswer =
  { members: Buffer } | { error: { code: number; message: string; data?: JsonObject } };

const mimeType = 'application/schema+json';
const legacyResourceNotFound = -32002;
const maxEchoedUriLength = 256;
const catalogues = new WeakMap<readonly ListedTool[], Catalogue>();

/** The tools of a server and their complete schemas. Each answer is made when first asked for. */
export class Catalogue {
  readonly #tools: readonly ListedTool[];
  readonly #resources = new Map<string, { tool: ListedTool; side: Side }>();
  readonly #answers = new Map<string, CatalogueAnswer>();
  #advertised: Record<Side, JsonObject[]> | undefined;

  private constructor(tools: readonly ListedTool[]) {
    this.#tools = tools.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    for (const tool of this.#tools) {
      for (const side of ['input', 'output'] as const) {
        this.#resources.set(schemaUri(tool.name, side), { tool, side });
      }
    }
  }

  static of(tools: readonly ListedTool[]): Catalogue {
    const catalogue = catalogues.get(tools) ?? new Catalogue(tools);
    catalogues.set(tools, catalogue);
    return catalogue;
  }

  answer(method: CatalogueMethod, params: Record<string, unknown>, era: Era): CatalogueAnswer {
    if (method === 'resources/read') return this.#read(params['uri'], era);
    // Some clients send an empty or null cursor for the first page.
    if ((params['cursor'] ?? '') !== '') {
      const message = 'Invalid cursor. This list has one page, so ask for it without a cursor.';
      return { error: { code: rpcCodes.invalidParams, message } };
    }
    if (method === 'tools/list') return this.#once(era, () => ({ tools: this.#listTools(era) }));
    return this.#once(method, () =>
      method === 'resources/list'
        ? { resources: this.#listResources() }
        : { resourceTemplates: [] },
    );
  }

  #once(key: string, makeResult: () => object): CatalogueAnswer {
    let answer = this.#answers.get(key);
    if (!answer) {
      answer = { members: Buffer.from(JSON.stringify(makeResult()).slice(1, -1)) };
      this.#answers.set(key, answer);
    }
    return answer;
  }

  #listTools(era: Era): object[] {
    const { input, output } = (this.#advertised ??= {
      input: advertisedSchemas(this.#tools, 'input').map((schema, index) => {
        return this.#tools[index]?.rewordInput?.(schema) ?? schema;
      }),
      output: advertisedSchemas(this.#tools, 'output'),
    });
    return this.#tools.map(({ name, description, hints, outputSchema }, index) => {
      const isWrapped = era === 'legacy' && !outputSchema.isObject;
      return {
        name,
        description,
        annotations: {
          readOnlyHint: hints.readOnly,
          idempotentHint: hints.idempotent,
          destructiveHint: hints.destructive,
        },
        inputSchema: input[index],
        outputSchema: isWrapped ? wrapSchema(output[index] ?? {}) : output[index],
      };
    });
  }

  #listResources(): object[] {
    return Array.from(this.#resources, ([uri, { tool, side }]) => ({
      uri,
      name: `${tool.name}.${side}`,
      description: `The complete JSON Schema of the ${side} of ${tool.name}.`,
      mimeType,
    }));
  }

  #read(uri: unknown, era: Era): CatalogueAnswer {
    if (typeof uri !== 'string') {
      return { error: { code: rpcCodes.invalidParams, message: '`uri` must be a string.' } };
    }
    const resource = this.#resources.get(uri);
    if (!resource) {
      const code = era === 'legacy' ? legacyResourceNotFound : rpcCodes.invalidParams;
      const data = { uri: uri.slice(0, maxEchoedUriLength) };
      return { error: { code, message: 'Resource not found', data } };
    }
    const schema = resource.tool[`${resource.side}Schema`];
    return this.#once(uri, () => ({ contents: [{ uri, mimeType, text: schema.text }] }));
  }
}
