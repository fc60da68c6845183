import { InputError, shownPath } from '../problems.js';

/** Formats a file that people will edit, the way their own prettier would. */
export async function formatForUser(text: string, path: string): Promise<string> {
  const prettier = await import('prettier');
  try {
    const options = await prettier.resolveConfig(path, { editorconfig: true });
    // Babel's parser prints the same as TypeScript's, and loads in a fraction of the time.
    return await prettier.format(text, { singleQuote: !options, ...options, parser: 'babel-ts' });
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0];
    throw new InputError(`${shownPath(path)}: error: Your prettier config failed: ${cause}`);
  }
}
