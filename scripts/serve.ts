import { createServer } from '../generated/server.js';

await createServer().run();
