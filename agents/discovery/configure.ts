import { ToolError } from 'adcp-codegen/runtime';
import type { Product, Targeting, TargetingModification } from '../spec/index.js';
import { unlessEmpty } from '../base/errors.js';
import { earlier } from '../base/time.js';
import type { Offer } from '../model/catalogue.js';
import type { TargetingTerms } from '../model/proposal.js';
import type { Outlook } from '../model/rules.js';
import type { Seller } from '../model/services.js';
import { agesWithin, resolveAges } from '../targeting/ages.js';
import { checkProductTargeting, withoutInherent } from '../targeting/check.js';
import { configurationExpiry, idSuffixOf } from '../targeting/configured.js';
import { targetingTermsOf } from '../targeting/support.js';

type Removal = Extract<TargetingModification, { operation: 'remove_values' }>;

/**
 * The products that can deliver under this targeting, each bound to it. If `mayNarrow`, one that
 * reaches only a part of it is offered for that part, and says so.
 */
export async function configureProducts(
  products: Product[],
  wanted: Targeting,
  { offer, mayNarrow }: { offer: Offer; mayNarrow: boolean },
  { services }: Seller,
): Promise<Product[]> {
  const expiresAt = configurationExpiry();
  const usualSuffix = idSuffixOf({ targeting: wanted, expiresAt });
  const configured: Product[] = [];
  for (const product of products) {
    const terms = targetingTermsOf(product);
    if (Object.keys(withoutInherent(wanted, terms)).length === 0) {
      configured.push(product);
      continue;
    }
    const outlook = await services.rules.forecast(
      offer.findProduct(product.product_id) ?? product,
      wanted,
    );
    const { targeting, modifications } = narrowed(wanted, terms, outlook);
    if (!targeting || (modifications && !mayNarrow)) continue;
    try {
      checkProductTargeting(targeting, terms, services.supported, '');
    } catch (error) {
      if (error instanceof ToolError) continue;
      throw error;
    }
    configured.push({
      ...product,
      product_id:
        product.product_id + (modifications ? idSuffixOf({ targeting, expiresAt }) : usualSuffix),
      is_custom: true,
      expires_at: earlier(new Date(product.expires_at ?? expiresAt).toISOString(), expiresAt),
      // The catalogue's own forecast is for the whole product.
      forecast: outlook.forecast,
      targeting_resolution: modifications && { modifications },
    } as Product);
  }
  return configured;
}

/** Has no targeting if nothing is left of a dimension. */
function narrowed(wanted: Targeting, terms: TargetingTerms, { unavailable = {} }: Outlook) {
  const targeting: Record<string, unknown> = { ...wanted };
  const modifications: TargetingModification[] = [];

  const { demographics } = wanted;
  const age =
    demographics &&
    !('accepted_bases' in demographics.age) &&
    !resolveAges(demographics, terms) &&
    agesWithin(demographics.age, terms);
  if (age) {
    targeting.demographics = { age };
    const reason = 'The product is sold in fixed age groups.';
    modifications.push({ operation: 'replace', path: '/demographics/age', applied: age, reason });
  }

  for (const [key, lacking = []] of Object.entries(unavailable)) {
    const [listed = [], excluded = []] = [targeting[key], targeting[`${key}_exclude`]] as (
      string[] | undefined
    )[];
    const values = listed.filter((each) => lacking.includes(each) && !excluded.includes(each));
    if (values.length === 0) continue;
    if (values.length === listed.length) return {};
    targeting[key] = listed.filter((each) => !values.includes(each));
    modifications.push({
      operation: 'remove_values',
      path: `/${key}`,
      values,
      reason: 'These have no inventory.',
    } as Removal);
  }
  return { targeting: targeting as Targeting, modifications: unlessEmpty(modifications) };
}
