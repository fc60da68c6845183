import { findTool, spec } from '../spec/index.js';

const BUYING = [
  'create_media_buy',
  'update_media_buy',
  'buy_products',
  'accept_proposal',
  'control_media_buy',
];

/** Without these, a buyer's SDK does not ask its governance agent, and so has no token to send. */
export function governanceCapabilities(kinds: { sellsMedia: boolean; sellsSignals: boolean }) {
  const experimental_features = ['governance.campaign'];
  if (spec.version.startsWith('3.1.')) return { experimental_features };
  const buying = kinds.sellsMedia ? BUYING.filter(findTool) : [];
  const tasks = [
    ...buying.map((task) => ({ task, modes: ['signed_context', 'online_execution_check'] })),
    ...(kinds.sellsSignals ? [{ task: 'activate_signal', modes: ['signed_context'] }] : []),
  ];
  return { experimental_features, adcp: { governance_enforcement: { tasks } } };
}
