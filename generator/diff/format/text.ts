import colors from 'picocolors';
import { printable } from '../../../runtime/validation/messages.js';
import { someOf } from '../../compare/describe.js';
import { severityOf } from '../severity.js';
import type { Change, Report } from '../types.js';
import * as words from './wording.js';

const paints = [colors.red, colors.yellow, colors.cyan, colors.green];
const paint = (severity: number, text: string) => paints[severity]?.(text) ?? text;
const detail = (text: string) => `    ${printable(text)}`;

export function formatText(report: Report): string {
  const sections = words
    .sectionsOf(report)
    .filter(({ changes }) => changes.length > 0)
    .map(({ severity, title, changes }) => {
      const heading = colors.bold(paint(severity, `${title} (${changes.length})`));
      return [heading, ...changes.flatMap((change) => inFull(change, report))].join('\n');
    });
  return [summary(report), ...sections].join('\n\n');
}

const shortLength = 10;

/** The summary, and the first changes that need work, beginning with those that hit the handlers. */
export function formatShort(report: Report, command: string): string {
  if (report.changes.length === 0) return summary(report);
  const urgent = report.changes
    .filter((change) => severityOf(change) < (change.usages.length > 0 ? 3 : 2))
    .filter((change) => change.usages.length > 0 || !isBridged(change, report))
    .sort((a, b) => urgency(b) - urgency(a));
  const lines = urgent
    .slice(0, shortLength)
    .flatMap((change) => [title(change), ...usageLines(change, 3)]);
  const more =
    urgent.length > shortLength ? `${urgent.length - shortLength} more need a look. ` : '';
  const footer = `${more}For the full report, run: ${command}`;
  return [summary(report), lines.join('\n'), footer].filter(Boolean).join('\n\n');
}

/** Whether it touches only buyers, and the project's bridge already shields them. */
function isBridged({ breaks, gaps }: Change, { bridge }: Report): boolean {
  const isDecided = (gap: string) => bridge?.gaps.some((it) => it.name === gap && it.isDecided);
  return Boolean(bridge?.isServed && breaks.handlers === false && gaps?.every(isDecided));
}

function urgency({ breaks, usages }: Change): number {
  return (breaks.handlers === false ? 0 : 2) + Math.sign(usages.length);
}

function summary(report: Report): string {
  const lines = [colors.bold(printable(words.headline(report)))];
  if (report.changes.length === 0) return lines.join('\n');
  for (const { severity, title, meaning, changes } of words.sectionsOf(report)) {
    const label = `${String(changes.length).padStart(5)}  ${title.padEnd(9)}`;
    lines.push(`${paint(severity, label)}  ${colors.dim(meaning)}`);
  }
  const toolsOf = (kind: Change['kind']) =>
    report.changes.flatMap((change) => (change.kind === kind ? change.tools : []));
  const usages = report.changes.flatMap((it) => (it.breaks.handlers === false ? [] : it.usages));
  const lists = {
    'Tools removed': toolsOf('tool-removed'),
    'Tools added': toolsOf('tool-added'),
    'Operations removed': toolsOf('operation-removed'),
    'Most breaks': words.hardestHit(report).map(([tool, count]) => `${tool} (${count})`),
    'Files to check': [...new Set(usages.map(({ file }) => file))],
  };
  for (const [label, names] of Object.entries(lists)) {
    if (names.length > 0) lines.push(printable(`${label}: ${someOf(names, 4)}`));
  }
  return [...lines, ...words.bridgeSummary(report).map(printable)].join('\n');
}

function title(change: Change): string {
  const bullet = paint(severityOf(change), '*');
  const predicate = printable(words.predicate(change));
  if (!words.isInSchema(change)) return `${bullet} ${predicate}`;
  const path = change.path ? colors.bold(printable(change.path)) : words.wholeMessage;
  return `${bullet} ${printable(words.owner(change))}: ${path} ${predicate}`;
}

function usageLines(change: Change, most = Infinity): string[] {
  const lines = change.usages.slice(0, most).map(words.usageLine);
  if (change.usages.length > most) lines.push(`and ${change.usages.length - most} more`);
  return lines.map(detail);
}

function inFull(change: Change, report: Report): string[] {
  const bridging = words.bridging(change, report);
  const victims = words.victims(change);
  const reach = words.reach(change);
  const notes = [
    ...(victims ? [victims + (change.schema ? ` (${change.schema})` : '')] : []),
    ...(reach ? [`in ${reach}`] : []),
    ...(bridging ? [bridging] : []),
    ...change.witnesses.map(
      (witness) => `${words.witnessLabel(witness, change)}: ${words.witnessText(witness)}`,
    ),
  ];
  return [title(change), ...notes.map((note) => colors.dim(detail(note))), ...usageLines(change)];
}
