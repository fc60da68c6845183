import { execFileSync } from 'node:child_process';
import { tempFolder } from './scratch.js';

/** A new folder with a self-signed `cert.pem` for loopback, and its `key.pem`. */
export function loopbackCertificate(): string {
  const folder = tempFolder();
  const request = [
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost',
    '-addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout key.pem -out cert.pem',
  ];
  execFileSync('openssl', request.join(' ').split(' '), { cwd: folder, stdio: 'pipe' });
  return folder;
}
