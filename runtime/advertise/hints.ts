import type { ToolDefinition, ToolHints } from '../definition.js';

/** AdCP's tools with these verbs may add a record, but never change or remove one. */
const additiveVerbs = /^(?:get|list|create|buy|request|log|provide|verify)_/;

/** Hosts skip a confirmation on the strength of a hint, so what is not known is the riskier case. */
export function hintsOf({
  name,
  adcp,
  hints,
}: Pick<ToolDefinition, 'name' | 'adcp' | 'hints'>): Required<ToolHints> {
  const readOnly = hints?.readOnly ?? adcp?.mutating === false;
  const isAdditive = adcp !== undefined && additiveVerbs.test(name);
  return {
    readOnly,
    idempotent: hints?.idempotent ?? (readOnly || adcp?.requiresIdempotencyKey === true),
    destructive: hints?.destructive ?? !(readOnly || isAdditive),
  };
}
