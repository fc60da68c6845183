import { basename } from 'node:path/posix';
import type { Model, SchemaDocument, SchemaNode, ToolModel } from '../model/types.js';
import { Imports } from './imports.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { importPath, propertyKey, quote } from './source.js';

/** The fields that tell one kind of webhook from another. */
const TAG_FIELDS = ['notification_type', 'event'];

export interface WebhookModel {
  /** The bodies that are posted to a receiver. */
  payloads: SchemaDocument[];
  /** By `task_type`: what describes the `result` of a payload that has one. */
  results: Map<string, ToolModel | SchemaDocument>;
}

/** AdCP's manifest does not list its webhooks, so they are known by their names and fields. */
export function findWebhooks({ adcp, documents, tools }: Model): WebhookModel {
  const named = adcp ? documents.filter(({ path }) => basename(path).includes('webhook')) : [];
  const payloads = named.filter(
    ({ root: { required = [] } }) =>
      required.includes('idempotency_key') && !required.includes('url'),
  );
  const results: WebhookModel['results'] = new Map();
  for (const type of payloads.flatMap(({ root }) => stringsOf(root.properties?.get('task_type')))) {
    const ownFile = `${type.replaceAll('_', '-')}-webhook-result.json`;
    const result =
      tools.find(({ name }) => name === type) ??
      named.find(({ path }) => basename(path) === ownFile);
    if (result) results.set(type, result);
  }
  return { payloads, results };
}

/** The documents that need a field table beside those of the tools. */
export function webhookDocuments(model: Model): SchemaDocument[] {
  const { payloads, results } = findWebhooks(model);
  return [...payloads, ...[...results.values()].filter((result) => 'root' in result)];
}

function stringsOf(node: SchemaNode | undefined): string[] {
  if (!node) return [];
  const values = node.const ? [node.const.value] : node.enum;
  return values?.filter((value) => typeof value === 'string') ?? stringsOf(node.ref);
}

export function emitWebhooks(model: Model): string {
  const { payloads, results } = findWebhooks(model);
  const imports = new Imports(['webhooks']);
  const from = (file: string) => importPath(layout.webhooks, file);
  const typeOf = (document: SchemaDocument) =>
    imports.type(document.name, from(layout.types(document)));
  const message = (document: SchemaDocument) => ({
    name: quote(document.name),
    type: typeOf(document),
    validate: imports.value(`validate${document.name}`, from(layout.validators(document))),
    fields: imports.value(layout.documentFieldsName(document), from(layout.fields)),
  });
  return render('webhooks.ts.hbs', {
    definitionsType: imports.type('WebhookDefinitions', 'adcp-codegen/runtime/internal'),
    payloads: payloads.map((document) => {
      const { required = [], properties } = document.root;
      const tags = TAG_FIELDS.flatMap((field) => stringsOf(properties?.get(field)));
      const list = (texts: string[]) => texts.map(quote).join(', ');
      return { ...message(document), required: list(required), tags: list(tags) };
    }),
    results: Array.from(results, ([taskType, result]) => ({
      key: propertyKey(taskType),
      ...('root' in result
        ? message(result)
        : {
            type: `${imports.type('AdcpReply', 'adcp-codegen/runtime/internal')}<${typeOf(result.response)}>`,
            tool: result.exportName,
            path: quote(from(layout.tool(result))),
          }),
    })),
    imports: imports.toString(),
  });
}
