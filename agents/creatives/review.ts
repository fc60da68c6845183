import type { CreativeAsset, ProductFormatDeclaration } from '../spec/index.js';
import { formatIdsOf, includesFormat } from '../catalogue/formats.js';
import {
  agrees,
  type FormatShape,
  satisfies,
  shapeOf,
  shapeText,
  standardShape,
  type Taken,
  takenBy,
} from '../catalogue/shapes.js';
import type { Line, Review } from '../model/buy.js';
import type { Creative } from '../model/creative.js';
import { optionProblem, urlProblem } from './assets.js';
import { fitFor } from './named-formats.js';
import { provenanceProblem } from './provenance.js';
import { hasTag } from './tags.js';
import type { Problem } from '../base/errors.js';

/** Whether a creative may run in one package. One that has not arrived yet is still pending. */
export function reviewFor(line: Line, creative_id: string, creative?: Creative): Review {
  if (!creative || creative.status === 'processing' || creative.status === 'pending_review') {
    return { creative_id, approval_status: 'pending_review' };
  }
  const { asset, status, rejectionReason, updatedAt: since } = creative;
  const rejected = { creative_id, approval_status: 'rejected' } as const;
  if (status !== 'approved') {
    const outage = status === 'archived' ? undefined : { status, since };
    return {
      ...rejected,
      rejection_reason: rejectionReason ?? `The creative is ${status}.`,
      outage,
    };
  }
  const rejection_reason = takesFormat(line, creative)
    ? (knownUrlProblem(asset) ?? provenanceProblem(asset, line.terms.creative_policy))?.message
    : `The package does not take this format.${formatsOf(line).text}`;
  return rejection_reason
    ? { ...rejected, rejection_reason }
    : { creative_id, approval_status: 'approved' };
}

const formatsOfLines = new WeakMap<Line, { terms: Line['terms']; taken: Taken[]; text: string }>();

/** Worked out once for all of a package's creatives. */
function formatsOf(line: Line) {
  const { terms } = line;
  let known = formatsOfLines.get(line);
  if (known?.terms !== terms) {
    known = { terms, taken: takenBy(terms), text: takenText(line) };
    formatsOfLines.set(line, known);
  }
  return known;
}

function takenText({ terms }: Line): string {
  const names = terms.format_options?.map((option) =>
    shapeText(shapeOf(option.format_kind, option.params)),
  );
  return ` It takes ${(names ?? formatIdsOf(terms).map(({ id }) => id)).slice(0, 10).join('; ')}.`;
}

const urlProblems = new WeakMap<CreativeAsset, Problem | undefined>();

/** Checked again here for creatives that are older than the check, but once for all their packages. */
function knownUrlProblem(asset: CreativeAsset): Problem | undefined {
  if (!urlProblems.has(asset)) urlProblems.set(asset, urlProblem(asset));
  return urlProblems.get(asset);
}

function takesFormat(line: Line, creative: Creative): boolean {
  const { asset } = creative;
  const { terms } = line;
  if (asset.format_id && includesFormat(formatIdsOf(terms), asset.format_id)) return true;
  if (fitFor(line, creative)) return true;
  const stated = statedShape(asset);
  return formatsOf(line).taken.some(({ shape, option }) => {
    if (option) return isOptionFor(option, asset) && !optionProblem(asset, option);
    // The product names a standard format that the catalogue does not describe.
    return stated !== undefined && satisfies(stated, shape) && !hasTag(asset);
  });
}

export function isOptionFor(option: ProductFormatDeclaration, asset: CreativeAsset): boolean {
  const wanted = asset.format_option_ref?.format_option_id ?? option.format_option_id;
  const stated = statedShape(asset);
  return (
    stated !== undefined &&
    agrees(stated, shapeOf(option.format_kind, option.params)) &&
    option.format_option_id === wanted
  );
}

/** What a creative says that it is, by its kind or by a standard id. */
export function statedShape({ format_id, format_kind }: CreativeAsset): FormatShape | undefined {
  return format_id ? standardShape(format_id) : format_kind && { kind: format_kind };
}
