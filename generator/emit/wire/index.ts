import type { JsonObject } from '../../../runtime/json.js';
import { wireSchema, type WireSchema } from '../../../runtime/wire-schema.js';
import { digest } from '../../digest.js';
import { pascalCase } from '../../model/names.js';
import type { Model, SchemaNode, ToolModel } from '../../model/types.js';
import { render } from '../render.js';
import { propertyKey, quote } from '../source.js';
import { toJsonSchema, toRootSchema, type Refer } from './schema.js';

/** The arguments of the runtime's `wireSchema`, apart from the shared definitions. */
interface WireSource {
  root: string;
  used: string[];
}

// MCP 1.x clients check errors against the output schema too.
const adcpOtherReplies: JsonObject[] = [
  { required: ['adcp_error'], properties: { adcp_error: { type: 'object' } } },
  {
    required: ['status', 'task_id'],
    properties: { status: { const: 'submitted' }, task_id: { type: 'string' } },
  },
];

/** Builds the tools' complete schemas, with each shared definition written once. */
export class WireSchemas {
  readonly #keys = new Map<SchemaNode, string>();
  readonly #definitions = new Map<SchemaNode, { text: string; uses: Set<SchemaNode> }>();

  constructor({ documents }: Model) {
    const taken = new Set<string>();
    for (const document of documents) {
      for (const node of document.named) {
        const inFolder = pascalCase(document.module) + node.name.slice(document.name.length);
        const key =
          [node.name, inFolder].find((name) => /^\w+$/.test(name) && !taken.has(name)) ??
          `Schema_${digest(document.path + node.name, 12)}`;
        taken.add(key);
        this.#keys.set(node, key);
      }
    }
  }

  toolModule(tool: ToolModel): string {
    const schemas = [
      { name: 'inputSchema', ...this.#input(tool) },
      { name: 'outputSchema', ...this.#output(tool) },
    ].map(({ name, root, used }) => ({
      name,
      root: quote(root),
      used: used.map(quote).join(', '),
    }));
    return render('wire.ts.hbs', { schemas });
  }

  /** What a tool's module exports, without writing and importing it. */
  inProcess(tool: ToolModel): { inputSchema: WireSchema; outputSchema: WireSchema } {
    const [input, output] = [this.#input(tool), this.#output(tool)];
    const definitions = Object.fromEntries(this.#definitionTexts());
    return {
      inputSchema: wireSchema(input.root, definitions, input.used),
      outputSchema: wireSchema(output.root, definitions, output.used),
    };
  }

  #input({ request }: ToolModel): WireSource {
    return this.#source((refer) => ({ ...toRootSchema(request.root, refer), type: 'object' }));
  }

  #output({ response, adcp }: ToolModel): WireSource {
    return this.#source((refer) => {
      const schema = toRootSchema(response.root, refer);
      return adcp ? { type: 'object', anyOf: [schema, ...adcpOtherReplies] } : schema;
    });
  }

  /** The definitions that the tool modules made so far use. */
  definitionsModule(): string {
    const definitions = this.#definitionTexts().map(([key, text]) => {
      return { key: propertyKey(key), text: quote(text) };
    });
    return render('wire-definitions.ts.hbs', { definitions });
  }

  #definitionTexts(): [key: string, text: string][] {
    return [...this.#keys].flatMap(([node, key]) => {
      const text = this.#definitions.get(node)?.text;
      return text === undefined ? [] : [[key, text]];
    });
  }

  #source(build: (refer: Refer) => JsonObject): WireSource {
    const used = new Set<SchemaNode>();
    const schema = build(this.#referring(used));
    for (const node of used) for (const next of this.#define(node).uses) used.add(next);
    const $schema = 'https://json-schema.org/draft/2020-12/schema';
    return {
      root: JSON.stringify({ $schema, ...schema }),
      used: Array.from(used, (node) => this.#keys.get(node) ?? '').sort(),
    };
  }

  #define(node: SchemaNode) {
    let definition = this.#definitions.get(node);
    if (!definition) {
      const uses = new Set<SchemaNode>();
      definition = { text: JSON.stringify(toJsonSchema(node, this.#referring(uses))), uses };
      this.#definitions.set(node, definition);
    }
    return definition;
  }

  #referring(used: Set<SchemaNode>): Refer {
    return (target) => {
      used.add(target);
      return `#/$defs/${this.#keys.get(target)}`;
    };
  }
}
