import { join } from 'node:path';
import { packageRoot } from './package-root.js';
import { InputError } from './problems.js';

/** A kind of agent that the core implements. The config key of its name turns it on. */
export interface Kit {
  name: KitName;
  /** As in "a working seller". */
  title: string;
  specialisms: string[];
  /** The tools that it answers, in a spec that has them. Each is a file in `agents/handlers`. */
  tools: string[];
  /** The tools of other agents that it calls. */
  calls: string[];
}

export type KitName = 'seller' | 'signals';
export type KitFlags = Partial<Record<KitName, boolean>>;

export const coreFolder = join(packageRoot, 'agents');
const firstRelease = '3.1';
const accountTools = ['list_accounts', 'sync_accounts', 'sync_governance'];

export const kits: Kit[] = [
  {
    name: 'seller',
    title: 'seller',
    specialisms: [
      'governance-aware-seller',
      'sales-guaranteed',
      'sales-non-guaranteed',
      'sales-proposal-mode',
    ],
    tools: [
      ...accountTools,
      'accept_proposal',
      'buy_products',
      'control_media_buy',
      'create_media_buy',
      'decline_proposals',
      'get_media_buy_delivery',
      'get_media_buys',
      'get_products',
      'list_creative_formats',
      'list_creatives',
      'list_products',
      'provide_performance_feedback',
      'refine_proposals',
      'request_proposals',
      'sync_creatives',
      'update_media_buy',
    ],
    calls: ['check_governance'],
  },
  {
    name: 'signals',
    title: 'signals agent',
    specialisms: ['signal-marketplace', 'signal-owned'],
    tools: [...accountTools, 'activate_signal', 'get_signals', 'report_usage'],
    calls: [],
  },
];

export function kitsOf(flags: KitFlags): Kit[] {
  return kits.filter(({ name }) => flags[name]);
}

export function kitTools(flags: KitFlags): string[] {
  return [...new Set(kitsOf(flags).flatMap(({ tools }) => tools))];
}

export function kitCalls(flags: KitFlags): string[] {
  return kitsOf(flags).flatMap(({ calls }) => calls);
}

export function checkCoreRelease(version: string | undefined): void {
  const release = version?.split('.', 2).join('.') ?? '';
  const isEarlier = release.localeCompare(firstRelease, 'en', { numeric: true }) < 0;
  if (isEarlier || release[0] !== firstRelease[0]) {
    throw new InputError(
      `The working agents are written for AdCP ${firstRelease} and the later 3.x releases, and ` +
        `these schemas are ${version ?? 'not AdCP'}. Start from stubs: \`init --stubs\`.`,
    );
  }
}
