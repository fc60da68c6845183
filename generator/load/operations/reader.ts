import { isRecord, pointerSegment, type JsonObject } from '../../../runtime/json.js';
import type { SchemaDocument, SchemaNode } from '../../model/types.js';
import type { Builder } from '../build/builder.js';
import type { Diagnostics } from '../files/diagnostics.js';
import type { Location, Resolver } from '../resolve/resolver.js';

/** An object of an OpenAPI document, such as a parameter, and where it is written. */
export type Part = Omit<Location, 'schema'> & { schema: JsonObject };

/** Thrown for what keeps one operation from being read. The others are still generated. */
export class Unreadable extends Error {
  constructor(
    readonly part: Part,
    message: string,
  ) {
    super(message);
  }
}

/** Walks OpenAPI documents, and makes the nodes of the document that holds their operations. */
export class Reader {
  constructor(
    readonly document: SchemaDocument,
    readonly builder: Builder,
    private readonly resolver: Resolver,
    private readonly diagnostics: Diagnostics,
  ) {}

  /** The object under these keys, as it is written. */
  written(outer: Part, ...keys: string[]): Part | undefined {
    let { schema, pointer }: { schema: unknown; pointer: string } = outer;
    for (const key of keys) {
      if (typeof schema !== 'object' || !schema || !Object.hasOwn(schema, key)) return undefined;
      schema = (schema as Record<string, unknown>)[key];
      pointer += `/${pointerSegment(key)}`;
    }
    return isRecord(schema) ? { ...outer, pointer, schema: schema as JsonObject } : undefined;
  }

  /** The object under these keys, or the one that it refers to. */
  part(outer: Part, ...keys: string[]): Part | undefined {
    const passed = new Set<Part>();
    let part = this.written(outer, ...keys);
    while (typeof part?.schema['$ref'] === 'string') {
      const reference = part.schema['$ref'];
      const target = this.resolver.resolve(reference, part) as Part | undefined;
      if (!isRecord(target?.schema) || passed.has(target)) {
        throw new Unreadable(part, `Cannot resolve ${JSON.stringify(reference)}.`);
      }
      passed.add((part = target));
    }
    return part;
  }

  /** The objects in the list or map under `key`, less the extensions. */
  parts(outer: Part, key: string): [string, Part][] {
    return Object.keys(outer.schema[key] ?? {}).flatMap((name): [string, Part][] => {
      const part =
        key === 'responses' && name.startsWith('x-') ? undefined : this.part(outer, key, name);
      return part ? [[name, part]] : [];
    });
  }

  /** The node of the `schema` of a parameter, a media type or a Swagger reply. */
  schemaIn(part: Part): SchemaNode | undefined {
    const location = this.resolver.at(part.file, `${part.pointer}/schema`);
    return location && this.builder.node(location, this.document);
  }

  /** A node that no schema spells out. */
  node(part: Part, keywords: Partial<SchemaNode>): SchemaNode {
    const { file, pointer } = part;
    const node = { document: this.document, file: file.path, pointer, ...keywords };
    this.builder.locations.set(node, part);
    return node;
  }

  object(part: Part, fields: Field[], isClosed: boolean): SchemaNode {
    const required = fields.flatMap(({ name, isRequired }) => (isRequired ? name : []));
    const node = this.node(part, { types: ['object'] });
    if (fields.length > 0) node.properties = new Map(fields.map((it) => [it.name, it.node]));
    if (required.length > 0) node.required = required;
    if (isClosed) node.additionalProperties = this.node(part, { never: true });
    return node;
  }

  warn({ file, pointer }: Part, message: string): void {
    this.diagnostics.warn(file, pointer, message);
  }
}

export interface Field {
  name: string;
  node: SchemaNode;
  isRequired: boolean;
}

export function textIn({ schema }: Part, key: string): string | undefined {
  const value = schema[key];
  return typeof value === 'string' ? value : undefined;
}
