import { SettingError } from '../base/errors.js';
import { findTool } from '../spec/index.js';
import { undecidedDifferences } from '../spec/mapping.js';
import { fitReply } from '../spec/replies.js';

/** Throws while the core could not give a valid answer in the project's spec. */
export function checkDecisions(): void {
  const open = undecidedDifferences();
  if (open.length > 0) throw new SettingError(open.join('\n'));
}

export function fitCapabilities<Capabilities>(capabilities: Capabilities): Capabilities {
  const tool = findTool('get_adcp_capabilities');
  return tool ? fitReply(tool, capabilities) : capabilities;
}
