import { ControllerError, isRecord } from 'adcp-codegen/runtime/internal';
import { isStorableId } from '../db/tables.js';

export type Params = Record<string, unknown>;

export function invalid(message: string): never {
  throw new ControllerError('INVALID_PARAMS', message);
}

export function notFound(what: string): never {
  throw new ControllerError('NOT_FOUND', `The sandbox has no such ${what}.`);
}

export function idParam(params: Params, key: string): string {
  const id = params[key];
  return typeof id === 'string' && isStorableId(id) ? id : invalid(`${key} must be an id.`);
}

export function textParam(params: Params, key: string): string | undefined {
  const text = params[key];
  return text === undefined || typeof text === 'string' ? text : invalid(`${key} must be text.`);
}

export function timeParam(params: Params, key: string): string | undefined {
  const text = textParam(params, key);
  if (text === undefined) return undefined;
  return new Date(text).toJSON() ?? invalid(`${key} must be a time.`);
}

export function objectParam(params: Params, key: string): Params {
  const value = params[key] ?? {};
  return isRecord(value) ? value : invalid(`${key} must be an object.`);
}

export function listParam(params: Params, key: string): Params[] | undefined {
  const list = params[key];
  if (list === undefined || (Array.isArray(list) && list.every(isRecord))) return list;
  return invalid(`${key} must be a list of objects.`);
}

/** Holds a parameter to one of the spec's schemas. */
export function checked<Value>(
  name: string,
  value: unknown,
  is: (value: unknown) => value is Value,
): Value {
  return is(value) ? value : invalid(`${name} is missing, or does not fit the spec.`);
}
