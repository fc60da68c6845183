import { printable } from '../../../runtime/validation/messages.js';
import type { Change, Report } from '../types.js';
import * as words from './wording.js';

/** Also `@` and `#`, which a pull request would turn into mentions and links. */
function prose(text: string): string {
  return printable(text)
    .replaceAll(/[\\`*[\]<>|~&$]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
    .replaceAll(/[@#]/g, '$&&#8203;');
}

function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  const gap = longest > 0 ? ' ' : '';
  return fence + gap + printable(text) + gap + fence;
}

export function formatMarkdown(report: Report): string {
  const heading = `## ${prose(words.headline(report))}`;
  if (report.changes.length === 0) return heading;
  const sections = words.sectionsOf(report);
  const table = [
    '| Verdict | Changes | Meaning |',
    '| --- | ---: | --- |',
    ...sections.map(
      ({ title, changes, meaning }) => `| ${title} | ${changes.length} | ${meaning} |`,
    ),
  ];
  const bodies = sections
    .filter(({ changes }) => changes.length > 0)
    .map(({ severity, title, changes }) => {
      const list = changes.flatMap((change) => item(change, report)).join('\n');
      const name = `${title} (${changes.length})`;
      if (severity < 2) return `### ${name}\n\n${list}`;
      return `<details><summary>${name}</summary>\n\n${list}\n\n</details>`;
    });
  return [heading, table.join('\n'), ...words.bridgeSummary(report).map(prose), ...bodies].join(
    '\n\n',
  );
}

function item(change: Change, report: Report): string[] {
  const bridging = words.bridging(change, report);
  const path = change.path ? code(change.path) : words.wholeMessage;
  const subject = words.isInSchema(change) ? `**${prose(words.owner(change))}**: ${path} ` : '';
  const victims = words.victims(change);
  const reach = words.reach(change);
  const notes = [
    ...(reach ? [`in ${prose(reach)}`] : []),
    ...(bridging ? [prose(bridging)] : []),
    ...change.witnesses.map((witness) => {
      return `${prose(words.witnessLabel(witness, change))}: ${code(words.witnessText(witness))}`;
    }),
    ...change.usages.map((usage) => prose(words.usageLine(usage))),
  ];
  const line = `- ${subject}${prose(words.predicate(change))}${victims && `: _${victims}_`}`;
  return [line, ...notes.map((note) => `  - ${note}`)];
}
