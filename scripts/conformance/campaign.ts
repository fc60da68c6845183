// Real buyers run a whole campaign on an unedited seller that is not a sandbox, behind TLS.
// Usage: tsx scripts/conformance/campaign.ts [--schemas TREE | --project FOLDER] [BUYER...]
// TREE is a folder, or one of the SDK's trees such as 3.2.0-beta.5. BUYER is a name in buyers.ts;
// with none, the buyers that are on their defaults run.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { loopbackOnly } from '../../generator/comply/loopback.js';
import { officialSdkFolder, sdkTree } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { olderSdkFolder } from './campaign/buyers.js';
import { salesSpecialisms, scaffoldLinked } from './seller/linked.js';
import { loopbackCertificate } from '../certificate.js';

const { values, positionals: buyers } = parseArgs({
  options: { schemas: { type: 'string' }, project: { type: 'string' } },
  allowPositionals: true,
});

// Both install on first use, which the campaign's own process is not allowed to do.
officialSdkFolder();
olderSdkFolder();

const { schemas } = values;
const tree = schemas && (existsSync(schemas) ? resolve(schemas) : sdkTree(schemas));
const flags = [...salesSpecialisms, ...(tree ? [`--schemas=${tree}`] : [])];
const project = values.project ?? (await scaffoldLinked(join(tempFolder(), 'seller'), ...flags));

const tls = loopbackCertificate();

// Node reads the certificates that it trusts only when it starts.
const main = join(import.meta.dirname, 'campaign/main.ts');
const args = [...loopbackOnly, '--import', 'tsx', main, resolve(project), tls, ...buyers];
const env = { ...process.env, NODE_EXTRA_CA_CERTS: join(tls, 'cert.pem'), NODE_ENV: 'test' };
process.exitCode = spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status ?? 1;
