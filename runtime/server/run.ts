import { parseArgs } from 'node:util';

interface Runnable {
  serve(flags: { dev?: boolean; stdio?: boolean }): Promise<void>;
  close(): Promise<void>;
}

function report(error: unknown): void {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

/** A process's main function: flags, signals, and failures without a stack. */
export async function runMain(server: Runnable, args: string[]): Promise<void> {
  // Exits outright, because a handler's own timers or pools would keep the process alive.
  const stop = async () => {
    // A second signal then has its default effect, and ends the process at once.
    process.off('SIGTERM', onSignal).off('SIGINT', onSignal);
    await server.close().catch(report);
    process.exit();
  };
  const onSignal = () => void stop();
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
