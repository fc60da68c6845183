import { isDeepStrictEqual } from 'node:util';
import { type Guide, type GuideOption, mergeGuides, mergeToolGuides } from '../advertise/guide.js';
import { assertKnown } from './routes.js';
import type { Dispatcher, ListedTool } from './types.js';

type Listing = Pick<Dispatcher, 'tools' | 'instructions'>;

/**
 * Gives a dispatcher its tools and instructions, in the words of its profile's guide and then of
 * the server's own. `tools` is the same list until a guide changes, so its schemas are drawn once.
 */
export function withGuide(
  dispatcher: Dispatcher,
  option: GuideOption | undefined,
  known: readonly string[],
): Dispatcher {
  const { tools, profile } = dispatcher;
  const served = tools.map(({ name }) => name);
  const ask = () => (typeof option === 'function' ? option(served) : option);

  function listingOf(own: Guide | undefined): Listing {
    const guide = mergeGuides(profile.guide?.(served), own);
    const guided = tools.map((tool): ListedTool => {
      const said = mergeToolGuides([guide.tools?.['*'], guide.tools?.[tool.name]]);
      return { ...tool, description: said.description ?? tool.description, guide: said };
    });
    return { tools: guided, instructions: guide.instructions };
  }

  let asked = ask();
  for (const name of Object.keys(asked?.tools ?? {})) {
    assertKnown('tool', name, ['*', ...known, ...served]);
  }
  let listing = listingOf(asked);
  function current(): Listing {
    const latest = ask();
    if (!isDeepStrictEqual(latest, asked)) listing = listingOf((asked = latest));
    return listing;
  }

  return {
    ...dispatcher,
    get tools() {
      return current().tools;
    },
    get instructions() {
      return current().instructions;
    },
  };
}
