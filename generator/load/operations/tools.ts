import { kebabCase, snakeCase } from '../../model/names.js';
import type { ApiModel, OperationModel } from '../../model/operations.js';
import type { ToolModel } from '../../model/types.js';
import { InputError } from '../../problems.js';
import type { Builder } from '../build/builder.js';
import type { SourceFile } from '../files/source-files.js';
import type { Tree } from '../resolve/tree.js';
import { isToolName } from '../tools/catalog.js';
import { modelTool } from '../tools/model-tool.js';

/** The operations by their names in the config's `tools`, which may be in any case; else their own. */
export function byListedName({ operations }: ApiModel, wanted: readonly string[] = []) {
  const spellings = new Map(wanted.map((name) => [snakeCase(name), name]));
  return new Map(
    operations.map((each) => [spellings.get(snakeCase(each.name)) ?? each.name, each]),
  );
}

/** The MCP tool that forwards to an operation. */
export function operationTool(
  listedName: string,
  operation: OperationModel,
  tree: Tree,
  builder: Builder,
): ToolModel {
  if (operation.givesBytes) {
    throw new InputError(
      `error: "tools" lists ${listedName}, whose reply is a file. A tool's reply must be JSON or text.`,
    );
  }
  const name = isToolName(listedName) ? listedName : snakeCase(listedName);
  const alias = (side: 'request' | 'response'): SourceFile => {
    const path = `${kebabCase(name)}-${side}.json`;
    const file = tree.addPart({ path, origin: path, text: operation[side].name, value: {} });
    builder.build(file).root.ref = operation[side];
    return file;
  };
  const { method } = operation.endpoint;
  const isSafe = ['GET', 'HEAD', 'OPTIONS', 'QUERY'].includes(method);
  const details = {
    description: operation.summary,
    mutating: !isSafe,
    idempotent: isSafe || method === 'PUT' || method === 'DELETE',
  };
  const entry = { name, request: alias('request'), response: alias('response'), details };
  const tool = modelTool(entry, builder, { isAdcp: false, wanted: undefined });
  return { ...tool, operation: operation.name };
}
