import { isRecord } from '../../../runtime/json.js';
import type { Endpoint } from '../../../runtime/rest/request.js';
import { memoize } from '../../model/collections.js';
import type { Site } from './media.js';
import { textIn, type Part, type Reader } from './reader.js';

/** The address of a document's first server, with its variables at their defaults. */
export function serverUrl(root: Part, reader: Reader): string | undefined {
  // Joined as they are, `a.example` and `v1` would name another host.
  const host = textIn(root, 'host')?.replace(/\/$/, '');
  const basePath = textIn(root, 'basePath')?.replace(/^\/?/, '/') ?? '';
  const schemes = [root.schema['schemes'] ?? 'https'].flat();
  const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https';
  const server = reader.written(root, 'servers', '0');
  const url = server
    ? textIn(server, 'url')?.replaceAll(/\{([^}]+)\}/g, (whole, name: string) => {
        const value = reader.written(server, 'variables', name)?.schema['default'];
        // YAML reads a port without quotes as a number.
        return typeof value === 'string' || typeof value === 'number' ? String(value) : whole;
      })
    : host && (host.includes('://') ? host : `${scheme}://${host}`) + basePath;
  return url && /^https?:\/\/[^{]+$/.test(url) ? url : undefined;
}

const keyPlaces = new Map<unknown, 'query' | 'headers' | 'cookies'>([
  ['query', 'query'],
  ['header', 'headers'],
  ['cookie', 'cookies'],
]);

function securityOf({ root, operation }: Site, reader: Reader) {
  const holder = 'security' in operation.schema ? operation : root;
  const needs = reader.parts(holder, 'security').map(([, { schema }]) => schema);
  const choices = needs.map((each) => Object.keys(each));
  const schemes =
    reader.written(root, 'components', 'securitySchemes') ??
    reader.written(root, 'securityDefinitions');
  return { holder, needs, choices, schemes };
}

function placeOf(scheme: Part): Endpoint['key'] {
  const [place, name] = [keyPlaces.get(scheme.schema['in']), textIn(scheme, 'name')];
  if (scheme.schema['type'] === 'apiKey' && place && name) return { in: place, name };
  return kindOf(scheme) === 'basic' ? 'basic' : undefined;
}

function kindOf(scheme: Part): string {
  const kind = (textIn(scheme, 'scheme') ?? textIn(scheme, 'type') ?? '').toLowerCase();
  return ['oauth2', 'openidconnect'].includes(kind) ? 'bearer' : kind;
}

const appliesSecurity = memoize(({ schema }: Part) => {
  const operations = Object.values(schema['paths'] ?? {}).flatMap((item) =>
    Object.values(item ?? {}),
  );
  return [schema, ...operations].some((each) => isRecord(each) && 'security' in each);
});

/** The sets of keys that an operation takes, with their scopes: `headers.x-key`, `bearer`, `scope "read"`. */
export function keyChoices(site: Site, reader: Reader): string[][] {
  const { needs, schemes } = securityOf(site, reader);
  const describe = (name: string) => {
    const scheme = schemes && reader.part(schemes, name);
    const place = scheme && placeOf(scheme);
    if (typeof place !== 'object') return scheme ? kindOf(scheme) : name;
    return `${place.in}.${place.in === 'headers' ? place.name.toLowerCase() : place.name}`;
  };
  const implied = appliesSecurity(site.root) ? [] : Object.keys(schemes?.schema ?? {});
  const stated = needs.map((each) =>
    Object.entries(each).flatMap(([name, scopes]) => [
      describe(name),
      ...(Array.isArray(scopes) ? scopes.map((scope) => `scope ${JSON.stringify(scope)}`) : []),
    ]),
  );
  const all = [...stated, ...implied.map((name) => [describe(name)])];
  return all.length > 0 ? all : [[]];
}

/** Where the first of an operation's security schemes wants the key. */
export function keyPlace(site: Site, reader: Reader): Endpoint['key'] {
  const { holder, choices, schemes } = securityOf(site, reader);
  if (holder === site.operation && choices.length === 0) return 'none';
  // Many documents describe their scheme, and never say that it applies.
  const [name, ...others] =
    choices.find((names) => names.length > 0) ?? Object.keys(schemes?.schema ?? {}).slice(0, 1);
  const scheme = schemes && name !== undefined && reader.part(schemes, name);
  if (!scheme) return undefined;
  if (others.length > 0) {
    reader.warn(
      scheme,
      `The client's token is for ${name}. Give ${others.join(' and ')} in its headers.`,
    );
  }
  const [place, kind] = [placeOf(scheme), kindOf(scheme)];
  if (!place && kind !== 'bearer') {
    reader.warn(
      scheme,
      `The client cannot do "${kind}" authentication. Give it a fetch that does.`,
    );
  }
  return place;
}
