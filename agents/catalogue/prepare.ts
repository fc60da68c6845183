import { SettingError } from '../base/errors.js';
import { now } from '../base/time.js';
import type { Catalogue } from '../model/catalogue.js';
import { withBothShapes } from './both-shapes.js';
import { withCountries } from './countries.js';
import { loadCatalogue, type Origin, originOf, stampOf } from './load.js';

const CHECK_EVERY_MS = 1000;
export const NO_PRODUCTS: Catalogue = { agent_url: '', formats: [], products: [] };

/**
 * The catalogue as it is served. If it came from a file, its members are replaced whenever that
 * changes, so read them at each use. `onChange` runs after each try, whether it worked or not.
 */
export function prepareCatalogue(
  written: Catalogue,
  onChange?: (catalogue: Catalogue) => void,
): Catalogue {
  const served = frozenParts(written);
  const origin = originOf(written);
  return origin ? following(served, origin, onChange) : served;
}

/** A mistake in the file must not keep the staff from stopping a buy. */
export function catalogueForStaff(path: string, specialisms: readonly string[]): Catalogue {
  const stamp = stampOf(path);
  try {
    return prepareCatalogue(loadCatalogue(path, specialisms));
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    console.error(`${error.message}\nNo order can be approved until this is mended.`);
    const problem = { text: error.message, since: now() };
    return following({ ...NO_PRODUCTS, problem }, { path, specialisms, stamp });
  }
}

function following(
  served: Catalogue,
  { path, specialisms, stamp }: Omit<Origin, 'json'>,
  onChange?: (catalogue: Catalogue) => void,
): Catalogue {
  // File events are lost on network disks, and when an editor or Kubernetes swaps the file.
  setInterval(() => {
    const latest = stampOf(path);
    if (latest === stamp) return;
    stamp = latest;
    try {
      const parts = frozenParts(loadCatalogue(path, specialisms));
      Object.assign(
        served,
        { inventory: undefined, countries: undefined, problem: undefined },
        parts,
      );
      console.error(`${path} has changed, and is now served.`);
    } catch (error) {
      const text = (error as Error).message;
      served.problem = { text, since: served.problem?.since ?? now() };
      console.error(`${text}\nThe last good catalogue is served until this is mended.`);
    }
    onChange?.(served);
  }, CHECK_EVERY_MS).unref();
  return served;
}

/** A frozen product is checked and serialised only once. */
function frozenParts(catalogue: Catalogue): Catalogue {
  const products = catalogue.products.map((each) =>
    withCountries(withBothShapes(each, catalogue.formats), catalogue),
  );
  const text = JSON.stringify({ ...catalogue, products });
  return { ...(JSON.parse(text, (_key, value: unknown) => Object.freeze(value)) as Catalogue) };
}
