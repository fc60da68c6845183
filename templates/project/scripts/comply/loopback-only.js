// Loaded first into the seller and the runner. Storyboards are full of public URLs, and a test run
// must not reach any of them, whatever the code under test does with one.
import { isIPv4, Socket } from 'node:net';

// oxlint-disable-next-line typescript/unbound-method -- it is called with its socket below
const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  const [target, second] = args.flat();
  const host = typeof target === 'object' ? target.host : second;
  if (typeof host === 'string' && !target.path && !isLoopback(host)) {
    process.nextTick(() => this.destroy(new Error(`${host} is not a loopback address.`)));
    return this;
  }
  return connect.apply(this, args);
};

function isLoopback(host) {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
}
