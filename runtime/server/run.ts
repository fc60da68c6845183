import { parseArgs } from 'node:util';

interface Runnable {
  serve(flags: { dev?: boolean; stdio?: boolean }): Promise<void>;
  /** Tells load balancers to send no more, and resolves when they have had time to notice. */
  leave(): Promise<void>;
  close(): Promise<void>;
}

function report(error: unknown): void {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

/** A process's main function: flags, signals, and failures without a stack. */
export async function runMain(server: Runnable, args: string[]): Promise<void> {
  // Exits outright, because a handler's own timers or pools would keep the process alive.
  const stop = async (signal?: NodeJS.Signals) => {
    // A second signal then has its default effect, and ends the process at once.
    process.off('SIGTERM', onSignal).off('SIGINT', onSignal);
    // SIGINT comes from a person at a terminal, who is waiting.
    if (signal === 'SIGTERM') await server.leave();
    await server.close().catch(report);
    process.exit();
  };
  const onSignal = (signal: NodeJS.Signals) => void stop(signal);
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);

  try {
    const options = { dev: { type: 'boolean' }, stdio: { type: 'boolean' } } as const;
    const { values } = parseArgs({ args, options });
    await server.serve(values);
    if (values.stdio) await stop();
  } catch (error) {
    report(error);
    await stop();
  }
}
