import { createRequire } from 'node:module';
import { join } from 'node:path';
import Fastify, { type FastifyPluginCallback, type FastifySchema } from 'fastify';
import { installPeers } from '../../peers.js';

export const key = 'the-key';
export const values = {
  string: 'blue',
  array: ['blue', 'black', 'brown'],
  object: { R: 100, G: 200, B: 150 },
};
type Kind = keyof typeof values;

/** How `color` is written as a string, an array and an object, by OpenAPI 3.0.4 and RFC 6570. */
const written: [place: string, style: string, explode: boolean, ...texts: string[]][] = [
  ['params', 'simple', false, 'blue', 'blue,black,brown', 'R,100,G,200,B,150'],
  ['params', 'simple', true, 'blue', 'blue,black,brown', 'R=100,G=200,B=150'],
  ['params', 'label', false, '.blue', '.blue,black,brown', '.R,100,G,200,B,150'],
  ['params', 'label', true, '.blue', '.blue.black.brown', '.R=100.G=200.B=150'],
  ['params', 'matrix', false, ';color=blue', ';color=blue,black,brown', ';color=R,100,G,200,B,150'],
  [
    'params',
    'matrix',
    true,
    ';color=blue',
    ';color=blue;color=black;color=brown',
    ';R=100;G=200;B=150',
  ],
  ['querystring', 'form', false, 'color=blue', 'color=blue,black,brown', 'color=R,100,G,200,B,150'],
  [
    'querystring',
    'form',
    true,
    'color=blue',
    'color=blue&color=black&color=brown',
    'R=100&G=200&B=150',
  ],
  [
    'querystring',
    'spaceDelimited',
    false,
    '',
    'color=blue%20black%20brown',
    'color=R%20100%20G%20200%20B%20150',
  ],
  [
    'querystring',
    'pipeDelimited',
    false,
    '',
    'color=blue%7Cblack%7Cbrown',
    'color=R%7C100%7CG%7C200%7CB%7C150',
  ],
  ['querystring', 'deepObject', true, '', '', 'color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150'],
  ['headers', 'simple', false, 'blue', 'blue,black,brown', 'R,100,G,200,B,150'],
  ['headers', 'simple', true, 'blue', 'blue,black,brown', 'R=100,G=200,B=150'],
  ['cookies', 'form', false, 'color=blue', 'color=blue,black,brown', 'color=R,100,G,200,B,150'],
];

export const styleCases = written
  .flatMap(([place, style, explode, ...texts]) =>
    (Object.keys(values) as Kind[]).map((kind, at) => ({
      place,
      style,
      explode,
      kind,
      text: texts[at],
    })),
  )
  .filter(({ text }) => text !== '')
  .map((each, index) => ({ ...each, operationId: `style${index}` }));

const text = { type: 'string' };
const object = (properties: object, required: string[] = []) => ({
  type: 'object',
  properties,
  required,
});
const order = object(
  { id: text, units: { type: 'integer', minimum: 1 }, tags: { type: 'array', items: text } },
  ['units'],
);

/** Fastify, which publishes its own OpenAPI document. Fastify cannot parse most styles, so it echoes them. */
export async function startApi(elsewhere: string) {
  const require = createRequire(join(installPeers('@fastify/swagger@9.9.5'), 'index.js'));
  const app = Fastify();
  const securitySchemes = { key: { type: 'apiKey', in: 'header', name: 'x-api-key' } };
  await app.register(
    require('@fastify/swagger') as FastifyPluginCallback<Record<string, unknown>>,
    {
      openapi: { components: { securitySchemes }, security: [{ key: [] }] },
      transformObject: ({ openapiObject }: { openapiObject: Document }) =>
        withStyles(openapiObject),
    },
  );
  app.addHook('onRequest', async ({ headers, url }, reply) => {
    if (headers['x-api-key'] !== key && url !== '/openapi.json') await reply.code(401).send({});
  });
  app.addContentTypeParser(
    /^[\w/-]+form/,
    { parseAs: 'buffer' },
    async ({ headers }: { headers: object }, bytes: Buffer) => {
      const form = await new Response(bytes, { headers: { ...headers } }).formData();
      const fields = [...form].map(async ([name, value]) => [
        name,
        typeof value === 'string' ? value : await value.text(),
      ]);
      return Object.fromEntries(await Promise.all(fields)) as object;
    },
  );
  const schema = (operationId: string, more: object) => ({
    schema: { operationId, ...more } as FastifySchema,
  });

  for (const { operationId, place, kind } of styleCases) {
    const described = {
      [place]: object({ color: { type: kind } }),
      response: { 200: object({ text }) },
    };
    const options = { ...schema(operationId, described), validatorCompiler: () => () => true };
    app.get(
      `/${operationId}${place === 'params' ? '/:color' : ''}`,
      options,
      ({ url, headers }) => {
        return { text: headers['color'] ?? headers.cookie ?? url.slice(operationId.length + 2) };
      },
    );
  }
  const refusal = object({ message: text }, ['message']);
  const response = { 200: order, 400: refusal };
  const params = object({ id: text });
  for (const [name, type] of Object.entries({
    Json: 'application/json',
    Form: 'application/x-www-form-urlencoded',
    Files: 'multipart/form-data',
  })) {
    const options = schema(`putOrder${name}`, { params, body: order, consumes: [type], response });
    app.put(`/${name}/:id`, options, (request) => ({
      ...(request.params as object),
      ...(request.body as object),
    }));
  }
  app.get('/moved', schema('getMoved', {}), (_, reply) => reply.redirect(elsewhere, 307));
  app.get('/openapi.json', schema('document', { hide: true }), () =>
    (app as unknown as { swagger(): object }).swagger(),
  );
  return { url: await app.listen({ port: 0, host: '127.0.0.1' }), close: () => app.close() };
}

interface Document {
  paths: Record<string, { get?: { operationId: string; parameters: object[] } }>;
}

/** The plugin has a setting only for the styles of a query. */
function withStyles(document: Document): Document {
  for (const { get } of Object.values(document.paths)) {
    const found = styleCases.find(({ operationId }) => operationId === get?.operationId);
    if (found)
      Object.assign(get?.parameters[0] ?? {}, { style: found.style, explode: found.explode });
  }
  return document;
}
