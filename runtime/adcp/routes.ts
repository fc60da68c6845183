import type { Limits } from '../dispatch/limits.js';
import { assertKnown, servedHandlers, toolsOf } from '../dispatch/routes.js';
import type { DispatchEnvironment } from '../dispatch/types.js';
import { derivedAccount } from './call/accounts.js';
import {
  capabilityFaults,
  creativeFormWarning,
  readSpecialisms,
  unmetClaims,
} from './capabilities/boot-check.js';
import {
  CAPABILITIES,
  capabilitiesRoute,
  type ServerFacts,
  supportedProtocols,
} from './capabilities/capabilities.js';
import { CONTROLLER, controllerRoute } from './controller/route.js';
import type { Route } from './protocol/route.js';
import { idempotencySettings } from './idempotency/replies.js';
import { withTaskScenarios } from './controller/task-scenarios.js';
import { readSigningPolicy } from './signatures/policy.js';
import type { State } from './state/state.js';
import { addTaskRoutes } from './tasks/routes.js';
import type { AdcpOptions, AdcpServerDefinition } from './api/types.js';
import { ServedReleases } from './protocol/versions.js';

export interface Plan {
  /** The listed tools: the seller's handlers, and those that the runtime answers. */
  routes: Map<string, Route>;
  facts: ServerFacts;
  /** The boot check. Under dev, unmet claims are only logged. */
  check: () => void;
}

export function planRoutes(
  definition: AdcpServerDefinition,
  options: AdcpOptions,
  { mode, env, log }: DispatchEnvironment,
  limits: Limits,
  state: () => State,
): Plan {
  const routes: Map<string, Route> = servedHandlers(definition, mode);
  const tools = toolsOf(definition);
  const declared = options.capabilities ?? {};
  const specialisms = readSpecialisms(definition, options);
  for (const name of options.anonymous ?? []) assertKnown('tool', name, [...tools.keys()]);

  const ownController = routes.get(CONTROLLER);
  routes.delete(CONTROLLER);
  const served = [...routes.values()].map((route) => route.definition);
  const releases = new ServedReleases(
    definition.spec,
    definition.earlier,
    options.majorOnlyRelease,
    log,
  );
  const release = releases.newest;
  const facts: ServerFacts = {
    release,
    releases,
    signing: readSigningPolicy(
      options.requestSigning,
      env,
      served,
      releases.all[0]!.name,
      options.anonymous,
    ),
    idempotency: idempotencySettings(options, limits),
    implemented: [...routes].flatMap(([name, { isStub }]) => (isStub ? [] : name)),
    protocols: supportedProtocols(definition.spec, specialisms, served),
    specialisms,
    scenarios:
      env['ADCP_SANDBOX'] === '1'
        ? addController(routes, options, ownController, state)
        : undefined,
  };
  addTaskRoutes(routes, tools, state);
  const capabilities = tools.get(CAPABILITIES);
  const own = routes.get(CAPABILITIES);
  const faults =
    capabilities && capabilityFaults(capabilities, facts, declared, own?.isStub === false);
  // Some releases require fields that only the seller knows. Until then, dev serves the stub.
  const isUnwritten = mode === 'dev' && options.capabilities === undefined;
  if (capabilities && !(faults && isUnwritten && own?.isStub)) {
    routes.set(CAPABILITIES, capabilitiesRoute(capabilities, facts, declared, own));
  }

  function check(): void {
    const isImplemented = (tool: string) => routes.get(tool)?.isStub === false;
    const unmet = unmetClaims(definition, specialisms, declared, isImplemented);
    if (unmet && mode !== 'dev') throw new Error(unmet);
    if (unmet) log.warn(unmet);
    if (faults && !isUnwritten) throw new Error(faults);
    if (faults) log.warn(faults);
    const hasOwn = (tool: string) =>
      tool === CAPABILITIES ? own?.isStub === false : isImplemented(tool);
    const creativeForm = creativeFormWarning(facts.release, declared, hasOwn);
    if (creativeForm) log.warn(creativeForm);
  }
  return { routes, facts, check };
}

/** Returns the scenarios to declare. */
function addController(
  routes: Map<string, Route>,
  { testController, resolveAccount = derivedAccount }: AdcpOptions,
  handler: Route | undefined,
  state: () => State,
): string[] | undefined {
  const own = handler?.isStub ? undefined : handler;
  const given = testController?.scenarios ?? {};
  const scenarios = own ? new Map(Object.entries(given)) : withTaskScenarios(given, routes, state);
  const { allows } = testController ?? {};
  routes.set(CONTROLLER, controllerRoute({ scenarios, allows, resolveAccount, own }));
  return scenarios.size > 0 ? [...scenarios.keys()] : undefined;
}
