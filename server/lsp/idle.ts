import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const GLANCE_MS = 15;
const MOST_GLANCES = 8;

/** Resolves once no request has been at work for a moment, or after a few tries if they keep coming. */
export async function whenIdle(): Promise<void> {
  for (let glance = 0; glance < MOST_GLANCES; glance++) {
    const before = performance.eventLoopUtilization();
    await sleep(GLANCE_MS);
    if (performance.eventLoopUtilization(before).utilization < 0.2) return;
  }
}
