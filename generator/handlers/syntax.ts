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
  const { parsers } = await import('prettier/plugins/babel');
  try {
    const options = { filepath: 'handler.ts' } as ParserOptions;
    const { program } = (await parsers['babel-ts'].parse(text, options)) as ParsedFile;
    return { specifiers: program.body.flatMap(({ source }) => source?.value ?? []) };
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { start: { line: number; column: number } } };
    return {
      specifiers: [],
      fault: { ...loc?.start, message: message.replace(/ \(\d+:\d+\).*/s, '') },
    };
  }
}
