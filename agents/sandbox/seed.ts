import type { ScenarioContext } from 'adcp-codegen/runtime';
import { isDeepStrictEqual } from 'node:util';
import { changeFixtures, type Fixtures } from './fixtures.js';
import { invalid, objectParam, type Params } from './params.js';

const MAX_FIXTURES = 1000;

interface Steps {
  create(fixtures: Fixtures): void | Promise<void>;
  /** Runs for a repeated seed too. */
  always?(fixtures: Fixtures): void;
}

/** The spec's rule for every seed: the same fixture again is fine, and another one is refused. */
export async function seedOnce(
  context: ScenarioContext,
  id: string[],
  params: Params,
  steps: Steps,
) {
  const key = JSON.stringify(id);
  const fixture = objectParam(params, 'fixture');
  await changeFixtures(context, async (fixtures) => {
    const earlier = fixtures.seeded[key];
    if (earlier && !isDeepStrictEqual(earlier, fixture)) {
      invalid(`This ${id[0]} was seeded before, with another fixture.`);
    }
    if (!earlier) {
      if (Object.keys(fixtures.seeded).length >= MAX_FIXTURES) {
        invalid(`A sandbox holds at most ${MAX_FIXTURES} fixtures.`);
      }
      fixtures.seeded[key] = fixture;
      await steps.create(fixtures);
    }
    steps.always?.(fixtures);
  });
  return { message: `Seeded ${id.join(' ')}.` };
}
