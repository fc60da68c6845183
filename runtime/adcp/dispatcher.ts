import type { Services } from '../dispatch/context.js';
import { withGuide } from '../dispatch/guided.js';
import { readLimits } from '../dispatch/limits.js';
import { createPipeline, type Layer } from '../dispatch/pipeline.js';
import { toolsOf } from '../dispatch/routes.js';
import type { DispatchEnvironment, Dispatcher } from '../dispatch/types.js';
import { outboxGauges } from '../outbox/gauges.js';
import { Timing } from '../outbox/timing.js';
import { WEBHOOK_KIND, webhookDelivery } from '../webhooks/delivery.js';
import { OwnKeys } from '../webhooks/keys.js';
import { derivedAccount } from './call/accounts.js';
import { Background } from './state/background.js';
import { CAPABILITIES } from './capabilities/capabilities.js';
import { publicDocument } from './capabilities/documents.js';
import { withoutBlanks } from './protocol/blanks.js';
import { errorOutcome, type Reply } from './protocol/envelope.js';
import { refusalOfError } from './protocol/error-guard.js';
import { Execution, type RunningAgent } from './call/execution.js';
import { withBuyers } from './call/standing.js';
import { Replies } from './idempotency/replies.js';
import { checkOperationId } from './protocol/operation-id.js';
import { withBothErrorLayers, withMessage, withRecovery } from './protocol/outcome.js';
import { isValidAsServed, listingAcross, loweredWebhooks } from './across-releases.js';
import { Lowering } from './protocol/lowering.js';
import { adcpProfile } from './protocol/profile.js';
import { ENVELOPE_POINTERS } from './protocol/passed-over.js';
import { checkRequest } from './protocol/request.js';
import { readRequestLimits } from './protocol/sizes.js';
import { planRoutes } from './routes.js';
import { RequestSignatures } from './signatures/check.js';
import { storedNonces } from './signatures/nonces.js';
import { openState, type State } from './state/state.js';
import { taskAliases } from './tasks/routes.js';
import type { AdcpOptions, AdcpServerDefinition } from './api/types.js';

const MAX_KEY_DOCUMENT_BYTES = 262_144;

/** Serves an AdCP tree: the common pipeline, with AdCP's rules and durable state on top. */
export function createAdcpDispatcher(
  definition: AdcpServerDefinition,
  options: AdcpOptions,
  environment: DispatchEnvironment,
): Dispatcher {
  const { spec } = definition;
  const { env, mode, log } = environment;
  const limits = readLimits(options, environment);
  const requestLimits = readRequestLimits(options.requestLimits);
  const state = () => started().state;
  const { routes, facts, check } = planRoutes(definition, options, environment, limits, state);
  const { release, releases, signing } = facts;
  const lowering = new Lowering(toolsOf(definition));
  const background = new Background();
  const timing = new Timing(env);
  if (options.outbox && WEBHOOK_KIND in options.outbox) {
    throw new Error(`The outbox kind "${WEBHOOK_KIND}" is the runtime's own. Choose another name.`);
  }
  const outboxKinds = new Set([WEBHOOK_KIND, ...Object.keys(options.outbox ?? {})]);
  let agent: RunningAgent | undefined;
  const keys = new OwnKeys(env, () => state().store, releases.names);

  function started(): RunningAgent {
    if (!agent) throw new Error('The server is not running.');
    return agent;
  }

  const layer: Layer = {
    handlers: new Map([...taskAliases(routes, state), ...routes]),
    anonymous: new Set([CAPABILITIES, ...(options.anonymous ?? [])]),
    echoedField: 'context',
    envelopePointers: ENVELOPE_POINTERS,
    withNote: (outcome, note, tool) =>
      withMessage(outcome, note, (reply) => isValidAsServed(releases, tool, reply)),
    async answer(route, invocation) {
      const input = withoutBlanks(route.definition, invocation.call.input);
      const request = checkRequest(route.definition, input, releases, requestLimits);
      checkOperationId(request, invocation.call);
      const outcome = await new Execution(started(), route, request, invocation).run();
      const isValid = (reply: Reply) => isValidAsServed(releases, route.definition, reply);
      return withBothErrorLayers(withRecovery(outcome, spec, isValid), {
        spec,
        release: request.release,
      });
    },
    fail(error, { input, strict = false }) {
      const refused = refusalOfError(error, spec, {
        log,
        isStrict: strict || mode !== 'production',
      });
      return errorOutcome(refused ?? error, input, { spec, release: releases.forError(input) });
    },
  };

  const signatures =
    signing &&
    new RequestSignatures({
      policy: signing,
      nonces: storedNonces(() => state().store, signing.maxNoncesPerKey),
      fetch: (url) => state().outbound.fetch(url, { maxBytes: MAX_KEY_DOCUMENT_BYTES }),
      log,
    });

  const dispatcher: Dispatcher = {
    ...(signatures && { signatures }),
    ...createPipeline(layer, limits, environment),
    profile: adcpProfile,
    tools: [...routes.values()].map((route) => listingAcross(releases, route.definition)),
    async start() {
      check();
      const { migrations, resolveAccount = derivedAccount } = options;
      const { handlerTimeoutMs } = limits;
      const settings = { migrations, env, mode, log, outboxKinds, handlerTimeoutMs };
      const opened = await openState(spec, settings);
      const services = await startServices(options, opened);
      const replies = new Replies(opened.store, facts.idempotency);
      agent = { release, lowering, state: opened, replies, services, resolveAccount };
      const webhooks = webhookDelivery(opened.outbound, (pin) =>
        keys.signerFor(pin ?? release.name),
      );
      const kinds = {
        [WEBHOOK_KIND]: loweredWebhooks(webhooks, releases, lowering, log),
        ...options.outbox,
      };
      background.start({ state: opened, services, kinds, timing, log });
    },
    banner: () => ({
      Releases: releases.names.join(', '),
      Database: state().store.description,
      ...(signing && { 'Request signing': signing.mode }),
    }),
    gauges: outboxGauges([...outboxKinds], () => state().outbox),
    isHealthy: async () => agent !== undefined && agent.state.store.health.check(),
    document: (path, publicUrl) => publicDocument(path, publicUrl, facts.protocols, keys),
    async close() {
      await background.stop();
      const running = agent;
      agent = undefined;
      await running?.state.close();
    },
  };
  const { onWaitingSubject } = options;
  const guarded = withBuyers(dispatcher, { spec, state, layer, log, onWaitingSubject });
  return withGuide(guarded, options.guide, [...toolsOf(definition).keys()]);
}

async function startServices({ services }: AdcpOptions, state: State): Promise<Services> {
  try {
    return ((typeof services === 'function' ? await services(state) : services) ?? {}) as Services;
  } catch (error) {
    await state.close();
    throw error;
  }
}
