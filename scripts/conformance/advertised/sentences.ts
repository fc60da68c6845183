// A root may have no combinator, so its rules are sentences. This reads the plain ones, as a model would.
import { type Json, recordOf } from '../../../runtime/json.js';

/** Whether a request keeps to each rule in `text`. A sentence that it cannot read rules nothing out. */
export function keepsTo(text: string, request: Json): boolean {
  const valuesAt = (path: string) =>
    path
      .split('.')
      .reduce<unknown[]>(
        (values, key) => values.flatMap((each) => recordOf(each)[key] ?? []),
        [request],
      );
  const holds = (clause = ''): boolean | undefined => {
    const [, names = '', ifGiven, state] =
      /^(`\S+`(?: and `\S+`)?)( \(if given\))? (?:is|are) (given|true|"\w+")$/.exec(clause) ?? [];
    if (!state) return undefined;
    return names.split(' and ').every((name) => {
      const [value] = valuesAt(name.slice(1, -1));
      if (value === undefined) return Boolean(ifGiven);
      return state === 'given' || JSON.stringify(value) === state;
    });
  };
  return text.split(/\.(?: |$)/).every((sentence) => {
    const [, count, list] = /^(Exactly|At least) one of these must hold: (.+)/.exec(sentence) ?? [];
    const cases = list?.split('; ').map((clause) => holds(clause));
    if (cases && !cases.includes(undefined)) {
      return count === 'Exactly' ? cases.filter(Boolean).length === 1 : cases.includes(true);
    }
    const [, condition, demand] = /^If (.+), make sure that (.+)/.exec(sentence) ?? [];
    if (holds(condition)) return holds(demand) !== false;
    return !holds(/^It is an error if (.+)/.exec(sentence)?.[1]);
  });
}
