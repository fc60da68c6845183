import { isJsonType, isTextType } from '../../../runtime/rest/request.js';
import type { SchemaNode } from '../../model/types.js';
import { openApiVersion } from '../resolve/openapi.js';
import type { Part, Reader } from './reader.js';
import { warnOfStrays } from './strays.js';

/** An operation, with the objects around it. */
export interface Site {
  root: Part;
  pathItem: Part;
  operation: Part;
  path: string;
  method: string;
}

/** One way in which a body is written. `part` has its `schema`. */
export interface Media {
  type: string;
  kind: (typeof kinds)[number];
  part: Part;
  /** Every media type of the body, this one too, without parameters such as `charset`. */
  offered: string[];
}

/** The most useful first. */
const kinds = ['json', 'form', 'multipart', 'bytes', 'text'] as const;

function kindOf(type: string, { schema }: Part): Media['kind'] {
  if (isJsonType(type)) return 'json';
  if (type.startsWith('application/x-www-form-urlencoded')) return 'form';
  if (type.startsWith('multipart/form-data')) return 'multipart';
  if (isTextType(type)) return 'text';
  // Spring and Kubernetes write `*/*` for JSON.
  const isFile = /"(?:format":"binary|type":"file)"/.test(JSON.stringify(schema['schema'] ?? {}));
  return type === '*/*' && !isFile ? 'json' : 'bytes';
}

export function isSwagger({ root }: Site): boolean {
  return openApiVersion(root.file) === '2.0';
}

/** Swagger lists the media types for a whole operation, or for the document. */
export function swaggerTypes({ operation, root }: Site, key: 'consumes' | 'produces'): string[] {
  const listed = [operation.schema[key] ?? root.schema[key] ?? []].flat();
  return listed.filter((type) => typeof type === 'string');
}

/** How the client sends or reads the body that a request body or a reply describes, if any. */
export function mediaOf(
  holder: Part,
  key: 'consumes' | 'produces',
  site: Site,
  reader: Reader,
): Media | undefined {
  let choices = reader.parts(holder, 'content');
  if (!isSwagger(site)) warnOfStrays(holder, 'an OpenAPI 3 body', reader);
  for (const [, part] of choices) warnOfStrays(part, 'a media type', reader);
  const schema = isSwagger(site) && reader.written(holder, 'schema');
  if (schema) {
    const isFile = schema.schema['type'] === 'file';
    const types = swaggerTypes(site, key).filter((type) => !isFile || !isJsonType(type));
    if (types.length === 0) types.push(isFile ? 'application/octet-stream' : 'application/json');
    choices = types.map((type) => [type, holder]);
  }
  const rank = ({ type, kind }: Omit<Media, 'offered'>) =>
    kinds.indexOf(kind) * 2 + Number(type !== 'application/json');
  const [chosen, ...others] = choices
    .map(([type, part]) => ({ type, kind: kindOf(type, part), part }))
    .sort((a, b) => rank(a) - rank(b));
  const stream = others.find(({ type }) => type.includes('event-stream'));
  if (stream) reader.warn(stream.part, 'The client reads only the reply that is not streamed.');
  if (!chosen) return undefined;
  const offered = [chosen, ...others].map((each) =>
    sentType(each)
      .replace(/\s*;.*/, '')
      .toLowerCase(),
  );
  return { ...chosen, offered };
}

/** A wildcard cannot be a `Content-Type`. */
export function sentType({ type, kind }: Pick<Media, 'type' | 'kind'>): string {
  return kind === 'json' && type.includes('*') ? 'application/json' : type;
}

/** A body that the client does not write or read itself, as the text that it is. */
export function rawBody({ type, kind, part }: Media, reader: Reader): SchemaNode {
  if (kind === 'text' && /xml|yaml|event-stream|ndjson/.test(type)) {
    reader.warn(part, `${type} is not parsed or streamed: the client passes it whole, as text.`);
  }
  return reader.node(part, { types: ['string'] });
}
