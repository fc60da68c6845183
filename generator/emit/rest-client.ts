import type { Json } from '../../runtime/json.js';
import type { ApiModel, OperationModel } from '../model/operations.js';
import type { Model, ToolModel } from '../model/types.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { commentText, importPath, literal, propertyKey, quote } from './source.js';
import { copyOf } from './support.js';

/** `client.ts` calls the API, unless the tree also has tools of its own for it to call. */
export function restClientPath({ tools }: Model): string {
  return tools.every(({ operation }) => operation) ? layout.client : layout.restClient;
}

/** The REST client, what it imports, and what the handlers of its tools import. By path. */
export function emitRestClient(model: Model, api: ApiModel): [string, string][] {
  const path = restClientPath(model);
  const client = render('rest-client.ts.hbs', {
    supportModule: quote(importPath(path, layout.support('rest'))),
    typesModule: quote(importPath(path, layout.types(api.document))),
    url: api.url && quote(api.url),
    operations: api.operations.map(methodOf),
  });
  const used = Array.from(client.matchAll(/(?<=\brest\.)\w+/g), ([name]) => name);
  const files: [string, string][] = [
    [path, client],
    [layout.support('rest'), copyOf('rest', used)],
  ];
  if (model.tools.some(({ operation }) => operation)) {
    const clientModule = quote(importPath(layout.forward, path));
    files.push([layout.forward, render('forward.ts.hbs', { clientModule })]);
  }
  return files;
}

function methodOf(operation: OperationModel) {
  const { name, summary, deprecated, endpoint, request, response, error, bodyKind } = operation;
  const notes = [
    summary?.trim(),
    `\`${endpoint.method} ${endpoint.path}\``,
    deprecated && '@deprecated',
  ];
  const wrapper = bodyKind === 'files' ? 'WithFiles' : 'WithBytes';
  const facts = Object.entries(endpoint).filter(([, value]) => value !== undefined);
  return {
    key: propertyKey(name),
    notes: commentText(notes.filter(Boolean).join('\n')).split('\n'),
    isOptional: !request.required,
    request: bodyKind ? `rest.${wrapper}<api.${request.name}>` : `api.${request.name}`,
    response: operation.givesBytes ? 'Blob' : `api.${response.name}`,
    error: error?.name,
    endpoint: literal(Object.fromEntries(facts) as Json),
  };
}

/** The first text of the handler of a tool that is made from an operation. */
export function forwardingHandler(tool: ToolModel, outPath: string): string | undefined {
  if (tool.operation === undefined) return undefined;
  const module = (path: string) => quote(`${outPath}/${path.replace(/ts$/, 'js')}`);
  const { allOf, anyOf = allOf } = tool.response.root.ref ?? {};
  return render('forwarding-handler.ts.hbs', {
    exportName: tool.exportName,
    method: tool.operation,
    hasNoReply: anyOf?.every(({ types }) => types?.join() === 'null'),
    toolModule: module(layout.tool(tool)),
    forwardModule: module(layout.forward),
  });
}
