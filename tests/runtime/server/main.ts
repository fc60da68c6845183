// The test tools as a process of their own.
import { toolServer } from '../support/tools.js';

await toolServer({ mode: 'production', env: { LOG_LEVEL: 'info', ...process.env } }).server.run();
