import { kitCalls, kitTools } from './kits.js';

export { checkCoreRelease, coreFolder } from './kits.js';
export const coreCalls = kitCalls({ seller: true });
export const coreTools = () => kitTools({ seller: true });
