import { digest } from '../../digest.js';
import { pascalCase, stem } from '../../model/names.js';
import type { ApiModel, OperationModel } from '../../model/operations.js';
import type { SchemaNode } from '../../model/types.js';
import type { Builder } from '../build/builder.js';
import type { Diagnostics } from '../files/diagnostics.js';
import type { SourceFile } from '../files/source-files.js';
import { hasPaths } from '../resolve/openapi.js';
import type { Resolver } from '../resolve/resolver.js';
import type { Tree } from '../resolve/tree.js';
import { isSwagger, type Site } from './media.js';
import { Reader, textIn, Unreadable, type Part } from './reader.js';
import { readReplies } from './replies.js';
import { readRequest } from './requests.js';
import { keyChoices, keyPlace, serverUrl } from './servers.js';
import { methods, warnOfStrays } from './strays.js';

/** What an OpenAPI object may hold that nothing is generated for, and what to say of it. */
const unsupported = {
  webhooks: 'Webhooks are not generated. The schemas that they refer to are.',
  callbacks: 'Callbacks are not generated. The schemas that they refer to are.',
  trace: 'fetch cannot send TRACE, so this operation is left out.',
  additionalOperations: 'Operations with methods of their own are left out.',
  servers: "The client calls only its own url. For this server, make a client with this one's.",
};

/** The operations of those files that are OpenAPI documents. Call it once they are built. */
export function readApi(
  files: SourceFile[],
  context: { tree: Tree; builder: Builder; resolver: Resolver; diagnostics: Diagnostics },
): ApiModel | undefined {
  const { tree, builder, resolver, diagnostics } = context;
  const roots = files.filter(hasPaths).map((file) => resolver.at(file, '') as Part);
  const [first] = roots;
  if (!first) return undefined;
  let name = 'operations';
  while ([...tree.files.keys()].some((path) => stem(path) === name)) name = `api-${name}`;
  const document = builder.build({ ...first.file, path: `${name}.json`, text: '', value: {} });
  Object.assign(document, { isContainer: true, holdsOperations: true });
  const reader = new Reader(document, builder, resolver, diagnostics);

  const operations = new Map<string, OperationModel>();
  const attempt = (subject: string, read: () => void) => {
    try {
      read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      reader.warn(error.part, `${error.message} So ${subject} is left out.`);
    }
  };
  for (const root of roots) {
    warnOfUnsupported(root, ['webhooks'], reader);
    for (const path of Object.keys(root.schema['paths'] ?? {})) {
      attempt(path, () => {
        const pathItem = !path.startsWith('x-') && reader.part(root, 'paths', path);
        const written = reader.written(root, 'paths', path);
        if (!pathItem || !written) return;
        if (
          '$ref' in written.schema &&
          [...methods, 'parameters'].some((key) => key in written.schema)
        ) {
          reader.warn(written, 'Operations and parameters beside a path\'s "$ref" are left out.');
        }
        warnOfStrays(pathItem, 'a path', reader);
        warnOfUnsupported(pathItem, ['trace', 'additionalOperations', 'servers'], reader);
        for (const method of Object.keys(pathItem.schema).filter((key) => methods.includes(key))) {
          attempt(`${method.toUpperCase()} ${path}`, () => {
            const operation = reader.part(pathItem, method);
            if (!operation) return;
            const site = { root, pathItem, operation, path, method };
            const typeName = freeName(site, operations, reader);
            operations.set(methodName(typeName), readOperation(site, typeName, reader));
          });
        }
      });
    }
  }
  builder.readQueued();
  const read = new Set(files.filter(hasPaths));
  builder.locations.forEach(({ file }, node) => node.document === document && read.add(file));
  const digestOf = (file: SourceFile) => builder.documents.get(file)?.digest ?? digest(file.text);
  document.digest = digest(Array.from(read, digestOf).join());
  // With several APIs, any default would send one's key and calls to another.
  const [url, ...others] = new Set(roots.map((root) => serverUrl(root, reader)));
  return {
    document,
    operations: [...operations.values()],
    url: others.length > 0 ? undefined : url,
  };
}

function warnOfUnsupported(part: Part, keys: (keyof typeof unsupported)[], reader: Reader): void {
  for (const key of keys) {
    if (Object.keys(part.schema[key] ?? {}).length === 0) continue;
    reader.warn({ ...part, pointer: `${part.pointer}/${key}` }, unsupported[key]);
  }
}

/** From the `operationId`, or else the route: `GET /pets/{id}` is `GetPetsById`. */
function freeName(site: Site, taken: Map<string, unknown>, reader: Reader): string {
  const { operation, method, path } = site;
  const byRoute = pascalCase(`${method} ${path.replaceAll('{', ' by ')}`);
  const id = textIn(operation, 'operationId');
  // A client with a `then` would be taken for a promise.
  const wanted = id && methodName(pascalCase(id)) !== 'then' ? pascalCase(id) : byRoute;
  if (!taken.has(methodName(wanted))) return wanted;
  let name = byRoute;
  for (let count = 2; taken.has(methodName(name)); count++) name = `${byRoute}${count}`;
  reader.warn(operation, `Another operation is named ${wanted}, so this one is ${name}.`);
  return name;
}

/** A first word in capitals is lowered whole: `DNSList` is `dnsList`. */
function methodName(typeName: string): string {
  return typeName.replace(/^\p{Lu}+(?!\p{Ll})|^./u, (start) => start.toLowerCase());
}

function readOperation(site: Site, typeName: string, reader: Reader): OperationModel {
  const { operation, method, path } = site;
  warnOfUnsupported(operation, ['callbacks', 'servers'], reader);
  warnOfStrays(
    operation,
    isSwagger(site) ? 'a Swagger operation' : 'an OpenAPI 3 operation',
    reader,
  );
  const key = keyPlace(site, reader);
  const { node: request, bodyKind, bodyTypes, ...sending } = readRequest(site, key, reader);
  const { response, error, accepts, replyTypes, statuses, givesBytes } = readReplies(site, reader);
  const named = (node: SchemaNode, role: string) => {
    reader.builder.shared.add(node);
    return Object.assign(node, { name: typeName + role });
  };
  const summary = textIn(operation, 'summary') ?? textIn(operation, 'description');
  return {
    name: methodName(typeName),
    summary: reader.builder.keepsDescriptions ? summary : undefined,
    deprecated: operation.schema['deprecated'] === true,
    endpoint: {
      method: method.toUpperCase(),
      path: path.replace(/^\/?/, '/'),
      ...sending,
      accepts,
      key,
    },
    offers: {
      sends: bodyTypes ?? [sending.sends ?? []].flat(),
      accepts: replyTypes,
      statuses,
      keys: keyChoices(site, reader),
    },
    request: named(request, 'Request'),
    response: named(response, 'Response'),
    error: error && named(error, 'Error'),
    bodyKind,
    givesBytes,
  };
}

/** Leaves out the operations whose schemas were dropped for a flaw. */
export function dropFlawedOperations(
  api: ApiModel,
  builder: Builder,
  diagnostics: Diagnostics,
): void {
  const { file } = builder.locations.get(api.document.root) ?? {};
  api.operations = api.operations.filter(({ name, request, response, error }) => {
    const nodes = [request, response, error ?? []].flat();
    if (nodes.every((node) => builder.shared.has(node))) return true;
    for (const node of nodes) builder.shared.delete(node);
    const message = `The operation ${name} is left out, since one of its schemas has a flaw.`;
    if (file) diagnostics.warnings.push({ severity: 'warning', file: file.origin, message });
    return false;
  });
}
