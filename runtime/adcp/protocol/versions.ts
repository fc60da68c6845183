import type { Logger } from 'pino';
import { Bridge } from '../../bridges/bridge.js';
import type { EarlierRelease } from '../../bridges/types.js';
import type { AdcpSpec } from '../../definition.js';
import { ToolError } from '../../dispatch/error.js';
import { isConstant } from '../../dispatch/frozen.js';
import { recordOf } from '../../json.js';
import { parseRelease, type ReleaseName, releaseOf } from './release-name.js';

export interface Release extends ReleaseName {
  /** Set on a release before the one that the handlers are written against. */
  bridge?: Bridge;
}

/** Which release serves a request that gives only `adcp_major_version`. */
export type MajorOnly = 'oldest' | 'newest';

/** The runtime answers these in every release, also in one whose schemas do not describe them. */
const toolsOfEveryRelease = new Set([
  'get_task_status',
  'list_tasks',
  'tasks/get',
  'comply_test_controller',
]);

/** The releases that one server speaks, and the choice among them. They share a major version. */
export class ServedReleases {
  readonly newest: Release;
  /** The oldest first. */
  readonly all: readonly Release[];
  readonly log: Logger | undefined;
  readonly #majorOnly: MajorOnly;

  constructor(
    spec: AdcpSpec,
    earlier: readonly EarlierRelease[] = [],
    majorOnly?: MajorOnly,
    log?: Logger,
  ) {
    this.log = log;
    this.newest = releaseOf(spec);
    const bridged = earlier.map((each) => ({
      ...releaseOf(each),
      bridge: new Bridge(each, isConstant),
    }));
    this.all = [...bridged.sort((a, b) => a.minor - b.minor), this.newest];
    this.#majorOnly = majorOnly ?? 'oldest';
  }

  get names(): string[] {
    return this.all.map(({ name }) => name);
  }

  /** The release that serves a pin, if any does. */
  forPin(pin: string): Release | undefined {
    const exact = this.all.find(({ name }) => name === pin);
    const wanted = exact ? undefined : parseRelease(pin);
    if (wanted?.major !== this.newest.major) return exact;
    // The versioning page would refuse a pre-release that is not served, but the official SDK's
    // buyers pin one by default and its sellers answer them in an earlier release.
    return this.all.findLast(({ minor, isPrerelease }) => !isPrerelease && minor < wanted.minor);
  }

  /** The releases that may serve a request, the preferred first. Throws if its pins leave none. */
  candidates(tool: string, request: Record<string, unknown>): readonly Release[] {
    const { adcp_version: pin, adcp_major_version: major } = request;
    if (typeof major === 'number' && major !== this.newest.major) {
      throw this.#unsupported('adcp_major_version');
    }
    if (typeof pin === 'string') {
      const release = this.forPin(pin);
      if (!release) throw this.#unsupported('adcp_version');
      if (hasTool(release, tool)) return [release];
      const since = this.all.find((each) => hasTool(each, tool))?.name;
      const message = `AdCP ${release.name} has no ${tool}. Set adcp_version to "${since}".`;
      throw new ToolError('UNSUPPORTED_FEATURE', message, { field: 'adcp_version' });
    }
    // AdCP 3.0 has no `adcp_version`, so this is all that a buyer on 3.0 can say.
    const isOldest = typeof major === 'number' && this.#majorOnly === 'oldest';
    return isOldest ? this.all.filter((release) => hasTool(release, tool)) : [this.newest];
  }

  /** The release in which to refuse a request, which may be anything. */
  forError(input: unknown): Release {
    const { adcp_version: pin, adcp_major_version: major } = recordOf(input);
    if (typeof pin === 'string') return this.forPin(pin) ?? this.newest;
    const isOldest = major === this.newest.major && this.#majorOnly === 'oldest';
    return (isOldest && this.all[0]) || this.newest;
  }

  #unsupported(field: string): ToolError {
    const { names, newest } = this;
    return new ToolError('VERSION_UNSUPPORTED', `This agent speaks AdCP ${names.join(', ')}.`, {
      field,
      details: { supported_versions: names, supported_majors: [newest.major] },
    });
  }
}

function hasTool({ bridge }: Release, tool: string): boolean {
  return !bridge || bridge.tool(tool) !== undefined || toolsOfEveryRelease.has(tool);
}
