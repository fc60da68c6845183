import { createInterface } from 'node:readline';
import { InputError } from '../problems.js';
import { kitOf, knownSpecialism, type Spec, specialismIds } from './plan.js';

/** Asks which specialisms the agent has, until the answer is a valid one. */
export async function askSpecialisms(spec: Spec): Promise<string[]> {
  const ids = specialismIds(spec);
  const rows = ids.map((id, index) => {
    const kit = kitOf(id);
    const note = kit ? ` (a working ${kit.title})` : '';
    return `${String(index + 1).padStart(4)}  ${id}${note}`;
  });
  if (!process.stdin.isTTY) {
    throw new InputError(`Say what the agent does with --specialism ID:\n  ${ids.join('\n  ')}`);
  }

  console.log(`What does the agent do?\n${rows.join('\n')}`);
  const prompt = 'Numbers or names, separated by commas: ';
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt });
  try {
    terminal.prompt();
    for await (const line of terminal) {
      const words = line.split(/[\s,]+/).filter(Boolean);
      try {
        const chosen = words.map((word) => ids[Number(word) - 1] ?? knownSpecialism(word, spec));
        if (chosen.length > 0) return chosen;
      } catch (error) {
        console.log((error as InputError).message);
      }
      terminal.prompt();
    }
  } finally {
    terminal.close();
  }
  throw new InputError('No specialism was chosen, so nothing was written.');
}
