import { once } from 'node:events';
import { createServer } from 'node:http';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { prepare } from '../../runtime/rest/request.js';
import { ApiError, clientOf } from '../../runtime/rest/send.js';

const url = 'http://api.invalid/v1';

test('a path parameter stays in its segment, or is refused', () => {
  const piece = fc.constantFrom(
    '.',
    '/',
    '\\',
    '?',
    '#',
    '%2e',
    '%2F',
    '\t',
    ' ',
    'é',
    '{id}',
    '$&',
  );
  const style = fc.constantFrom('simple', 'label', 'matrix');
  const property = fc.property(fc.array(piece, { maxLength: 3 }), style, (pieces, style) => {
    const id = pieces.join('');
    const endpoint = { method: 'GET', path: '/pots/{id}/lid', styles: { path: { id: { style } } } };
    const written = { simple: id, label: `.${id}`, matrix: id ? `;id=${id}` : ';id' }[style];
    const send = () => prepare(endpoint, { path: { id } }, { url })[0];
    if (['', '.', '..'].includes(written)) return assert.throws(send, /GET \/pots\/\{id\}\/lid: /);
    assert.equal(send().pathname.split('/').map(decodeURIComponent), [
      '',
      'v1',
      'pots',
      written,
      'lid',
    ]);
    assert.is(send().search + send().hash, '');
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a value in a query, a form or a cookie stays one value', () => {
  const styles = { query: { b: { style: 'form', allowReserved: true } } };
  const endpoint = {
    method: 'POST',
    path: '/?beta=1#x',
    styles,
    sends: 'application/x-www-form-urlencoded',
  };
  const property = fc.property(fc.string(), (a) => {
    const request = { query: { a, b: a }, cookies: { a }, body: { a } };
    const [address, { body, headers }] = prepare(endpoint, request, { url });
    assert.equal(
      [...address.searchParams],
      [
        ['beta', '1'],
        ['a', a],
        ['b', a],
      ],
    );
    assert.equal([...new URLSearchParams(body)], [['a', a]]);
    assert.is(headers.get('cookie'), `a=${encodeURIComponent(a)}`);
  });
  fc.assert(property, { seed: 1 });
});

test('the key goes where the document says', () => {
  const sent = (key) => {
    const [address, { headers }] = prepare(
      { method: 'GET', path: '/', key },
      {},
      { url, token: 'a:é' },
    );
    return address.search + [...headers].join();
  };
  assert.is(sent(undefined), 'authorization,Bearer a:é');
  assert.is(sent('basic'), 'authorization,Basic YTrDqQ==');
  assert.is(sent({ in: 'query', name: 'key' }), '?key=a%3A%C3%A9');
  assert.is(sent('none'), '');
});

test('a header or parameter that the caller gives replaces the key', () => {
  const sent = (key, request, given) => {
    const common = { url, token: 'k', headers: given };
    const [address, { headers }] = prepare({ method: 'GET', path: '/', key }, request, common);
    return address.search + [...headers].join();
  };
  const [inHeader, inQuery] = ['headers', 'query'].map((place) => ({ in: place, name: 'Key' }));
  assert.is(sent(undefined, {}, { Authorization: 'Bearer other' }), 'authorization,Bearer other');
  assert.is(sent(inHeader, { headers: { key: 'other' } }), 'key,other');
  assert.is(sent(inHeader, { headers: { Key: undefined } }), 'key,k');
  assert.is(sent(inQuery, { query: { Key: 'other' } }), '?Key=other');
  assert.is(sent(inQuery, { query: { Key: undefined } }), '?Key=k');
});

test("a parameter in the path's own query is filled in, and a null form is no body", () => {
  const endpoint = { method: 'POST', path: '/find?q={q}&v=1', sends: 'multipart/form-data' };
  const [address, { body }] = prepare(endpoint, { path: { q: 'a&b' }, body: null }, { url });
  assert.equal([address.search, body], ['?q=a%26b&v=1', null]);
});

test('replies, refusals, redirects and the time limit', async () => {
  const seen = [];
  const server = createServer((request, reply) => {
    seen.push(request.url);
    const [status, headers, body] = {
      '/json': [200, { 'content-type': 'application/json' }, '{"a":1}'],
      '/empty': [204, {}, ''],
      '/page': [200, { 'content-type': 'text/html' }, '<p>'],
      '/refusal': [422, { 'content-type': 'application/problem+json' }, '{"a":2}'],
      '/moved': [307, { location: '/json' }, ''],
      '/endless': [200, {}],
    }[request.url];
    reply.writeHead(status, headers);
    if (body === undefined) reply.write('[');
    else reply.end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const endpoints = { get: { method: 'GET', path: '/{name}', accepts: 'application/json' } };
  const client = clientOf(endpoints, {
    url: `http://127.0.0.1:${server.address().port}`,
    token: 'k',
  });
  const get = (name, options) => client.get({ path: { name } }, options).catch((error) => error);
  try {
    assert.is((await get('moved')).status, 307);
    assert.equal(seen, ['/moved']);
    assert.equal([await get('json'), await get('empty')], [{ a: 1 }, null]);
    assert.instance(await get('page'), ApiError);
    assert.equal((await get('refusal')).body, { a: 2 });
    assert.is((await get('endless', { timeoutMs: 50 })).name, 'TimeoutError');
    assert.is(await get('json', { signal: AbortSignal.abort('stop') }), 'stop');
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test.run();
