import type { Logger } from 'pino';
import type { Directory } from '../../buyers/directory.js';
import { Visitor } from '../../buyers/visitor.js';
import type { AdcpSpec } from '../../definition.js';
import { ToolError } from '../../dispatch/error.js';
import type { Layer } from '../../dispatch/pipeline.js';
import type { Call, Dispatcher, Outcome } from '../../dispatch/types.js';
import { isRecord } from '../../json.js';
import type { AdcpOptions } from '../api/types.js';
import { CAPABILITIES } from '../capabilities/capabilities.js';
import type { State } from '../state/state.js';

interface Parts extends Pick<AdcpOptions, 'onWaitingSubject'> {
  spec: AdcpSpec;
  state: () => State;
  layer: Pick<Layer, 'fail'>;
  log: Logger;
}

const MAX_REMEMBERED = 10_000;

/** Turns away suspended buyers and unlinked OAuth users, whichever way their calls come in. */
export function withBuyers(
  dispatcher: Dispatcher,
  { spec, state, layer, log, onWaitingSubject }: Parts,
): Dispatcher & { directory(): Directory } {
  const directory = () => state().buyers.directory;
  let noted = { roster: {}, subjects: new Set<string>() };

  async function noteVisitor({ subject, label }: Visitor): Promise<void> {
    const { roster } = directory();
    if (noted.roster !== roster || noted.subjects.size > MAX_REMEMBERED) {
      noted = { roster, subjects: new Set() };
    }
    if (noted.subjects.has(subject)) return;
    const waiting = { subject, label, firstSeenAt: Date.now() };
    await state().transaction(async () => {
      if (await state().buyers.addWaiting(waiting)) await onWaitingSubject?.(waiting, state());
    });
    noted.subjects.add(subject);
  }

  async function serveVisitor(call: Call, visitor: Visitor): Promise<Outcome> {
    await noteVisitor(visitor);
    const access = dispatcher.access(call.tool);
    const namesAccount = isRecord(call.input) && Boolean(call.input['account']);
    if (access === 'unknown' || (access === 'anonymous' && !namesAccount)) {
      // Anyone may be able to sign in at the issuer, so handlers must show no more than in public.
      return dispatcher.call({ ...call, caller: undefined, address: visitor.id });
    }
    const message =
      `You are signed in as ${visitor.subject}, and the staff have yet to link you to a buyer. ` +
      'They can see that you are waiting. Until then you can search, with no `account`.';
    return layer.fail(new ToolError('PERMISSION_DENIED', message), call);
  }

  function serveBuyer(call: Call, id: string): Outcome | Promise<Outcome> {
    const buyer = directory().roster.buyers.get(id);
    if (buyer?.isRevoked) {
      return layer.fail(new ToolError('AUTH_INVALID', 'The credentials were revoked.'), call);
    }
    if (!buyer?.isSuspended) return dispatcher.call(call);
    const code = 'AGENT_SUSPENDED' in spec.errorCodes ? 'AGENT_SUSPENDED' : 'PERMISSION_DENIED';
    const message = 'This buyer is suspended. Only our staff can lift that.';
    return layer.fail(new ToolError(code, message, { recovery: 'terminal' }), call);
  }

  async function call(call: Call): Promise<Outcome> {
    const { caller } = call;
    try {
      if (caller instanceof Visitor) return await serveVisitor(call, caller);
      if (!caller || call.tool === CAPABILITIES) return await dispatcher.call(call);
      const reading = directory().catchUp();
      if (reading) await reading;
      return await serveBuyer(call, caller.id);
    } catch (err) {
      log.error({ err }, "Cannot read the buyers' records");
      const message = 'The server could not complete the call.';
      return layer.fail(new ToolError('SERVICE_UNAVAILABLE', message), call);
    }
  }

  return { ...dispatcher, call, directory };
}
