import { type Pruned, pruneUndeclared } from '../fields/index.js';
import { isRecord } from '../json.js';
import { Carrier, type IsConstant } from './carry.js';
import type { Demand } from './steps.js';
import type { BridgeFunctions, Decision, EarlierRelease, EarlierTool } from './types.js';

type Fields = Record<string, unknown>;
type Section = 'requests' | 'replies';

export interface Carried {
  value: unknown;
  /** The gaps that it met, and that nothing mended. */
  unmet: readonly Demand[];
}

/** A validator cannot see that a renamed field was lost, so its gap alone refuses the message. */
export function isRename({ renames }: Demand): boolean {
  return renames !== undefined;
}

export function gapNames(unmet: readonly Demand[]): string {
  return [...new Set(unmet.map(({ gap }) => gap))].join(', ');
}

/** Whether `less` lacks an object that `whole` has in a list. */
function hidesRecords(whole: unknown, less: unknown): boolean {
  if (whole === less) return false;
  if (Array.isArray(whole)) {
    const kept = Array.isArray(less) ? less.filter(isRecord) : [];
    return whole.filter(isRecord).some((item, at) => !kept[at] || hidesRecords(item, kept[at]));
  }
  if (!isRecord(whole)) return false;
  return Object.keys(whole).some((key) => hidesRecords(whole[key], isRecord(less) && less[key]));
}

/** Carries messages between an earlier release and the newest, by its steps and the user's word. */
export class Bridge {
  readonly release: EarlierRelease;
  readonly #functions: readonly BridgeFunctions[];
  readonly #lowerer: Carrier;
  readonly #omittingLowerer: Carrier;

  constructor(release: EarlierRelease, isConstant?: IsConstant) {
    this.release = release;
    this.#functions = release.functions().toReversed();
    if (!this.#functions.every((each) => isRecord(each))) {
      throw new Error(`${release.file} must export an object by default.`);
    }
    this.#lowerer = new Carrier((gap) => this.#decision('replies', gap), isConstant);
    this.#omittingLowerer = new Carrier((gap) => this.#decision('replies', gap) ?? 'omit');
  }

  tool(name: string): EarlierTool | undefined {
    return Object.hasOwn(this.release.tools, name) ? this.release.tools[name] : undefined;
  }

  lift(tool: string, request: Fields): Carried {
    const carrier = new Carrier((gap) => this.#decision('requests', gap));
    const lifted = carrier.carry(request, this.tool(tool)?.request.steps) ?? request;
    const finish = this.#first((each) => each.tools?.[tool]?.request);
    return { value: finish ? finish(lifted as never, request) : lifted, unmet: carrier.unmet };
  }

  /**
   * The lowered reply, and any fields that a function wrote although the release does not declare
   * them. A gap that nobody has decided is omitted, unless that would hide a record in a list,
   * such as a buy. With `mayHide`, it is omitted even so.
   */
  lower(tool: string, reply: Fields, mayHide = false): Carried & Pruned {
    const { steps, fields } = this.tool(tool)?.response ?? {};
    const carry = (carrier: Carrier) => {
      const callsBefore = carrier.functionCalls;
      const value = carrier.carry(reply, steps);
      return { value, unmet: carrier.unmet.splice(0), calls: carrier.functionCalls - callsBefore };
    };
    let lowered = carry(mayHide ? this.#omittingLowerer : this.#lowerer);
    // The earlier release can say a renamed field, so to omit one would lose too much.
    if (lowered.unmet.length > 0 && !lowered.unmet.some(isRename)) {
      const omitted = carry(this.#omittingLowerer);
      if (omitted.value && !hidesRecords(lowered.value, omitted.value)) lowered = omitted;
    }
    const { unmet, calls } = lowered;
    const finish = lowered.value !== undefined && this.#first((each) => each.tools?.[tool]?.reply);
    const value = finish ? finish(lowered.value as never, reply as never) : lowered.value;
    const mayDrift = fields && (finish || calls > 0);
    return { unmet, ...(mayDrift ? pruneUndeclared(fields, value) : { value, undeclared: [] }) };
  }

  errorCode(code: string): string | undefined {
    if (!this.release.unknownErrorCodes.includes(code)) return code;
    return this.#first((each) => each.errorCodes?.[code]);
  }

  webhook(payload: Fields): object {
    return this.#first((each) => each.webhook)?.(payload) ?? payload;
  }

  #decision(section: Section, gap: string): Decision | undefined {
    return this.#first((each) => each[section]?.[gap]);
  }

  #first<Value>(read: (functions: BridgeFunctions) => Value | undefined): Value | undefined {
    for (const functions of this.#functions) {
      const value = read(functions);
      if (value !== undefined) return value;
    }
    return undefined;
  }
}
