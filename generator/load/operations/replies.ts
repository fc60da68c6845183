import { memoize } from '../../model/collections.js';
import type { SchemaNode } from '../../model/types.js';
import { mediaOf, rawBody, type Media, type Site } from './media.js';
import type { Part, Reader } from './reader.js';

interface Replies {
  response: SchemaNode;
  error?: SchemaNode;
  accepts?: string;
  replyTypes: string[];
  statuses: string[];
  givesBytes?: boolean;
}

/** Many operations share one reply, such as a 404, and so share its node. */
const errorArmsOf = memoize((_reply: Part) => new Map<string, SchemaNode>());

export function readReplies(site: Site, reader: Reader): Replies {
  const { operation } = site;
  const all = reader.parts(operation, 'responses').map(([status, part]) => {
    return { status, part, media: mediaOf(part, 'produces', site, reader) };
  });
  const has2xx = all.some(({ status }) => status.startsWith('2'));
  const successes = all.filter(({ status }) =>
    has2xx ? status.startsWith('2') : status === 'default',
  );
  const failures = all.filter((reply) => !successes.includes(reply));

  const bodyOf = (part: Part, media: Media | undefined): SchemaNode => {
    if (!media || site.method === 'head') return reader.node(part, { types: ['null'] });
    if (media.kind === 'text') return rawBody(media, reader);
    return (media.kind === 'json' && reader.schemaIn(media.part)) || reader.node(part, {});
  };
  const bodies = successes.map(({ part, media }) => bodyOf(part, media));
  const place = reader.written(operation, 'responses') ?? operation;
  const union = bodies.length > 1 ? { anyOf: bodies } : bodies.length > 0 && { allOf: bodies };

  const arms = failures.map(({ status, part, media }) => {
    const known = errorArmsOf(part);
    const fields = () => [
      { name: 'status', node: reader.node(part, statusesOf(status)), isRequired: true },
      { name: 'body', node: media ? bodyOf(part, media) : reader.node(part, {}), isRequired: true },
    ];
    const arm = known.get(status) ?? reader.object(part, fields(), false);
    known.set(status, arm);
    return arm;
  });

  const offered = successes.flatMap(({ media }) => media ?? []);
  const isFile = ({ kind }: Media) => kind !== 'json' && kind !== 'text';
  // To the client, a bare `*/*` means JSON or text.
  const types = offered.map((it) => (isFile(it) && it.type === '*/*' ? '*/*;q=1' : it.type));
  return {
    response: reader.node(place, union || {}),
    error: arms.length > 0 ? reader.node(place, { anyOf: arms }) : undefined,
    accepts: [...new Set(types)].join(', ') || undefined,
    replyTypes: offered.flatMap((media) => media.offered),
    statuses: successes.map(({ status }) => status),
    givesBytes: successes.length > 0 && offered.filter(isFile).length === successes.length,
  };
}

function statusesOf(status: string): Partial<SchemaNode> {
  if (/^\d+$/.test(status)) return { const: { value: Number(status) } };
  const minimum = Number(/^(\d)XX$/i.exec(status)?.[1]) * 100;
  return { types: ['integer'], ...(minimum > 0 && { minimum, maximum: minimum + 99 }) };
}
