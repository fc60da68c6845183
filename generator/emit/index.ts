import { digest } from '../digest.js';
import type { Files, Model, SchemaDocument } from '../model/types.js';
import { closureDigests } from './closure-digests.js';
import { emitClient, emitServer, emitSpec } from './entry-points.js';
import { emitFields } from './fields/index.js';
import { withHeader } from './header.js';
import { layout } from './layout.js';
import { emitTool } from './tool.js';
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
  /**
   * May return the text that `make` gave earlier for the same name and inputs. Names are paths in
   * the output folder, or `KIND:ID` for a text that is not a file.
   */
  reuse?: (name: string, inputs: string, make: () => Promise<string>) => Promise<string>;
}

/** Everything that is generated for a model. Reads and writes none of the user's files. */
export async function emit(model: Model, options: EmitOptions): Promise<Output> {
  const { reuse = (_name, _inputs, make) => make() } = options;
  const inputsOf = closureDigests(model.documents);
  const files: Files = new Map();

  const emitEach = async (
    pathOf: (document: SchemaDocument) => string,
    emitOne: (document: SchemaDocument) => Promise<string>,
  ) => {
    for (const document of model.documents) {
      const path = pathOf(document);
      const make = async () => withHeader(path, document.path, await emitOne(document));
      files.set(path, await reuse(path, inputsOf(document), make));
    }
  };
  // These emitters are the costly ones, to load as well as to run.
  const types = once(() => import('./types/index.js'));
  const validators = once(() => import('./validators/index.js'));
  const stub = once(() => import('./stub.js'));
  await emitEach(layout.types, async (document) => (await types()).emitTypes(document, reuse));
  await emitEach(layout.validators, async (each) => (await validators()).emitValidators(each));

  const stubs: Stub[] = [];
  for (const tool of model.tools.filter(({ hasHandler }) => hasHandler)) {
    const { name, module, exportName, response, adcp } = tool;
    const inputs = digest(JSON.stringify([inputsOf(response), adcp]));
    const make = async () => (await stub()).emitStub(tool, options.outPath);
    stubs.push({ tool: name, module, exportName, text: await reuse(`stub:${name}`, inputs, make) });
  }
  if (model.tools.length > 0) {
    const fields = await emitFields(model, (id, document, make) => {
      return reuse(`fields:${id}`, inputsOf(document), async () => make());
    });
    addServer(files, model, options.handlersPath, fields);
  }
  return { files, stubs };
}

function addServer(files: Files, model: Model, handlersPath: string, fields: string): void {
  const tree = model.adcp ? `AdCP ${model.adcp.version}` : 'the schema tree';
  const add = (path: string, body: string, source = tree) => {
    files.set(path, withHeader(path, source, body));
  };
  const wire = new WireSchemas(model);
  for (const tool of model.tools) {
    const source = `${tool.request.path} and ${tool.response.path}`;
    add(layout.tool(tool), emitTool(tool), source);
    add(layout.wire(tool), wire.toolModule(tool), source);
  }
  add(layout.definitions, wire.definitionsModule());
  add(layout.fields, fields);
  if (model.adcp) add(layout.spec, emitSpec(model.adcp));
  add(layout.server, emitServer(model, handlersPath));
  add(layout.client, emitClient(model));
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
