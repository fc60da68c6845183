import { type Pruned, pruneUndeclared } from '../fields/index.js';
import { isRecord } from '../json.js';
import { Carrier, type IsConstant } from './carry.js';
import type { BridgeFunctions, Decision, EarlierRelease, EarlierTool } from './types.js';

type Fields = Record<string, unknown>;
type Section = 'requests' | 'replies';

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

  lift(tool: string, request: Fields): unknown {
    const carrier = new Carrier((gap) => this.#decision('requests', gap));
    const lifted = carrier.carry(request, this.tool(tool)?.request.steps) ?? request;
    const finish = this.#first((each) => each.tools?.[tool]?.request);
    return finish ? finish(lifted as never, request) : lifted;
  }

  /**
   * The lowered reply, and any fields that a function wrote although the release does not declare
   * them. With `omitsGaps`, a gap that nobody has decided counts as `omit`.
   */
  lower(tool: string, reply: Fields, omitsGaps = false): Pruned {
    const { steps, fields } = this.tool(tool)?.response ?? {};
    const carrier = omitsGaps ? this.#omittingLowerer : this.#lowerer;
    const callsBefore = carrier.functionCalls;
    const lowered = carrier.carry(reply, steps);
    const finish = lowered !== undefined && this.#first((each) => each.tools?.[tool]?.reply);
    const value = finish ? finish(lowered as never, reply as never) : lowered;
    const mayDrift = fields && (finish || carrier.functionCalls > callsBefore);
    return mayDrift ? pruneUndeclared(fields, value) : { value, undeclared: [] };
  }

  errorCode(code: string): string | undefined {
    if (!this.release.unknownErrorCodes.includes(code)) return code;
    return this.#first((each) => each.errorCodes?.[code]);
  }

  webhook(payload: Fields): object {
    return this.#first((each) => each.webhook)?.(payload) ?? payload;
  }

  /** The tool's gaps that nothing decides, each as `section: gap`. */
  undecided(tool: string): string[] {
    const { request, response } = this.tool(tool) ?? {};
    const among = (section: Section, gaps: readonly string[] = []) =>
      gaps.filter((gap) => !this.#decision(section, gap)).map((gap) => `${section}: ${gap}`);
    return [...among('requests', request?.gaps), ...among('replies', response?.gaps)];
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
