// A process that loads the generated code ahead of time, and runs the program when it is told to.
import { on } from 'node:events';
import { pathToFileURL } from 'node:url';

const load = (path) => import(pathToFileURL(path).href);
process.on('disconnect', () => process.kill(process.pid, 'SIGINT'));

const messages = on(process, 'message');
const [ahead] = (await messages.next()).value;
// A file that fails here fails again below, where the program imports it.
await Promise.allSettled(ahead.map(load));
await messages.next();
process.channel.unref();

process.argv.splice(1, 1);
await import('adcp-codegen/env');
await load(process.argv[1]);
