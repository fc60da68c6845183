import type { Endpoint } from '../../runtime/rest/request.js';
import type { NamedNode, SchemaDocument, SchemaNode } from './types.js';

export interface OperationModel {
  /** The client's method: `getPet`. */
  name: string;
  summary?: string;
  deprecated?: boolean;
  endpoint: Endpoint;
  /** All that the document offers to callers, of which the endpoint has the client's choice. */
  offers: {
    sends: string[];
    accepts: string[];
    /** Those of its successful replies: `200`, `2XX` or `default`. */
    statuses: string[];
    /** Each is the keys that a caller may give together. An empty one lets anyone in. */
    keys: string[][];
  };
  /** `{ path, query, headers, cookies, body }`, each only if the operation has it. */
  request: NamedNode;
  /** The body of any 2xx, or null where there is none. */
  response: NamedNode;
  /** `{ status, body }` for the other replies, if the document lists any. */
  error?: NamedNode;
  /** What the client sends or gives in place of a JSON value. */
  bodyKind?: 'files' | 'bytes';
  givesBytes?: boolean;
}

/** The operations of all of a tree's OpenAPI documents. */
export interface ApiModel {
  /** Holds the schemas of every operation. */
  document: SchemaDocument;
  operations: OperationModel[];
  /** The first server, if its address is whole. */
  url?: string;
}

/** The body of each of an operation's other replies, by `404`, `4XX` or `default`. */
export function errorBodies({ error }: OperationModel): Map<string, SchemaNode> {
  const entries = (error?.anyOf ?? []).flatMap(({ properties }) => {
    const [status, body] = [properties?.get('status'), properties?.get('body')];
    const range = status?.minimum === undefined ? 'default' : `${status.minimum / 100}XX`;
    return body
      ? [[status?.const ? JSON.stringify(status.const.value) : range, body] as const]
      : [];
  });
  return new Map(entries);
}
