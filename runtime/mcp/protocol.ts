/** `legacy` is every revision that opens with `initialize`; `modern` names its revision each time. */
export type Era = 'legacy' | 'modern';

export const modernVersion = '2026-07-28';

/** Newest first. */
export const legacyVersions: readonly [string, ...string[]] = [
  '2025-11-25',
  '2025-06-18',
  '2025-03-26',
  '2024-11-05',
  '2024-10-07',
];

export const metaKeys = {
  protocolVersion: 'io.modelcontextprotocol/protocolVersion',
  clientCapabilities: 'io.modelcontextprotocol/clientCapabilities',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
} as const;

export const capabilities = { tools: {}, resources: {} };

/** The value of `Mcp-Name`, which has a form of its own for a name that a header cannot hold. */
export function nameHeader(name: string): string {
  if (/^[!-~]*$/.test(name) && !name.startsWith('=?base64?')) return name;
  const bytes = Array.from(new TextEncoder().encode(name), (byte) => String.fromCharCode(byte));
  return `=?base64?${btoa(bytes.join(''))}?=`;
}
