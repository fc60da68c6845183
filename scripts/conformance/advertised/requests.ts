import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import ajvFormats from 'ajv-formats';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import type { Model } from '../../../generator/model/types.js';
import { listOf, membersOf, rewrite, textOf } from '../../../runtime/advertise/keywords.js';
import { isRecord, type Json, type JsonObject } from '../../../runtime/json.js';
import { installPeers } from '../../peers.js';
import type { Verdict } from '../mcp/judge.js';
import { keepsTo } from './sentences.js';

const fakerPath = join(installPeers('json-schema-faker@0.6.4'), 'node_modules/json-schema-faker');
const faker = (await import(pathToFileURL(join(fakerPath, 'dist/index.js')).href)) as {
  generateSync(schema: JsonObject, options: object): unknown;
};

/** Each optional field is given half the time, at every depth. */
const options = {
  optionalsProbability: 0.5,
  maxDefaultItems: 2,
  maxDepth: 20,
  useExamplesValue: true,
  formats: { 'uri-template': () => 'https://cdn.example/a' },
};
const ajv = ajvFormats.default(new Ajv2020({ strict: false, logger: false }));

function isOffered(schema: Json): boolean {
  return (
    !isRecord(schema) ||
    !/^Not (supported|in every release)\.$/.test(textOf(schema['description']) ?? '')
  );
}

/** Without what is marked as not supported. No field that it does not name is ever made up. */
function offeredPart(input: JsonObject): JsonObject {
  return rewrite(input, (schema) => {
    const fields = membersOf(schema['properties']).filter(([, field]) => isOffered(field));
    const isMap = schema['patternProperties'] ?? isRecord(schema['additionalProperties']);
    return {
      ...schema,
      ...(schema['properties'] && { properties: Object.fromEntries(fields) }),
      ...(schema['anyOf'] && { anyOf: listOf(schema['anyOf']).filter(isOffered) }),
      // An empty map would pass without showing anything.
      ...(isMap && { minProperties: 1 }),
    };
  });
}

/**
 * The share of requests, made from a tool's advertised schema alone, that pass its real one.
 * `share` is of those that keep to the rules in the input's description, and `unread` is of all.
 */
export function passRate({ name, inputSchema }: Tool, model: Model, count: number) {
  const { validate } = compileValidator(
    model.tools.find((each) => each.name === name)!.request.root,
  );
  const schema = offeredPart(inputSchema as JsonObject);
  const isAsAdvertised = ajv.compile(inputSchema);
  const causes = new Map<string, number>();
  let [made, passed, all, allPassed] = [0, 0, 0, 0];
  for (let seed = 1; made < count && seed <= count * 50; seed++) {
    const request = faker.generateSync(schema, { ...options, seed });
    // The faker's own slips say nothing of the list.
    if (!isAsAdvertised(request)) continue;
    const [issue] = validate(request);
    all++;
    if (!issue) allPassed++;
    if (!keepsTo(textOf(schema['description']) ?? '', request as Json)) continue;
    made++;
    const cause = issue && `${issue.pointer.replaceAll(/\/\d+/g, '')} ${issue.message}`;
    if (cause) causes.set(cause, (causes.get(cause) ?? 0) + 1);
    else passed++;
  }
  const commonest = [...causes].sort(([, a], [, b]) => b - a);
  return { made, share: passed / made, unread: allPassed / all, causes: commonest };
}

export function judgeRequests(
  subject: string,
  tool: Tool,
  model: Model,
  { count, least, leastUnread }: { count: number; least: number; leastUnread: number },
): Verdict {
  const { made, share, unread, causes } = passRate(tool, model, count);
  const reasons = causes.slice(0, 5).map(([cause, times]) => `${times} times: ${cause}`);
  return {
    title: `${subject}: ${Math.round(share * 100)}% of ${made} ${tool.name} requests from the list are valid, and ${Math.round(unread * 100)}% with its sentences unread`,
    failure:
      made === count && share >= least && unread >= leastUnread
        ? undefined
        : `Too few.\n${reasons.join('\n')}`,
  };
}
