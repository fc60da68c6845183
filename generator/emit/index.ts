import { digest } from '../digest.js';
import type { Files, Model, SchemaDocument, ToolModel } from '../model/types.js';
import { closureDigests } from './closure-digests.js';
import { emitClient } from './client.js';
import { emitServer, emitSpec } from './entry-points.js';
import { emitFields, guardedMessages } from './fields/index.js';
import { withHeader } from './header.js';
import { layout } from './layout.js';
import { emitRestClient, forwardingHandler, restClientPath } from './rest-client.js';
import { emitStub } from './stub.js';
import { withSupport } from './support.js';
import { emitTool } from './tool.js';
import { draftTypes } from './types/index.js';
import { emitValidators } from './validators/index.js';
import { emitWebhooks } from './webhooks.js';
import { WireSchemas } from './wire/index.js';

export interface Stub {
  tool: string;
  module: string;
  exportName: string;
  /** Not yet formatted. */
  text: string;
}

export interface Output {
  files: Files;
  stubs: Stub[];
}

export interface EmitOptions {
  /** The import paths from the output folder to the handlers, and back. */
  handlersPath: string;
  outPath: string;
  /** The import path from the output folder to the project's root. */
  rootPath?: string;
  parts?: 'all' | 'types' | 'validators';
  /** Set for an earlier release's schemas, whose validators only its bridge calls. */
  checksOnly?: boolean;
  /** The earlier releases that the server serves too. */
  earlier?: readonly string[];
  /** More files, and stubs that take the place of the usual ones. */
  supplied?: Output;
  /**
   * May return the text that `make` gave earlier for the same name and inputs. Names are paths in
   * the output folder, `PATH#STAGE` for a second chance at one, or `KIND:ID` for another text.
   */
  reuse?: (name: string, inputs: string, make: () => Promise<string>) => Promise<string>;
}

type Entry = [path: string, text: string];

/** Everything that is generated for a model. Reads and writes none of the user's files. */
export async function emit(model: Model, options: EmitOptions): Promise<Output> {
  const { files, stubs } = await emitWithoutSupport(model, options);
  return { files: withSupport(files), stubs };
}

/** For one of several releases, which share one copy of the validators' helpers. */
export async function emitWithoutSupport(model: Model, options: EmitOptions): Promise<Output> {
  const { reuse = (_name, _inputs, make) => make(), parts = 'all', rootPath = '..' } = options;
  const hasTypes = parts !== 'validators';
  const forValidators = { hasTypes, checksOnly: options.checksOnly, rootPath };
  const tools = parts === 'all' ? model.tools : [];
  const inputsOf = closureDigests(model.documents);
  const { supplied = { files: [], stubs: [] } } = options;
  const needsStub = ({ name, hasHandler }: ToolModel) =>
    hasHandler && !supplied.stubs.some(({ tool }) => tool === name);

  const eachDocument = (
    pathOf: (document: SchemaDocument) => string,
    emitOne: (document: SchemaDocument, path: string) => string | Promise<string>,
  ) =>
    model.documents.map(async (document): Promise<Entry> => {
      const path = pathOf(document);
      return [path, await reuse(path, inputsOf(document), async () => emitOne(document, path))];
    });
  const typesFile = (document: SchemaDocument, path: string) => {
    // A change to one schema seldom changes the outlines of those that refer to it.
    const { inputs, print } = draftTypes(document);
    return reuse(`${path}#outline`, inputs, async () =>
      withHeader(path, document.path, await print()),
    );
  };
  const validatorsFile = (document: SchemaDocument, path: string) =>
    withHeader(path, document.path, emitValidators(document, forValidators));

  const stub = async (tool: ToolModel): Promise<Stub> => {
    const { name, module, exportName, response, adcp } = tool;
    const inputs = digest(JSON.stringify([inputsOf(response), adcp]));
    const text =
      forwardingHandler(tool, options.outPath) ??
      (await reuse(`stub:${name}`, inputs, async () => emitStub(tool, options.outPath)));
    return { tool: name, module, exportName, text };
  };

  const toolFiles = async () => {
    if (tools.length === 0) return [];
    const fields = await emitFields(model, guardedMessages(model), (id, document, make) => {
      return reuse(`fields:${id}`, inputsOf(document), async () => make());
    });
    return emitToolFiles(model, options, fields);
  };

  // Types go first: they are printed on another thread while the rest is made.
  const [types, validators, stubs, others] = await Promise.all([
    Promise.all(hasTypes ? eachDocument(layout.types, typesFile) : []),
    Promise.all(parts === 'types' ? [] : eachDocument(layout.validators, validatorsFile)),
    Promise.all(tools.filter(needsStub).map(stub)),
    toolFiles(),
  ]);
  const files = new Map([...types, ...validators, ...others, ...supplied.files]);
  if (model.api && parts === 'all') {
    for (const [path, body] of emitRestClient(model, model.api)) {
      files.set(path, withHeader(path, 'the OpenAPI operations', body));
    }
  }
  return { files, stubs: [...stubs, ...supplied.stubs] };
}

function emitToolFiles(model: Model, options: EmitOptions, fields: string): Entry[] {
  const files: Entry[] = [];
  const tree = model.adcp ? `AdCP ${model.adcp.version}` : 'the schema tree';
  const add = (path: string, body: string, source = tree) => {
    files.push([path, withHeader(path, source, body)]);
  };
  const wire = new WireSchemas(model);
  for (const tool of model.tools) {
    const source = `${tool.request.path} and ${tool.response.path}`;
    add(layout.tool(tool), emitTool(tool), source);
    add(layout.wire(tool), wire.toolModule(tool), source);
  }
  add(layout.definitions, wire.definitionsModule());
  add(layout.fields, fields);
  if (model.adcp) {
    add(layout.spec, emitSpec(model.adcp, model.documents));
    add(layout.webhooks, emitWebhooks(model));
  }
  add(layout.server, emitServer(model, options.handlersPath, options.earlier));
  if (restClientPath(model) !== layout.client)
    add(layout.client, emitClient(model, options.earlier));
  return files;
}
