import type { Logger } from 'pino';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Gauge as GaugeSource } from '../dispatch/types.js';

/** One server's metrics. It has its own registry, so that it never clashes with the host app's. */
export class Metrics {
  readonly #registry = new Registry();
  readonly contentType = this.#registry.contentType;

  readonly #calls = new Counter({
    ...this.#named('adcp_tool_calls_total', 'Calls, by ok or error code.'),
    labelNames: ['tool', 'outcome'],
  });
  readonly #durations = new Histogram({
    ...this.#named('adcp_tool_duration_seconds', 'Time to answer a call.'),
    labelNames: ['tool'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30],
  });
  readonly #running = new Gauge(this.#named('adcp_tool_calls_running', 'Calls not yet answered.'));
  readonly #refusals = new Counter({
    ...this.#named('adcp_requests_refused_total', 'Requests given an HTTP error.'),
    labelNames: ['status'],
  });
  readonly #memory = new Gauge(this.#named('process_resident_memory_bytes', 'Resident memory.'));

  constructor(sources: readonly GaugeSource[], log: Logger) {
    for (const source of sources) {
      const { name, help, label } = source;
      const gauge: Gauge = new Gauge({
        ...this.#named(name, help),
        labelNames: [label],
        async collect() {
          // The other metrics matter most just when the database is down.
          const values = await source.read().catch((err: unknown) => {
            log.warn({ err }, `${name} could not be read`);
            return {};
          });
          gauge.reset();
          for (const [each, value] of Object.entries(values)) gauge.set({ [label]: each }, value);
        },
      });
    }
  }

  recordCall(tool: string, outcome: string, seconds: number): void {
    this.#calls.inc({ tool, outcome });
    this.#durations.observe({ tool }, seconds);
  }

  recordRefusal(status: number): void {
    this.#refusals.inc({ status });
  }

  text(running: number): Promise<string> {
    this.#running.set(running);
    this.#memory.set(process.memoryUsage.rss());
    return this.#registry.metrics();
  }

  #named(name: string, help: string) {
    return { name, help, registers: [this.#registry] };
  }
}
