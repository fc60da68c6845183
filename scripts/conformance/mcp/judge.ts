import { execFile } from 'node:child_process';

export interface Verdict {
  title: string;
  /** Why it failed, if it did. */
  failure?: string;
}

/** Runs an outside program without blocking the server in this process. Never rejects. */
export function runJudge(node: string, args: string[], env: Record<string, string> = {}) {
  const options = { env: { ...process.env, ...env }, timeout: 90_000 };
  return new Promise<{ succeeded: boolean; stdout: string; stderr: string }>((resolve) => {
    execFile(node, args, options, (error, stdout, stderr) => {
      resolve({ succeeded: !error, stdout, stderr });
    });
  });
}
