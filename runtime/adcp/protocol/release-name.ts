/** A version as it is written on the wire: `3.1`, or `3.2-beta.5`. */
export interface ReleaseName {
  name: string;
  major: number;
  minor: number;
  isPrerelease: boolean;
}

export function parseRelease(name: string): ReleaseName | undefined {
  const [, major, minor, tag] = /^(\d+)\.(\d+)(-[a-zA-Z0-9.-]+)?$/.exec(name) ?? [];
  if (major === undefined) return undefined;
  return { name, major: Number(major), minor: Number(minor), isPrerelease: tag !== undefined };
}

export function releaseOf({ version }: { version: string }): ReleaseName {
  const release = parseRelease(version.replace(/^(\d+\.\d+)\.\d+/, '$1').replace(/\+.*/, ''));
  if (!release) throw new Error(`The AdCP version "${version}" is not of the form 3.1.18.`);
  return release;
}
