// Finds the word that a misspelt one was meant to be. It runs only once a check has failed.
import type { OneOf, Otherwise } from './parts.js';

/** The candidate that differs only in case; else by one slip; else by whole words. */
export type Likely<Word, Candidates, Text extends string = Word & string> = OneOf<
  Otherwise<
    SameLetters<Text, Candidates>,
    Otherwise<OneSlipAway<Text, Candidates>, SharingWords<Text, Candidates>>
  >
> &
  string;

type SameLetters<Word extends string, Candidates> = Candidates extends string
  ? Folded<Word> extends Folded<Candidates>
    ? Candidates
    : never
  : never;

type OneSlipAway<Word extends string, Candidates> = Candidates extends string
  ? true extends IsOneSlip<Folded<Word>, Folded<Candidates>>
    ? Candidates
    : never
  : never;

/** Case, `_` and `-` are no slips: `cacheScope` is `cache_scope`. */
type Folded<Word extends string> = Word extends `${infer Left}${'_' | '-'}${infer Right}`
  ? Folded<`${Left}${Right}`>
  : Lowercase<Word>;

/** Skips the letters that agree. The rest may differ by one letter, or by two that swapped. */
type IsOneSlip<A extends string, B extends string> = A extends `${infer First}${infer Rest}`
  ? B extends `${First}${infer RestOfB}`
    ? IsOneSlip<Rest, RestOfB>
    : B extends Rest | `${Head<B>}${Rest | A}` | `${Head<Rest>}${First}${Tail<Rest>}`
      ? true
      : false
  : B extends Head<B>
    ? true
    : false;
type Head<Word> = Word extends `${infer First}${string}` ? First : '';
type Tail<Word> = Word extends `${string}${infer Rest}` ? Rest : '';

type SharingWords<Word extends string, Candidates> = Candidates extends string
  ? `_${Candidates}_` extends `${string}_${Word}_${string}`
    ? Candidates
    : `_${Word}_` extends `${string}_${Candidates}_${string}`
      ? Candidates
      : never
  : never;
