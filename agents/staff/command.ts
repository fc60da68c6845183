import type { Seller } from '../model/services.js';

export interface Shift {
  /** The name of the person who is at work. */
  staff: string;
  env: NodeJS.ProcessEnv;
}

export interface Command<Context = Seller> {
  takes: string;
  does: string;
  /** How many words may follow the command's name. */
  words: [least: number, most: number];
  /** It changes something, so it is recorded with its words, and the console may run it. */
  isAction?: boolean;
  /** Returns what to print. */
  run(this: void, context: Context & Shift, words: string[]): Promise<string>;
}

/** By name, which has one word or two. */
export type Commands<Context = Seller> = Record<string, Command<Context>>;

/** A buyer's text must not move the terminal's cursor, or pass for a line of ours. */
export function printable(text: string): string {
  return text.replaceAll(/[\p{C}\p{Zl}\p{Zp}]/gu, '?');
}
