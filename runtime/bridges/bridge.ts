import { isRecord } from '../json.js';
import { Carrier } from './carry.js';
import type { BridgeFunctions, Decision, EarlierRelease, EarlierTool } from './types.js';

type Fields = Record<string, unknown>;
type Section = 'requests' | 'replies';

/** Carries messages between an earlier release and the newest, by its steps and the user's word. */
export class Bridge {
  readonly release: EarlierRelease;
  readonly #functions: readonly BridgeFunctions[];
  readonly #lifter: Carrier;
  readonly #lowerer: Carrier;
  readonly #lenientLowerer: Carrier;

  constructor(release: EarlierRelease) {
    this.release = release;
    this.#functions = release.functions().toReversed();
    if (!this.#functions.every((each) => isRecord(each))) {
      throw new Error(`${release.file} must export an object by default.`);
    }
    this.#lifter = new Carrier((gap) => this.#decision('requests', gap));
    this.#lowerer = new Carrier((gap) => this.#decision('replies', gap));
    this.#lenientLowerer = new Carrier((gap) => this.#decision('replies', gap) ?? 'omit');
  }

  tool(name: string): EarlierTool | undefined {
    return Object.hasOwn(this.release.tools, name) ? this.release.tools[name] : undefined;
  }

  lift(tool: string, request: Fields): unknown {
    const lifted = this.#lifter.carry(request, this.tool(tool)?.request.steps) ?? request;
    const finish = this.#first((each) => each.tools?.[tool]?.request);
    return finish ? finish(lifted as never) : lifted;
  }

  /** With `omitsGaps`, a gap that nobody has decided counts as `omit`. */
  lower(tool: string, reply: Fields, omitsGaps = false): unknown {
    const carrier = omitsGaps ? this.#lenientLowerer : this.#lowerer;
    const lowered = carrier.carry(reply, this.tool(tool)?.response.steps);
    const finish = this.#first((each) => each.tools?.[tool]?.reply);
    return finish && lowered !== undefined ? finish(lowered as never, reply as never) : lowered;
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
