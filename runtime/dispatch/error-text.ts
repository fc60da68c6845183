import { summarise } from '../issue-text.js';
import type { Issue } from '../validation/issue.js';

const detailsLabel = '\nDetails: ';
const MAX_MESSAGE_BYTES = 600;
const MAX_ISSUES_BYTES = 2000;

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The longest start of `text` that takes at most `maxBytes` as a JSON string. */
export function clip(text: string, maxBytes: number): string {
  if (text.length <= maxBytes && jsonBytes(text) <= maxBytes) return text;
  let room = maxBytes - jsonBytes('…');
  let kept = '';
  for (const character of text) {
    room -= jsonBytes(character) - '""'.length;
    if (room < 0) break;
    kept += character;
  }
  return `${kept}…`;
}

/** A message of bounded size, in which nothing can pass for the details line. */
export function fitMessage(message: string): string {
  return clip(message.replaceAll(detailsLabel, ' Details: '), MAX_MESSAGE_BYTES);
}

/** `details` as plain JSON of at most `maxBytes`, or a marker that says why it is cut short. */
export function fitDetails(details: object, maxBytes: number): object {
  let json: string;
  try {
    json = JSON.stringify(details);
    if (Buffer.byteLength(json) <= maxBytes) return JSON.parse(json) as object;
  } catch {
    return truncated('non_serializable', serialisablePart(details), maxBytes);
  }
  return truncated('size', json, maxBytes);
}

function truncated(reason: string, text: string, maxBytes: number): object {
  const marker = { _truncated: true, _reason: reason, _partial: '' };
  return { ...marker, _partial: clip(text, maxBytes - jsonBytes(marker)) };
}

function serialisablePart(details: object): string {
  const entries = Object.keys(details).flatMap((key) => {
    try {
      return JSON.stringify({ [key]: Reflect.get(details, key) as unknown }).slice(1, -1) || [];
    } catch {
      return [];
    }
  });
  return `{${entries.join()}}`;
}

/** The issues that the message does not name, for an error that has only its text. */
export function moreIssues(message: string, issues: readonly Issue[] = []): string {
  const lines = issues.map((issue) => summarise([issue])).filter((line) => !message.includes(line));
  return lines.length > 0
    ? `\n${clip(lines.join('; ').replaceAll('\n', ' '), MAX_ISSUES_BYTES)}`
    : '';
}

export function prose(code: string, message: string, details: object | undefined): string {
  return `${code}: ${message}${details ? detailsLabel + JSON.stringify(details) : ''}`;
}

export function hasDetails(text: string): boolean {
  return text.includes(detailsLabel);
}
