// Loaded first into the agent and the runner. Storyboards are full of public URLs, and a test run
// must not reach any of them, or even look one up, whatever the code under test does with it.
import dns from 'node:dns';
import { syncBuiltinESMExports } from 'node:module';
import { isIP, isIPv4, Socket } from 'node:net';

export function isLoopback(host) {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
}

const refusal = (host) =>
  Object.assign(new Error(`${host} is not a loopback address.`), { code: 'ENOTFOUND' });
const needsNameServer = (host) => !isLoopback(host) && !isIP(host);

// oxlint-disable-next-line typescript/unbound-method -- it is called with its socket below
const { connect } = Socket.prototype;
const { lookup } = dns;
const { lookup: promisedLookup } = dns.promises;

Socket.prototype.connect = function (...args) {
  const [target, second] = args.flat();
  const host = typeof target === 'object' ? target.host : second;
  if (typeof host === 'string' && !target.path && !isLoopback(host)) {
    process.nextTick(() => this.destroy(refusal(host)));
    return this;
  }
  return connect.apply(this, args);
};

dns.lookup = (host, ...rest) =>
  needsNameServer(host) ? process.nextTick(rest.at(-1), refusal(host)) : lookup(host, ...rest);
dns.promises.lookup = (host, options) =>
  needsNameServer(host) ? Promise.reject(refusal(host)) : promisedLookup(host, options);
syncBuiltinESMExports();
