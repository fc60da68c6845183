import type { Json, JsonObject } from '../../runtime/json.js';
import type { KitFlags } from '../kits.js';
import type { ApiModel } from './operations.js';

export type JsonType = 'null' | 'boolean' | 'integer' | 'number' | 'string' | 'array' | 'object';

/**
 * One schema, in 2020-12's vocabulary whatever its draft. References are links, never copies, so
 * the graph may have cycles; each cycle passes through a property or an item. Dynamic references
 * are already resolved to plain ones. A keyword that is absent, or that has no effect under the
 * schema's draft and the options, is `undefined`; the schema `true` has none.
 */
export interface SchemaNode {
  /** The document whose generated files hold this node. */
  document: SchemaDocument;
  /** Where the schema is written: a tree path and a JSON Pointer. */
  file: string;
  pointer: string;
  /** Set on document roots, definitions and `$ref` targets; unique within the document. */
  name?: string;

  /** The schema `false`. */
  never?: true;
  /** Applies beside the other keywords, like one more `allOf` member. */
  ref?: SchemaNode;
  types?: JsonType[];
  /** Boxed, because `null` is a legal constant. */
  const?: { value: Json };
  enum?: Json[];

  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;

  minLength?: number;
  maxLength?: number;
  pattern?: Pattern;
  format?: string;
  /** Whether `format` is checked. If so, it is one that the validators know. */
  assertsFormat?: boolean;
  /** The user's own check of `format`. Only generated validators can run it. */
  formatCheck?: FormatCheck;

  prefixItems?: SchemaNode[];
  items?: SchemaNode;
  contains?: SchemaNode;
  /** Only in 2020-12 do the items that match `contains` count as evaluated. */
  containsEvaluates?: boolean;
  minContains?: number;
  maxContains?: number;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: true;
  unevaluatedItems?: SchemaNode;

  properties?: Map<string, SchemaNode>;
  patternProperties?: { pattern: Pattern; schema: SchemaNode }[];
  additionalProperties?: SchemaNode;
  unevaluatedProperties?: SchemaNode;
  propertyNames?: SchemaNode;
  required?: string[];
  dependentRequired?: Map<string, string[]>;
  dependentSchemas?: Map<string, SchemaNode>;
  minProperties?: number;
  maxProperties?: number;
  /** A bag such as `ext`: it takes undeclared keys even if an overlay declares some. */
  staysOpen?: true;
  /** Undeclared keys are wanted: the schema asks for them, or the `objects` option does. */
  isOpen?: true;

  allOf?: SchemaNode[];
  anyOf?: SchemaNode[];
  oneOf?: SchemaNode[];
  not?: SchemaNode;
  /** `then` and `else` are not keys of the node itself, so that `await` never mistakes it. */
  conditional?: { condition: SchemaNode; whenTrue?: SchemaNode; whenFalse?: SchemaNode };

  title?: string;
  /** Left out of the model when the `descriptions` option is off. */
  description?: string;
  default?: { value: Json };
  deprecated?: true;
  readOnly?: true;
  writeOnly?: true;
}

/** `flags` is `u`, or empty for a pattern that is legal only outside Unicode mode. */
export interface Pattern {
  source: string;
  flags: 'u' | '';
}

/** A function `(text: string) => boolean` that a file of the user's exports. */
export interface FormatCheck {
  /** From the project's root, with forward slashes. */
  file: string;
  name: string;
}

export interface SchemaDocument {
  /** The path in the tree, with forward slashes: `media-buy/get-products-request.json`. */
  path: string;
  /** The path of its generated files, without extension; unique even where case is ignored. */
  module: string;
  /** The file name in PascalCase. Documents in different folders may share one. */
  name: string;
  root: SchemaNode;
  /** Every node of this document that has a `name`, the root first. */
  named: NamedNode[];
  /** Identifies the document's content. */
  digest: string;
  /** Whether a value of the root may name its schema in a `$schema` key, as config files do. */
  allowsSchemaKey: boolean;
  /** An OpenAPI document: it holds schemas but is none, so `named` lacks the root. */
  isContainer: boolean;
  /** The container that is made for the requests and replies of OpenAPI operations. */
  holdsOperations?: true;
  /** The other documents that it refers to. */
  dependencies: Set<SchemaDocument>;
}

export type NamedNode = SchemaNode & { name: string };

export type EnvelopeField = 'status' | 'context' | 'adcp_version' | 'replayed';

export interface ToolModel {
  /** The wire name: `get_products`. */
  name: string;
  /** The file name of its module and handler: `get-products`. */
  module: string;
  /** The name that its module exports: `getProducts`. */
  exportName: string;
  description?: string;
  /** What the manifest says of the tool's effects, beyond `adcp`. */
  hints?: { readOnly?: boolean; idempotent?: boolean; destructive?: boolean };
  request: SchemaDocument;
  response: SchemaDocument;
  /** False for a tool that is generated only because the runtime answers it. */
  hasHandler: boolean;
  /** For a tool that is made from an OpenAPI operation: the REST client's method. */
  operation?: string;
  adcp?: {
    protocol?: string;
    mutating: boolean;
    requiresIdempotencyKey: boolean;
    /** The fields that the runtime adds to this tool's replies. */
    envelope: EnvelopeField[];
  };
}

export interface AdcpModel {
  /** The full version: `3.1.18`. */
  version: string;
  errorCodes: Map<string, 'terminal' | 'correctable' | 'transient'>;
  /** By snake_case id. Both lists hold only tools that the tree has. */
  specialisms: Map<string, { protocol: string; requiredTools: string[]; exercisedTools: string[] }>;
}

export interface Model {
  /** Sorted by path. */
  documents: SchemaDocument[];
  /** Sorted by name. */
  tools: ToolModel[];
  /** Set for an AdCP tree only. */
  adcp?: AdcpModel;
  /** Set if the tree has OpenAPI operations. */
  api?: ApiModel;
}

export interface ModelOptions extends KitFlags {
  descriptions: boolean;
  /** For the whole tree, or by folder, file or `file#/pointer`, with `*` for the rest. */
  objects: ObjectsMode | Record<string, ObjectsMode>;
  /** For all formats, or by name, with `*` for the rest. */
  formats: FormatMode | Record<string, FormatMode | FormatCheck>;
  /** Whether a definition's name starts with its file's. */
  typeNames: 'prefixed' | 'plain';
  /** Names by file or `file#/pointer`. */
  rename: Record<string, string>;
  /** `ignore` is draft-07's literal rule; later drafts always apply the keywords beside `$ref`. */
  refSiblings: 'apply' | 'ignore';
  /** The draft of a schema that has no `$schema`. */
  defaultDraft: Draft;
  /** URL prefix to local folder. */
  remotes: Record<string, string>;
  /** A folder of schemas that each add to the tree's file of the same path. */
  overlay?: string;
  /** Keeps only these tools and the schemas that they reach. */
  tools?: string[];
}

/** `open` is JSON Schema's own rule: any key is allowed unless the schema forbids it. */
export type ObjectsMode = 'exact' | 'open';
export type FormatMode = 'assert' | 'annotate';
export type Draft = 'draft-04' | 'draft-06' | 'draft-07' | '2019-09' | '2020-12';
export type RawSchema = JsonObject | boolean;

/** What an emitter returns: text by path within the output folder. */
export type Files = Map<string, string>;
