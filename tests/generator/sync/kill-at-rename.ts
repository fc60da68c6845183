// Preloaded into a sync, which it then kills just before the rename that KILL_AT counts to.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { renameSync } = fs;
let count = 0;
fs.renameSync = (from, to) => {
  if (++count === Number(process.env.KILL_AT)) process.kill(process.pid, 'SIGKILL');
  renameSync(from, to);
};
syncBuiltinESMExports();
