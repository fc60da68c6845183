// Real clients sign in at a real authorization server, keys are revoked across replicas, and the
// official buyer is governed. Usage: tsx scripts/conformance/identity.ts [SELLER_3.1 SELLER_3.2]
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { loopbackOnly } from '../../generator/comply/loopback.js';
import { loopbackCertificate } from '../certificate.js';
import { buildSeller } from '../load/seller.js';
import { sdkTree } from '../peers.js';
import { providerFolder } from './identity/issuer.js';

// These install on first use, which the checks' own process is not allowed to do.
const tree = sdkTree('3.2.0-beta.5');
providerFolder();

const given = process.argv.slice(2);
const projects =
  given.length > 0 ? given : await Promise.all([buildSeller(), buildSeller(`--schemas=${tree}`)]);

// Node reads the certificates that it trusts only when it starts.
const main = join(import.meta.dirname, 'identity/main.ts');
const args = [...loopbackOnly, '--import', 'tsx', main, ...projects];
const certificate = join(loopbackCertificate(), 'cert.pem');
const env = { ...process.env, NODE_EXTRA_CA_CERTS: certificate, NODE_ENV: 'test' };
process.exitCode = spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status ?? 1;
