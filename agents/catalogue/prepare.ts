import { now } from '../base/time.js';
import type { Catalogue } from '../model/catalogue.js';
import { withBothShapes } from './both-shapes.js';
import { withCountries } from './countries.js';
import { loadCatalogue, originOf, stampOf } from './load.js';

const CHECK_EVERY_MS = 1000;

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
  if (!origin) return served;

  const { path, specialisms } = origin;
  let { stamp } = origin;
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
