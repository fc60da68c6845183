import type { Seller } from '../model/services.js';

export interface Shift {
  /** The name of the person who is at work. */
  staff: string;
  env: NodeJS.ProcessEnv;
}

export interface Command<Context = Seller> {
  /** The words that follow its name. One in brackets may be left out, and `...` stands for more. */
  takes: string;
  does: string;
  /** It changes something, so it is recorded with its words, and the console may run it. */
  isAction?: boolean;
  /** It is refused if there is none, since opening one makes it, and the copy would be empty. */
  copiesDatabase?: boolean;
  /** It is refused while a server runs, whose later orders the copy would lack. */
  movesDatabase?: boolean;
  /** Returns what to print. */
  run(this: void, context: Context & Shift, words: string[]): Promise<string>;
}

/** By name, which has one word or two. */
export type Commands<Context = Seller> = Record<string, Command<Context>>;

export function fits({ takes }: { takes: string }, words: string[]): boolean {
  const named = takes.match(/\[.*?\]|\S+/g) ?? [];
  const least = named.filter((name) => !name.startsWith('[')).length;
  return words.length >= least && (words.length <= named.length || takes.includes('...'));
}

/** A buyer's text must not move the terminal's cursor, or pass for a line of ours. */
export function printable(text: string): string {
  return text.replaceAll(/[\p{C}\p{Zl}\p{Zp}]/gu, '?');
}
