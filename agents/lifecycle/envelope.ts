import { canonicalJson } from 'adcp-codegen/runtime';
import { refuse } from '../base/errors.js';
import { type Line, type MediaBuy, totalBudget } from '../model/buy.js';

/** The actions that take a new proposal once the seller has quoted for a buy. */
export const REQUOTED_ACTIONS = ['increase_budget', 'update_targeting', 'add_packages'];

/** Whether the seller drafted the buy's terms. Those of a direct purchase come from no draft. */
export function isQuoted({ accepted }: MediaBuy): boolean {
  return accepted?.parent_proposal_id !== undefined;
}

/** The seller's quote holds for its packages, their targeting and at most its total. */
export function checkChange(before: MediaBuy, after: MediaBuy): void {
  const { accepted } = before;
  if (!accepted || !isQuoted(before) || after.accepted?.proposal_id !== accepted.proposal_id)
    return;
  const requote = (reason: string) =>
    refuse('REQUOTE_REQUIRED', `${reason} Revise ${accepted.proposal_id} with refine_proposals.`);

  if (after.lines.length > before.lines.length)
    requote('The accepted proposal has no such package.');
  const agreed = accepted.commercial_terms.total_budget?.amount ?? Infinity;
  if (totalBudget(after) > agreed)
    requote(`The accepted proposal is for ${agreed} ${before.currency}.`);
  if (before.lines.some((line, index) => targetingOf(line) !== targetingOf(after.lines[index]!)))
    requote('The accepted proposal has other targeting.');
}

/** As text, so that two can be compared. */
export function targetingOf(line: Line): string {
  return canonicalJson(line.package.targeting_overlay ?? {});
}
