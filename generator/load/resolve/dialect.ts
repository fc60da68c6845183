import { isRecord, type Json } from '../../../runtime/json.js';
import type { Draft } from '../../model/types.js';
import type { Vocabulary } from './keywords.js';

export interface Dialect {
  draft: Draft;
  /** Set if the schema names no draft, so that it may be written in an older one. */
  isAssumed?: boolean;
  isOpenApi?: boolean;
  isMetaSchema?: boolean;
  /** The vocabularies that a custom meta-schema leaves out. */
  without?: Set<Vocabulary>;
  requiresFormats?: boolean;
}

const standardUri =
  /^https?:\/\/json-schema\.org\/(?:(draft-0[467])\/|draft\/(2019-09|2020-12)\/)?schema#?$/;

/** Whether this is a draft's `$schema`, or the one that has no version. */
export function isStandardUri(uri: unknown): boolean {
  return typeof uri === 'string' && standardUri.test(uri);
}

export function standardDraft(uri: unknown): Draft | undefined {
  if (typeof uri !== 'string') return undefined;
  if (uri.startsWith('https://spec.openapis.org/oas/3.1/dialect/')) return '2020-12';
  const found = standardUri.exec(uri);
  return (found?.[1] ?? found?.[2]) as Draft | undefined;
}

/** A schema's `$id`, which draft 4 spells `id`. */
export function idOf(schema: Record<string, unknown>, draft: Draft | undefined): string {
  const id = schema['$id'] ?? (draft === 'draft-04' && schema['id']);
  return typeof id === 'string' ? id : '';
}

const standardVocabulary = /^https:\/\/json-schema\.org\/draft\/(?:2019-09|2020-12)\/vocab\/(.+)$/;

/** The dialect that a custom meta-schema defines, or why we cannot honour it. */
export function customDialect(metaSchema: Json | undefined): Dialect | string {
  const draft = isRecord(metaSchema) && standardDraft(metaSchema['$schema']);
  if (!draft) {
    return 'This "$schema" is not supported. Use draft-04, draft-06, draft-07, 2019-09 or 2020-12, or a meta-schema built on one of them that is in the tree or in "remotes".';
  }
  const declared = metaSchema['$vocabulary'];
  if (!isRecord(declared)) return { draft };
  const present = new Set<string>();
  for (const [uri, isRequired] of Object.entries(declared)) {
    const name = standardVocabulary.exec(uri)?.[1];
    if (name) present.add(name);
    else if (isRequired) return `This "$schema" requires the vocabulary ${uri}, which is unknown.`;
  }
  if (draft === '2019-09' && present.has('applicator')) present.add('unevaluated');
  const optional: Vocabulary[] = ['applicator', 'unevaluated', 'validation'];
  return {
    draft,
    without: new Set(optional.filter((name) => !present.has(name))),
    requiresFormats: present.has('format-assertion'),
  };
}
