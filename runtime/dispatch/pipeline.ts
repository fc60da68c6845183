import { randomUUID } from 'node:crypto';
import type { Handler, ToolDefinition } from '../definition.js';
import { settleLongNumbers, withJsonArguments } from './arguments.js';
import { ToolError } from './error.js';
import { Invocation } from './invocation.js';
import { invalidRequest } from './issues.js';
import { jsonLimits } from './json-survey.js';
import type { Limits } from './limits.js';
import { nearMissNote } from './near-misses.js';
import { RateLimit } from './rate-limit.js';
import type { Call, DispatchEnvironment, Dispatcher, Outcome } from './types.js';

/** What differs between a plain schema tree and AdCP. */
export interface Layer {
  handlers: ReadonlyMap<string, Handler>;
  anonymous: ReadonlySet<string>;
  /** The name of the fields, at any depth, that are never read and only sent back. */
  echoedField?: string;
  /** Pointers to the fields that any request may have, whatever its schema declares. */
  envelopePointers?: ReadonlySet<string>;
  /** Puts a remark on the request into the reply's own fields. */
  withNote?(outcome: Outcome, note: string, tool: ToolDefinition): Outcome;
  answer(handler: Handler, invocation: Invocation): Promise<Outcome>;
  fail(error: ToolError, call: Call): Outcome;
}

/** What every call goes through: access, the rate limit, the time limit and crash handling. */
export function createPipeline(
  layer: Layer,
  limits: Limits,
  environment: DispatchEnvironment,
): Pick<Dispatcher, 'access' | 'call' | 'callsPerSecond'> {
  const byCaller = new RateLimit(limits.callsPerSecond, 1);
  const byAddress = new RateLimit(limits.callsPerSecond, 1);
  const argumentLimits = environment.jsonLimits ?? jsonLimits();

  function refusal({ tool, caller, address = '' }: Call): ToolError | undefined {
    if (caller) return byCaller.take(caller.id);
    if (layer.anonymous.has(tool)) return byAddress.take(address);
    return new ToolError('AUTH_MISSING', 'This tool needs credentials.');
  }

  function answer(handler: Handler, invocation: Invocation): Promise<Outcome> {
    const tool = handler.definition;
    const call = (invocation.call = withJsonArguments(tool, invocation.call, argumentLimits));
    const lostNumber = call.hasLongNumbers && settleLongNumbers(call.input, layer.echoedField);
    if (lostNumber) throw invalidRequest([lostNumber]);
    const note = nearMissNote(tool, call.input, layer.envelopePointers);
    if (note === undefined) return layer.answer(handler, invocation);
    return answerWithNote(handler, invocation, note);
  }

  async function answerWithNote(handler: Handler, invocation: Invocation, note: string) {
    invocation.log.warn(note);
    let outcome: Outcome;
    try {
      outcome = await layer.answer(handler, invocation);
    } catch (error) {
      outcome = failure(error, invocation);
    }
    outcome = layer.withNote?.(outcome, note, handler.definition) ?? outcome;
    if (outcome.ok) outcome.note = note;
    return outcome;
  }

  function failure(error: unknown, invocation: Invocation): Outcome {
    try {
      return layer.fail(forCaller(error, invocation), invocation.call);
    } catch (fault) {
      // A `ToolError` was made of values of the wrong types, which is a crash too.
      return layer.fail(forCaller(fault, invocation), invocation.call);
    }
  }

  function answerInTime(handler: Handler, invocation: Invocation): Promise<Outcome> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        invocation.log.error(`No reply within ${limits.handlerTimeoutMs} ms`);
        invocation.timeOut();
        const error = new ToolError('SERVICE_UNAVAILABLE', 'The call took too long.');
        resolve(layer.fail(error, invocation.call));
      }, limits.handlerTimeoutMs);
      const finish = (outcome: Outcome) => {
        clearTimeout(timer);
        resolve(outcome);
      };
      const fail = (error: unknown) => finish(failure(error, invocation));
      try {
        answer(handler, invocation).then(finish, fail);
      } catch (error) {
        fail(error);
      }
    });
  }

  return {
    callsPerSecond: limits.callsPerSecond,
    access(tool) {
      if (!layer.handlers.has(tool)) return 'unknown';
      return layer.anonymous.has(tool) ? 'anonymous' : 'authenticated';
    },
    call(call) {
      const handler = layer.handlers.get(call.tool);
      const error = handler ? refusal(call) : unknownTool(call.tool);
      if (error) return Promise.resolve(layer.fail(error, call));
      return answerInTime(handler!, new Invocation(call, environment));
    },
  };
}

function unknownTool(tool: string): ToolError {
  return new ToolError('UNSUPPORTED_FEATURE', `Unknown tool: ${tool}`);
}

/** A crash tells the caller only its class and the id under which the log has the rest. */
function forCaller(error: unknown, invocation: Invocation): ToolError {
  if (error instanceof ToolError) {
    if (error.cause !== undefined) invocation.log.warn({ err: error.cause }, error.message);
    return error as ToolError;
  }
  const id = randomUUID();
  const level = invocation.isAborted ? 'info' : 'error';
  invocation.log[level]({ err: error, correlation_id: id }, 'The call failed');
  const type = error instanceof Error ? error.constructor.name : typeof error;
  return new ToolError('SERVICE_UNAVAILABLE', 'The server could not complete the call.', {
    details: { correlation_id: id, caused_by: { type } },
  });
}
