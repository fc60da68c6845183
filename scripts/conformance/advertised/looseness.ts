import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import ajvFormats from 'ajv-formats';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { WireSchemas } from '../../../generator/emit/wire/index.js';
import { conjuncts } from '../../../generator/model/graph.js';
import { membersOf } from '../../../runtime/advertise/keywords.js';
import type { Model, SchemaDocument } from '../../../generator/model/types.js';
import { advertisedSchemas, type Side } from '../../../runtime/advertise/schemas.js';
import { atOnce } from '../../../runtime/slices.js';
import { isRecord, type Json } from '../../../runtime/json.js';
import { mutator } from '../../validators/mutate.js';
import type { Sample } from '../../validators/samples.js';
import type { Verdict } from '../mcp/judge.js';

const mutationsPerSample = 10;

const clients = [true, false].map((validateFormats) => {
  const options = { strict: false, logger: false, validateFormats } as const;
  return ajvFormats.default(new Ajv2020({ ...options, code: { optimize: false } }));
});

/**
 * Holds every valid sample, and its valid mutations, to the input and the output that its schema
 * would be advertised as. A lone tool gets the largest budget, so this is the tightest case.
 */
export function judgeLooseness(subject: string, model: Model, samples: Sample[]): Verdict {
  const wire = new WireSchemas(model);
  const mutate = mutator(
    1,
    samples.map(({ data }) => data),
  );
  const faults: string[] = [];
  const counts = { samples: 0, mutations: 0 };

  function check(document: SchemaDocument, side: Side, values: Json[], mutations: Json[]): void {
    const served = model.tools.find(({ response }) => response === document);
    const names = { name: 'tool', module: 'tool', exportName: 'tool', hasHandler: true };
    const tool = { ...names, adcp: served?.adcp, request: document, response: document };
    const [schema = {}] = atOnce(advertisedSchemas([{ ...names, ...wire.inProcess(tool) }], side));
    for (const ajv of clients) {
      const takes = ajv.compile(schema);
      // Mutations find the strings on which Ajv departs from a format's RFC: see payloads.ts.
      for (const value of ajv.opts.validateFormats ? values : [...values, ...mutations]) {
        if (side === 'input' && !isRecord(value)) continue;
        if (!takes(value))
          faults.push(`${document.path} as ${side}: ${ajv.errorsText(takes.errors)}`);
      }
    }
  }

  for (const document of model.documents) {
    const own = samples.filter(({ schema }) => schema === document.path).map(({ data }) => data);
    if (own.length === 0) continue;
    const { is } = compileValidator(document.root);
    const values = own.filter((value) => is(value));
    const mutations = values
      .flatMap((value) => Array.from({ length: mutationsPerSample }, () => mutate(value)))
      .filter((value) => is(value));
    check(document, 'input', values, mutations);
    check(document, 'output', values, mutations);
    counts.samples += values.length;
    counts.mutations += mutations.length;
  }
  if (counts.samples === 0) faults.push('No sample is valid.');
  return {
    title: `${subject}: ${counts.samples} valid payloads and ${counts.mutations} valid mutations`,
    failure: [...new Set(faults)].slice(0, 20).join('\n') || undefined,
  };
}

/** Holds the valid requests among the samples to the list that a server really gives. */
export function judgeListed(
  subject: string,
  tools: Tool[],
  model: Model,
  samples: Sample[],
): Verdict {
  const faults = new Set<string>();
  let count = 0;
  for (const { name, inputSchema } of tools) {
    const document = model.tools.find((tool) => tool.name === name)?.request;
    if (!document) continue;
    const { is } = compileValidator(document.root);
    const parts = conjuncts(document.root);
    const takes = clients[0]!.compile(inputSchema);
    for (const { data } of samples.filter(
      (each) => each.schema === document.path && is(each.data),
    )) {
      count++;
      // A field that only a later release declares is shown in the form which that gives it.
      const declared = membersOf(data).filter(([key]) =>
        parts.some((part) => part.properties?.has(key)),
      );
      if (!takes(Object.fromEntries(declared)))
        faults.add(`${name}: ${clients[0]!.errorsText(takes.errors)}`);
    }
  }
  if (count === 0) faults.add('No sample is valid.');
  return {
    title: `${subject}: its list takes ${count} valid requests`,
    failure: [...faults].slice(0, 20).join('\n') || undefined,
  };
}
