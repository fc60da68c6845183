import { AdcpError, type AdcpErrorCode, ToolError } from 'adcp-codegen/runtime';
import { spec } from '../spec/index.js';

/** A mistake in a file or setting that a person edits. The message is all that they need to see. */
export class SettingError extends Error {}

export type Problem = ReturnType<typeof problem>;

/** An entry for `errors[]`: a warning, or the failure of one item in a batch. */
export function problem(code: AdcpErrorCode, message: string, field?: string) {
  return { code, message, field, recovery: spec.errorCodes[code] };
}

/** Fails the whole call. */
export function refuse(
  code: AdcpErrorCode,
  message: string,
  field?: string,
  details?: Record<string, unknown>,
): never {
  throw new AdcpError(code, message, { field, details });
}

/** Fails the whole call, if there are problems. It names each, so that one more try can mend all. */
export function refuseAll(problems: readonly Problem[]): void {
  const [first, ...others] = problems;
  if (!first) return;
  const issues = problems.map(({ code, message, field = '' }) => ({
    pointer: pointerOf(field),
    keyword: code,
    message,
  }));
  throw new AdcpError(first.code, first.message, {
    field: first.field,
    issues: others.length > 0 ? issues : undefined,
  });
}

/** `packages[0].budget` as `/packages/0/budget`. */
function pointerOf(field: string): string {
  return field && `/${field.replaceAll(/\.|\[(\d+)\]/g, '/$1')}`;
}

/** Runs `work`, and makes any refusal of it point at this field. */
export function withField(field: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    const { code, message, options } = error as ToolError;
    throw new ToolError(code, message, { ...options, field });
  }
}

/** Why `work` was refused, if it was. A passing failure, such as of the ad server, is thrown on. */
export async function refusalOf(work: () => Promise<unknown>): Promise<string | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (isFinal(error)) return error.message;
    throw error;
  }
}

export function isFinal(error: unknown): error is Error {
  if (!(error instanceof ToolError)) return false;
  const { code, options } = error as ToolError;
  const usual: Record<string, string | undefined> = spec.errorCodes;
  return (options.recovery ?? usual[code]) !== 'transient';
}

/** Refuses a value that has any of these fields, unless as `false`. */
export function refuseAny<Value extends object>(
  value: Value,
  keys: readonly (keyof Value & string)[],
  path = '',
): void {
  const key = keys.find((each) => value[each] !== undefined && value[each] !== false);
  if (key) refuse('UNSUPPORTED_FEATURE', `This seller does not support ${key}.`, path + key);
}

export function refuseMoreThan(limit: number, count: number, field: string): void {
  if (count > limit) refuse('INVALID_REQUEST', `At most ${limit} ${field} are allowed.`, field);
}

/** For optional lists, which the spec wants left out when they are empty. */
export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
