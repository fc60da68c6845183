import type { ValidateFunction } from 'ajv';
import { loadModel } from '../../../generator/load/index.js';
import { sdkTree } from '../../peers.js';
import { ajvFor, rawSchemas } from '../../validators/ajv.js';
import type { Json } from './types.js';

const sdkTrees: Record<string, string> = { '3.2': '3.2.0-beta.5' };
const webhookSchema = 'core/mcp-webhook-payload.json';

interface Parts {
  parts?: { data?: Json }[];
}

/** A JSON-RPC message of MCP or A2A, as far as it is read here. */
interface Message {
  params?: { name?: string; message?: Parts };
  result?: { structuredContent?: Json; artifacts?: Parts[]; task?: { artifacts?: Parts[] } };
}

const dataOf = (holder?: Parts) => holder?.parts?.findLast((part) => part.data)?.data;

/** Holds the bytes that a seller sends to one release's published schemas, with Ajv as the judge. */
export class WireCheck {
  readonly #release: string;
  readonly #paths: string[];
  readonly #validatorOf: (path: string) => ValidateFunction;

  constructor(release: string) {
    const tree = sdkTree(sdkTrees[release] ?? release);
    const schemas = rawSchemas(tree, loadModel(tree).model);
    this.#release = release;
    this.#paths = [...schemas.keys()];
    this.#validatorOf = ajvFor(schemas, { inlineRefs: false, validateSchema: false });
  }

  /** Throws if the reply is invalid. Says whether the exchange was a tool call at all. */
  reply(requestBody: string, replyBody: string): boolean {
    const { params } = JSON.parse(requestBody || '{}') as Message;
    const tool = params?.name ?? dataOf(params?.message)?.['skill'];
    if (typeof tool !== 'string') return false;

    const { result } = JSON.parse(/^data: (.*)/m.exec(replyBody)?.[1] ?? replyBody) as Message;
    const reply = result?.structuredContent ?? dataOf((result?.task ?? result)?.artifacts?.at(-1));
    const file = `/${tool.replaceAll(/[_/]/g, '-')}-response.json`;
    const path = this.#paths.find((each) => each.endsWith(file));
    if (!path) throw new Error(`AdCP ${this.#release} has no ${tool}.`);
    // A refusal is an error object in an envelope, not the tool's reply.
    if (reply?.['adcp_error']) this.#check('core/error.json', reply['adcp_error']);
    else this.#check(path, reply);
    return true;
  }

  webhook(body: string): void {
    const payload = JSON.parse(body) as Json & { artifacts?: Parts[] };
    // A buyer who came by A2A gets the same payload inside an A2A task.
    this.#check(webhookSchema, dataOf(payload.artifacts?.at(-1)) ?? payload);
  }

  #check(path: string, value: unknown): void {
    const validate = this.#validatorOf(path);
    if (validate(value)) return;
    const errors = validate.errors!.slice(0, 5).map((e) => `${e.instancePath} ${e.message}`);
    const sent = JSON.stringify(value)?.slice(0, 800);
    throw new Error(`Invalid as ${this.#release}'s ${path}: ${errors.join('; ')}\n${sent}`);
  }
}
