import { advertisedSchemas, schemaUri, type Side } from '../advertise/schemas.js';
import type { ListedTool } from '../dispatch/types.js';
import type { JsonObject } from '../json.js';
import { memoised } from '../memoised.js';
import { rpcCodes } from '../rpc/json-rpc.js';
import { inSlices } from '../slices.js';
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
const MAX_ECHOED_URI_LENGTH = 256;

/** The tools of a server and their complete schemas. Each answer is made when first asked for. */
export class Catalogue {
  readonly #tools: readonly ListedTool[];
  readonly #resources = new Map<string, { tool: ListedTool; side: Side }>();
  readonly #answers = new Map<string, Promise<CatalogueAnswer>>();
  #advertised: Promise<Record<Side, JsonObject[]>> | undefined;

  private constructor(tools: readonly ListedTool[]) {
    this.#tools = tools.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    for (const tool of this.#tools) {
      for (const side of ['input', 'output'] as const) {
        this.#resources.set(schemaUri(tool.name, side), { tool, side });
      }
    }
  }

  static readonly of = memoised((tools: readonly ListedTool[]) => new Catalogue(tools));

  async answer(
    method: CatalogueMethod,
    params: Record<string, unknown>,
    era: Era,
  ): Promise<CatalogueAnswer> {
    if (method === 'resources/read') return this.#read(params['uri'], era);
    // Some clients send an empty or null cursor for the first page.
    if ((params['cursor'] ?? '') !== '') {
      const message = 'Invalid cursor. This list has one page, so ask for it without a cursor.';
      return { error: { code: rpcCodes.invalidParams, message } };
    }
    if (method === 'tools/list')
      return this.#once(era, async () => ({ tools: await this.#listTools(era) }));
    return this.#once(method, async () =>
      method === 'resources/list'
        ? { resources: this.#listResources() }
        : { resourceTemplates: [] },
    );
  }

  #once(key: string, makeResult: () => Promise<object>): Promise<CatalogueAnswer> {
    let answer = this.#answers.get(key);
    if (!answer) {
      answer = makeResult().then((result) => ({
        members: Buffer.from(JSON.stringify(result).slice(1, -1)),
      }));
      this.#answers.set(key, answer);
    }
    return answer;
  }

  async #listTools(era: Era): Promise<object[]> {
    const { input, output } = await (this.#advertised ??= this.#abridge());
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

  /** This takes too long to do in one go, and a caller needs no key to start it. */
  async #abridge(): Promise<Record<Side, JsonObject[]>> {
    const inputs = await inSlices(advertisedSchemas(this.#tools, 'input'));
    return {
      input: inputs.map((schema, index) => this.#tools[index]?.rewordInput?.(schema) ?? schema),
      output: await inSlices(advertisedSchemas(this.#tools, 'output')),
    };
  }

  #listResources(): object[] {
    return Array.from(this.#resources, ([uri, { tool, side }]) => ({
      uri,
      name: `${tool.name}.${side}`,
      description: `The complete JSON Schema of the ${side} of ${tool.name}.`,
      mimeType,
    }));
  }

  async #read(uri: unknown, era: Era): Promise<CatalogueAnswer> {
    if (typeof uri !== 'string') {
      return { error: { code: rpcCodes.invalidParams, message: '`uri` must be a string.' } };
    }
    const resource = this.#resources.get(uri);
    if (!resource) {
      const code = era === 'legacy' ? legacyResourceNotFound : rpcCodes.invalidParams;
      const data = { uri: uri.slice(0, MAX_ECHOED_URI_LENGTH) };
      return { error: { code, message: 'Resource not found', data } };
    }
    const schema = resource.tool[`${resource.side}Schema`];
    return this.#once(uri, async () => ({ contents: [{ uri, mimeType, text: schema.text }] }));
  }
}
