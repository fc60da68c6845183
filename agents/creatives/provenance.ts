import type { CreativeAsset, CreativePolicy, Provenance } from '../spec/index.js';
import { problem, type Problem } from '../base/errors.js';

/** Checks that the claims a product asks for are made. Whether they are true is not checked. */
export function provenanceProblem(
  { provenance }: CreativeAsset,
  policy: CreativePolicy | undefined,
): Problem | undefined {
  const lacks = (code: Problem['code'], field: string) =>
    problem(code, `The product's creative policy requires ${field}.`, field);
  if (!provenance) {
    return policy?.provenance_required ? lacks('PROVENANCE_REQUIRED', 'provenance') : undefined;
  }

  const required = (policy?.provenance_required && policy.provenance_requirements) || {};
  const { digital_source_type, disclosure, embedded_provenance } = provenance;
  if (required.require_digital_source_type && !digital_source_type) {
    return lacks('PROVENANCE_DIGITAL_SOURCE_TYPE_MISSING', 'provenance.digital_source_type');
  }
  const isDisclosed = disclosure && (!disclosure.required || disclosure.jurisdictions);
  if (required.require_disclosure_metadata && !isDisclosed) {
    return lacks('PROVENANCE_DISCLOSURE_MISSING', 'provenance.disclosure');
  }
  if (required.require_embedded_provenance && !embedded_provenance) {
    return lacks('PROVENANCE_EMBEDDED_MISSING', 'provenance.embedded_provenance');
  }

  const accepted = policy?.accepted_verifiers?.map((each) => withoutSlash(each.agent_url));
  if (accepted && verifiersOf(provenance).some((url) => !accepted.includes(withoutSlash(url)))) {
    const message = 'The verifier is not among the accepted_verifiers.';
    return problem('PROVENANCE_VERIFIER_NOT_ACCEPTED', message, 'provenance');
  }
  return undefined;
}

/** Claims that are no reason to reject a creative, but that an auditor would want to see. */
export function auditObservations({ provenance }: CreativeAsset, observerUrl: string) {
  const oversight = provenance?.human_oversight;
  if (provenance?.disclosure?.required !== false) return [];
  if (oversight !== 'edited' && oversight !== 'directed') return [];
  const claimed_value = { human_oversight: oversight, disclosure_required: false };
  return [
    {
      code: 'OVERSIGHT_DISCLOSURE_CARVEOUT_CLAIMED',
      severity: 'audit-worthy',
      recovery: 'informational',
      field: 'provenance.disclosure.required',
      message: 'The creative claims that human oversight exempts it from disclosure.',
      details: { agent_url: observerUrl, claimed_value },
    },
  ];
}

function verifiersOf({ embedded_provenance = [], watermarks = [] }: Provenance): string[] {
  return [...embedded_provenance, ...watermarks].flatMap(
    (each) => each.verify_agent?.agent_url ?? [],
  );
}

function withoutSlash(url: string): string {
  return url.replace(/\/$/, '');
}
