import { excessIn, type JsonSurvey, parseSurveyed, surveyJson } from '../dispatch/json-survey.js';
import { isRecord } from '../json.js';
import type { Body, Reply, RpcSettings } from './exchange.js';
import { refusal, rpcCodes, rpcError } from './json-rpc.js';

/** A body whose cost is known, and not yet paid. */
export interface Surveyed {
  text: string;
  survey: JsonSurvey;
}

export interface Parsed {
  message: unknown;
  hasLongNumbers: boolean;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function tooLarge({ maxBodyBytes }: RpcSettings): Reply {
  return refusal(413, `The request is over ${maxBodyBytes} bytes.`);
}

function notJson(): Reply {
  return refusal(400, 'The request is not valid JSON in UTF-8.', rpcCodes.parseError);
}

function tooDeep({ jsonLimits }: RpcSettings, id: unknown): Reply {
  const message = `The request is nested more than ${jsonLimits.maxDepth} levels deep.`;
  return rpcError(400, id, { code: rpcCodes.invalidRequest, message });
}

export function surveyBody(body: Body, settings: RpcSettings): Surveyed | Reply {
  if (body === 'too-large') return tooLarge(settings);
  let text: string;
  try {
    text = body instanceof Uint8Array ? utf8.decode(body) : stringifyParsed(body.parsed);
  } catch (error) {
    if (error instanceof RoundedInteger) return refusal(400, error.message, rpcCodes.parseError);
    return error instanceof RangeError ? tooDeep(settings, null) : notJson();
  }
  return { text, survey: surveyJson(text, settings.jsonLimits.maxParts) };
}

export function parseBody({ text, survey }: Surveyed, settings: RpcSettings): Parsed | Reply {
  const excess = excessIn(survey, settings.jsonLimits);
  if (excess) return refusal(413, `The request has ${excess}.`);
  let message: unknown;
  try {
    message = parseSurveyed(text, survey);
  } catch {
    return notJson();
  }
  if (survey.depth > settings.jsonLimits.maxDepth) {
    return tooDeep(settings, isRecord(message) ? message['id'] : null);
  }
  return { message, hasLongNumbers: survey.longNumbers.length > 0 };
}

class RoundedInteger extends Error {}

/** The host app's body parser came first, so the digits that were sent are gone. */
function stringifyParsed(parsed: unknown): string {
  return JSON.stringify(parsed ?? null, (_, value: unknown) => {
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    throw new RoundedInteger('A number past 2^53 would be rounded here. Send it as a string.');
  });
}
