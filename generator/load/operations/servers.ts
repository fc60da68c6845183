import type { Endpoint } from '../../../runtime/rest/request.js';
import type { Site } from './media.js';
import { textIn, type Part, type Reader } from './reader.js';

/** The address of a document's first server, with its variables at their defaults. */
export function serverUrl(root: Part, reader: Reader): string | undefined {
  const host = textIn(root, 'host');
  const schemes = [root.schema['schemes'] ?? 'https'].flat();
  const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https';
  const server = reader.written(root, 'servers', '0');
  const url = server
    ? textIn(server, 'url')?.replaceAll(/\{([^}]+)\}/g, (whole, name: string) => {
        const value = reader.written(server, 'variables', name)?.schema['default'];
        // YAML reads a port without quotes as a number.
        return typeof value === 'string' || typeof value === 'number' ? String(value) : whole;
      })
    : host && `${scheme}://${host}${textIn(root, 'basePath') ?? ''}`;
  return url && /^https?:\/\/[^{]+$/.test(url) ? url : undefined;
}

const keyPlaces = new Map<unknown, 'query' | 'headers' | 'cookies'>([
  ['query', 'query'],
  ['header', 'headers'],
  ['cookie', 'cookies'],
]);

/** Where the first of an operation's security schemes wants the key. */
export function keyPlace({ root, operation }: Site, reader: Reader): Endpoint['key'] {
  const holder = 'security' in operation.schema ? operation : root;
  const choices = reader.parts(holder, 'security').map(([, { schema }]) => Object.keys(schema));
  if (holder === operation && choices.length === 0) return 'none';
  const schemes =
    reader.written(root, 'components', 'securitySchemes') ??
    reader.written(root, 'securityDefinitions');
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
  const [place, field] = [keyPlaces.get(scheme.schema['in']), textIn(scheme, 'name')];
  const kind = (textIn(scheme, 'scheme') ?? textIn(scheme, 'type') ?? '').toLowerCase();
  if (scheme.schema['type'] === 'apiKey' && place && field) return { in: place, name: field };
  if (kind === 'basic') return kind;
  if (!['bearer', 'oauth2', 'openidconnect'].includes(kind)) {
    reader.warn(
      scheme,
      `The client cannot do "${kind}" authentication. Give it a fetch that does.`,
    );
  }
  return undefined;
}
