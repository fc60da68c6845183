import { layout } from '../../../generator/emit/layout.js';
import { findWebhooks } from '../../../generator/emit/webhooks.js';
import { admits } from '../../../generator/model/shape/admits.js';
import { termOf } from '../../../generator/model/shape/terms.js';
import type { Model, SchemaDocument } from '../../../generator/model/types.js';
import { type FieldTable, pruneUndeclared } from '../../../runtime/fields/index.js';
import { type Json, type JsonObject, pointerSegment } from '../../../runtime/json.js';
import { type Example, examplesOf, type Sender } from './examples.js';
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

/** For each tool and webhook: its table, and the statement that sends a value. */
function sendersOf(
  model: Model,
): Map<Sender, { tableName: string; send: (json: string) => string }> {
  const senders: ReturnType<typeof sendersOf> = new Map();
  for (const tool of model.tools) {
    const module = `./generated/${layout.tool(tool).replace(/ts$/, 'js')}`;
    const send = (json: string) =>
      `(await import('${module}')).${tool.exportName}.implement(async () => (${json}));`;
    senders.set(tool, { tableName: layout.fieldsName(tool), send });
  }
  const addWebhook = (response: SchemaDocument, call: (json: string) => string) => {
    const send = (json: string) =>
      `(webhooks: import('adcp-codegen/runtime').Webhooks) => webhooks.${call(json)};`;
    senders.set(
      { name: response.name, response },
      { tableName: layout.documentFieldsName(response), send },
    );
  };
  const { payloads, results } = findWebhooks(model);
  for (const [type, result] of results) {
    if (!('root' in result)) continue;
    addWebhook(result, (json) => `notify({ url: '' }, { task_type: '${type}', result: ${json} })`);
  }
  for (const payload of payloads) addWebhook(payload, (json) => `send({ url: '' }, ${json})`);
  return senders;
}

/**
 * Misspells a field in every closed object type of the replies and webhooks. Call the result after
 * the snippets are compiled; `tables` are the exports of the generated guard tables.
 */
export function sweep(model: Model, snippets: Snippets, tables: Record<string, FieldTable>) {
  const senders = sendersOf(model);
  const { examples, unreached } = examplesOf([...senders.keys()]);
  // A map whose keys follow a pattern has no field to misspell.
  const isMap = ({ object }: Example) => object.fields.size === 0 && object.patterns.length > 0;
  const closed = examples.filter((example) => !example.object.others && !isMap(example));
  const trials = closed.map((example) => {
    const { tool, path, reply } = example;
    const { typo, wrong } = misspell(example);
    const pointer = [...path, typo].map((key) => `/${pointerSegment(key)}`).join('');
    const { tableName, send } = senders.get(tool)!;
    const compile = (value: Json) => snippets.add(send(JSON.stringify(value)));
    const prune = (value: Json) => {
      const table = tables[tableName] ?? (() => 'open');
      return pruneUndeclared(table, value).undeclared.map((field) => field.pointer);
    };
    const [rightErrors, wrongErrors] = [compile(reply), compile(wrong)];
    const message = `${[...path, typo].join('.').replaceAll(/\.\d+/g, '[]')} is not a declared`;
    // A catch counts only if the same reply passes without the slip.
    return {
      place: `${tool.name} ${pointer}`,
      // The type also has an open arm here, which only "any value but this one" rules out.
      isBeyondTypes: () => !wrongErrors() && admits(termOf(tool.response.root), wrong),
      tscFault: () => rightErrors() || (wrongErrors().includes(message) ? '' : 'not caught'),
      guardFault: () =>
        prune(reply).join() || (prune(wrong).join() === pointer ? '' : 'not caught'),
    };
  });
  return () => {
    const faultsOf = (judge: 'tscFault' | 'guardFault', some: typeof trials) =>
      some.filter((trial) => trial[judge]()).map((trial) => `${trial.place}: ${trial[judge]()}`);
    const beyond = trials.filter((trial) => trial.isBeyondTypes());
    return {
      total: trials.length,
      tsc: faultsOf(
        'tscFault',
        trials.filter((trial) => !beyond.includes(trial)),
      ),
      guard: faultsOf('guardFault', trials),
      beyondTypes: beyond.map(({ place }) => place),
      unreached: unreached.map(({ tool, path }) => `${tool.name} /${path.join('/')}`),
    };
  };
}
