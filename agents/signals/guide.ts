import type { Guide } from '../../runtime/advertise/guide.js';

/** What models are told about the tools for signals. */
export const signalsGuide: Guide = {
  tools: {
    get_signals: {
      description:
        'Find audience signals and their prices. Describe the audience in signal_spec, or list ' +
        'all with discovery_mode "wholesale". deployments shows where yours are live.',
    },
    activate_signal: {
      description:
        'Put a signal from get_signals on a DSP seat or a sales agent, at one of its prices, or ' +
        'take it off with action "deactivate". The answer may be a task: poll get_task_status ' +
        'for the activation_key. If one destination refuses, none is activated.',
    },
    report_usage: {
      description:
        'Report the impressions and cost of signals that you used, for billing. Records add up, ' +
        'and one with final: true replaces the earlier ones for its period.',
    },
  },
};
