import type { AdcpSpec } from '../../definition.js';
import { ToolError } from '../../dispatch/error.js';

/** A version as it is written on the wire: `3.1`, or `3.2-beta.5`. */
export interface Release {
  name: string;
  major: number;
  minor: number;
  isPrerelease: boolean;
}

function parseRelease(name: string): Release | undefined {
  const [, major, minor, tag] = /^(\d+)\.(\d+)(-[a-zA-Z0-9.-]+)?$/.exec(name) ?? [];
  if (major === undefined) return undefined;
  return { name, major: Number(major), minor: Number(minor), isPrerelease: tag !== undefined };
}

export function releaseOf({ version }: AdcpSpec): Release {
  const release = parseRelease(version.replace(/^(\d+\.\d+)\.\d+/, '$1').replace(/\+.*/, ''));
  if (!release) throw new Error(`The AdCP version "${version}" is not of the form 3.1.18.`);
  return release;
}

/** Refuses a request whose version pins rule out the one release that is served. */
export function checkVersion(request: Record<string, unknown>, served: Release): void {
  const { adcp_version: pin, adcp_major_version: major } = request;
  const isMajorMet = typeof major !== 'number' || major === served.major;
  if (isMajorMet && (typeof pin !== 'string' || isPinMet(pin, served))) return;
  throw new ToolError('VERSION_UNSUPPORTED', `This agent speaks AdCP ${served.name}.`, {
    field: isMajorMet ? 'adcp_version' : 'adcp_major_version',
    details: { supported_versions: [served.name], supported_majors: [served.major] },
  });
}

/**
 * This release serves a buyer on a later one of the same major. The versioning page would refuse a
 * later pre-release too, but the official SDK's buyers pin one and its sellers accept it.
 */
function isPinMet(pin: string, served: Release): boolean {
  if (pin === served.name) return true;
  const wanted = parseRelease(pin);
  if (!wanted || served.isPrerelease) return false;
  return wanted.major === served.major && wanted.minor > served.minor;
}
