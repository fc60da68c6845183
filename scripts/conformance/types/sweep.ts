import { layout } from '../../../generator/emit/layout.js';
import type { ToolModel } from '../../../generator/model/types.js';
import { type FieldTable, pruneUndeclared } from '../../../runtime/fields/index.js';
import { type Json, type JsonObject, pointerSegment } from '../../../runtime/json.js';
import { type Example, examplesOf } from './examples.js';
import type { Snippets } from './snippets.js';

/** A slip of the fingers in a field that the reply need not have, where there is one. */
function misspell({ object, path, reply }: Example): { typo: string; wrong: Json } {
  const wrong = structuredClone(reply);
  const target = path.reduce((at, key) => (at as JsonObject)[key] ?? {}, wrong) as JsonObject;
  const keys = [...object.fields].filter(([, field]) => field.declared).map(([key]) => key);
  const meant = keys.findLast((key) => !(key in target)) ?? keys[0] ?? 'field';
  const typo = meant + meant.slice(-1);
  target[typo] = target[meant] ?? 'value';
  return { typo, wrong };
}

/**
 * Misspells a field in every closed object type of the tools' replies. Call the result after the
 * snippets are compiled; `tables` are the exports of the generated guard tables.
 */
export function sweep(tools: ToolModel[], snippets: Snippets, tables: Record<string, FieldTable>) {
  const { examples, unreached } = examplesOf(tools);
  // A map whose keys follow a pattern has no field to misspell.
  const isMap = ({ object }: Example) => object.fields.size === 0 && object.patterns.length > 0;
  const closed = examples.filter((example) => !example.object.others && !isMap(example));
  const trials = closed.map((example) => {
    const { tool, path, reply } = example;
    const { typo, wrong } = misspell(example);
    const pointer = [...path, typo].map((key) => `/${pointerSegment(key)}`).join('');
    const compile = (value: Json) => {
      const module = `./generated/${layout.tool(tool).replace(/ts$/, 'js')}`;
      const handler = `async () => (${JSON.stringify(value)})`;
      return snippets.add(`(await import('${module}')).${tool.exportName}.implement(${handler});`);
    };
    const prune = (value: Json) => {
      const table = tables[layout.fieldsName(tool)] ?? (() => 'open');
      return pruneUndeclared(table, value).undeclared.map((field) => field.pointer);
    };
    const [rightErrors, wrongErrors] = [compile(reply), compile(wrong)];
    const message = `${[...path, typo].join('.').replaceAll(/\.\d+/g, '[]')} is not a declared`;
    // A catch counts only if the same reply passes without the slip.
    return {
      place: `${tool.name} ${pointer}`,
      tscFault: () => rightErrors() || (wrongErrors().includes(message) ? '' : 'not caught'),
      guardFault: () =>
        prune(reply).join() || (prune(wrong).join() === pointer ? '' : 'not caught'),
    };
  });
  return () => {
    const faultsOf = (judge: 'tscFault' | 'guardFault') =>
      trials.filter((trial) => trial[judge]()).map((trial) => `${trial.place}: ${trial[judge]()}`);
    return {
      total: trials.length,
      tsc: faultsOf('tscFault'),
      guard: faultsOf('guardFault'),
      unreached: unreached.map(({ tool, path }) => `${tool.name} /${path.join('/')}`),
    };
  };
}
