import type { ParserOptions } from 'prettier';

export interface Syntax {
  /** The modules that the file imports or re-exports. */
  specifiers: string[];
  fault?: { message: string; line?: number; column?: number };
}

interface ParsedFile {
  program: { body: { source?: { value: string } | null }[] };
}

/** A quick look at a user's file, which spares most runs the cost of loading ts-morph. */
export async function readSyntax(text: string): Promise<Syntax> {
  try {
    const { program } = await parse(text);
    return { specifiers: program.body.flatMap(({ source }) => source?.value ?? []) };
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { start: { line: number; column: number } } };
    return {
      specifiers: [],
      fault: { ...loc?.start, message: message.replace(/ \(\d+:\d+\).*/s, '') },
    };
  }
}

interface ObjectMember {
  key?: { name?: string; value?: string };
  value?: { properties?: ObjectMember[] };
}

/** The gaps that a bridge file names, each as `section: gap`. None if it does not parse. */
export async function decidedGaps(text: string): Promise<string[]> {
  const nameOf = ({ key }: ObjectMember) => key?.name ?? key?.value;
  const found: string[] = [];
  const visit = (node: unknown): void => {
    if (typeof node !== 'object' || node === null) return;
    const section = nameOf(node);
    const members =
      section === 'requests' || section === 'replies' ? (node as ObjectMember).value : undefined;
    for (const member of members?.properties ?? []) found.push(`${section}: ${nameOf(member)}`);
    Object.values(node).forEach(visit);
  };
  visit(
    await parse(text).then(
      ({ program }) => program,
      () => undefined,
    ),
  );
  return found;
}

async function parse(text: string): Promise<ParsedFile> {
  const { parsers } = await import('prettier/plugins/babel');
  const options = { filepath: 'handler.ts' } as ParserOptions;
  return (await parsers['babel-ts'].parse(text, options)) as ParsedFile;
}
