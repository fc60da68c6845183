import { isRecord, type Json } from '../../../runtime/json.js';
import type { Draft } from '../../model/types.js';
import type { Vocabulary } from './keywords.js';

export interface Dialect {
  draft: Draft;
  /** The vocabularies that a custom meta-schema leaves out. */
  without?: Set<Vocabulary>;
  requiresFormats?: boolean;
}

export function standardDraft(uri: unknown): Draft | undefined {
  const found =
    /^https?:\/\/json-schema\.org\/(?:(draft-07)|draft\/(2019-09|2020-12))\/schema#?$/.exec(
      typeof uri === 'string' ? uri : '',
    );
  return (found?.[1] ?? found?.[2]) as Draft | undefined;
}

const standardVocabulary = /^https:\/\/json-schema\.org\/draft\/(?:2019-09|2020-12)\/vocab\/(.+)$/;

/** The dialect that a custom meta-schema defines, or why we cannot honour it. */
export function customDialect(metaSchema: Json | undefined): Dialect | string {
  const draft = isRecord(metaSchema) && standardDraft(metaSchema['$schema']);
  if (!draft) {
    return 'This "$schema" is not supported. Use draft-07, 2019-09 or 2020-12, or a meta-schema built on one of them that is in the tree or in "remotes".';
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
