import type { AdcpOptions } from 'adcp-codegen/runtime/internal';
import { tellStaff } from '../staff/tell.js';

/** The options of the server that every kind of agent shares. */
export const accountOptions = {
  resolveAccount: (reference, context) => context.services.rules.resolveAccount(reference, context),
  onWaitingSubject: ({ subject, label }, state) =>
    tellStaff(state, {
      key: 'subjects',
      text: `${label ?? subject} has signed in, and cannot buy until you link them to a buyer.`,
    }),
} satisfies AdcpOptions;
