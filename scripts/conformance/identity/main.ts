// The process that `../identity.ts` starts, with the certificate trusted and only loopback in reach.
import { join } from 'node:path';
import { tempFolder } from '../../scratch.js';
import { reportChecks } from '../check.js';
import { checkGovernance } from './governance.js';
import { checkOAuth, checkRevocation } from './oauth.js';

const [on31 = '', on32 = ''] = process.argv.slice(2);
// The peers warn that they are set up for tests.
console.warn = console.info = () => {};

await checkOAuth(on31);
await checkRevocation(
  on31,
  process.env['TEST_DATABASE_URL'] ?? `file:${join(tempFolder(), 'adcp.db')}`,
);
await checkGovernance(on31, '3.1');
await checkGovernance(on32, '3.2');
reportChecks();
// The clients keep their connections open.
process.exit();
