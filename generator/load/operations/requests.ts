import { usualStyles, type Endpoint, type ParameterGroup } from '../../../runtime/rest/request.js';
import type { Serialisation } from '../../../runtime/rest/styles.js';
import { equal } from '../../../runtime/validation/equality.js';
import type { OperationModel } from '../../model/operations.js';
import type { SchemaNode } from '../../model/types.js';
import { isSwagger, mediaOf, rawBody, sentType, swaggerTypes, type Site } from './media.js';
import { textIn, Unreadable, type Field, type Part, type Reader } from './reader.js';
import { warnOfStrays } from './strays.js';

type Group = ParameterGroup | 'body';

/** By a parameter's `in`. Swagger gives a form's fields as parameters. */
const groups = new Map<unknown, Group>([
  ['path', 'path'],
  ['query', 'query'],
  ['header', 'headers'],
  ['cookie', 'cookies'],
  ['formData', 'body'],
]);

const delimited = ['form', 'spaceDelimited', 'pipeDelimited', 'deepObject'] as const;
const stylesIn: Record<Group, readonly Serialisation['style'][]> = {
  path: ['simple', 'label', 'matrix'],
  query: delimited,
  headers: ['simple'],
  cookies: ['form'],
  body: delimited,
};

const collectionFormats = new Map<unknown, Serialisation>([
  ['ssv', { style: 'spaceDelimited' }],
  ['pipes', { style: 'pipeDelimited' }],
  ['tsv', { style: 'tabDelimited' }],
  ['multi', { style: 'form', explode: true }],
]);

/** The client writes these itself, so a caller need not, whatever the document says. */
function isSupplied(group: Group, name: string, key: Endpoint['key']): boolean {
  if (group === 'headers' && /^(?:accept|content-type|authorization)$/i.test(name)) return true;
  if (typeof key !== 'object' || key.in !== group) return false;
  return group === 'headers' ? key.name.toLowerCase() === name.toLowerCase() : key.name === name;
}

function serialisationOf(part: Part, group: Group, site: Site): Serialisation {
  const usual = usualStyles[group];
  const { type, collectionFormat, content, allowReserved } = part.schema;
  if (isSwagger(site)) {
    if (type !== 'array') return usual;
    return collectionFormats.get(collectionFormat) ?? { style: usual.style };
  }
  if (Object.keys(content ?? {}).some((name) => name.includes('json'))) return { style: 'json' };
  const written = textIn(part, 'style') ?? usual.style;
  const style = stylesIn[group].find((each) => each === written);
  if (!style) throw new Unreadable(part, `The style "${written}" is not supported in ${group}.`);
  const explode = part.schema['explode'] ?? style === 'form';
  return {
    style,
    ...(explode === true && { explode }),
    ...(allowReserved === true && { allowReserved }),
  };
}

function parameterNode(part: Part, site: Site, reader: Reader): SchemaNode {
  const { builder, document } = reader;
  // In Swagger, a parameter is its own schema.
  const { required: _, ...schema } = part.schema;
  const holder = reader.parts(part, 'content')[0]?.[1] ?? part;
  const node =
    reader.schemaIn(holder) ??
    (isSwagger(site) ? builder.node({ ...part, schema }, document) : reader.node(part, {}));
  if (builder.keepsDescriptions) node.description ??= textIn(part, 'description');
  if (schema['deprecated'] === true) node.deprecated = true;
  return node;
}

/** An operation's own parameter replaces its path's one of the same name and place. */
function parametersOf({ pathItem, operation }: Site, reader: Reader): Part[] {
  const all = [pathItem, operation].flatMap((holder) => reader.parts(holder, 'parameters'));
  const keyOf = (part: Part) => `${textIn(part, 'in')} ${textIn(part, 'name')}`;
  return [...new Map(all.map(([, part]) => [keyOf(part), part])).values()];
}

type SetStyle = (group: Group, name: string, how: Serialisation) => void;
type Request = Pick<OperationModel, 'bodyKind'> &
  Pick<Endpoint, 'styles' | 'sends'> & { bodyTypes?: string[] };

export function readRequest(
  site: Site,
  key: Endpoint['key'],
  reader: Reader,
): Request & { node: SchemaNode } {
  const { operation, path } = site;
  const request: Request = {};
  const setStyle: SetStyle = (group, name, how) => {
    const styles = (request.styles ??= {});
    styles[group] = { ...styles[group], [name]: how };
  };
  const fields: Record<Group, Field[]> = {
    path: [],
    query: [],
    headers: [],
    cookies: [],
    body: [],
  };
  const inPath = Array.from(path.matchAll(/\{([^}]+)\}/g), ([, name = '']) => name);
  let holder = reader.part(operation, 'requestBody');

  for (const part of parametersOf(site, reader)) {
    const [name, place] = [textIn(part, 'name'), textIn(part, 'in')];
    const group = groups.get(place);
    if (!isSwagger(site)) warnOfStrays(part, 'an OpenAPI 3 parameter', reader);
    if (place === 'body' && isSwagger(site)) holder = part;
    else if (place === 'body')
      reader.warn(part, 'OpenAPI 3 takes a body as "requestBody", so this one is left out.');
    else if (!group || name === undefined) {
      throw new Unreadable(
        part,
        'A parameter needs a "name", and an "in" of path, query, header or cookie.',
      );
    } else if (group === 'path' && !inPath.includes(name)) {
      reader.warn(part, `${path} has no {${name}}, so this parameter is left out.`);
    } else {
      const isRequired =
        group === 'path' || (part.schema['required'] === true && !isSupplied(group, name, key));
      fields[group].push({ name, node: parameterNode(part, site, reader), isRequired });
      const how = serialisationOf(part, group, site);
      if (!equal(how, usualStyles[group])) setStyle(group, name, how);
    }
  }
  for (const name of new Set(inPath)) {
    if (fields.path.some((field) => field.name === name)) continue;
    reader.warn(operation, `No parameter describes {${name}}, so it is taken to be a string.`);
    fields.path.push({
      name,
      node: reader.node(operation, { types: ['string'] }),
      isRequired: true,
    });
  }

  const parts = Object.entries(fields).flatMap(([name, members]): Field[] => {
    if (members.length === 0) return [];
    // Closed, so that a tool's caller cannot add headers of its own to the API's key.
    const node = reader.object(
      { ...operation, pointer: `${operation.pointer}/${name}` },
      members,
      true,
    );
    return [{ name, node, isRequired: members.some(({ isRequired }) => isRequired) }];
  });

  const body =
    fields.body.length > 0
      ? swaggerForm(site, reader)
      : holder && readBody(holder, site, reader, setStyle);
  if (body?.field) parts.push(body.field);
  const node = reader.object(operation, parts, true);
  const { sends, bodyKind, bodyTypes } = body ?? {};
  return { ...request, sends, bodyKind, bodyTypes, node };
}

type Body = Pick<Request, 'sends' | 'bodyKind' | 'bodyTypes'> & { field?: Field };

function swaggerForm(site: Site, reader: Reader): Body {
  const types = swaggerTypes(site, 'consumes');
  const hasFile = parametersOf(site, reader).some(({ schema }) => schema['type'] === 'file');
  return hasFile || (types.length > 0 && types.every((type) => type.startsWith('multipart/')))
    ? { sends: 'multipart/form-data', bodyKind: 'files' }
    : { sends: 'application/x-www-form-urlencoded' };
}

function readBody(holder: Part, site: Site, reader: Reader, setStyle: SetStyle): Body {
  const media = mediaOf(holder, 'consumes', site, reader);
  if (!media) return {};
  const { kind, part } = media;
  if (site.method === 'get' || site.method === 'head') {
    const message = `fetch cannot send a body with ${site.method.toUpperCase()}, so it is left out.`;
    // Stripe gives every GET a body that can hold nothing.
    if (!equal(reader.written(part, 'schema', 'properties')?.schema, {}))
      reader.warn(holder, message);
    return {};
  }
  for (const [name, encoding] of reader.parts(part, 'encoding')) {
    const hasStyle = ['style', 'explode', 'allowReserved'].some((key) => key in encoding.schema);
    const isJson = textIn(encoding, 'contentType')?.includes('json');
    if (hasStyle) setStyle('body', name, serialisationOf(encoding, 'body', site));
    else if (isJson) setStyle('body', name, { style: 'json' });
  }
  const isRaw = kind === 'text' || kind === 'bytes';
  const node = isRaw ? rawBody(media, reader) : (reader.schemaIn(part) ?? reader.node(part, {}));
  return {
    field: { name: 'body', node, isRequired: holder.schema['required'] === true },
    sends: sentType(media),
    bodyTypes: media.offered,
    bodyKind: isRaw ? 'bytes' : kind === 'multipart' ? 'files' : undefined,
  };
}
