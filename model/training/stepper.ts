import { Planners, plannersFor, type ReadLoss } from './planners';
import type { Trainer } from './trainer';

/** A loss is waited for only at the next reading, so a GPU has work in hand, but never more than twice this. */
export const STEPS_PER_READING = 4;

/** Takes a trainer's steps in order. The weights come out the same with any number of planners. */
export class Stepper {
  done = 0;
  /** The latest that is known, which is a few steps old. There is one after `STEPS_PER_READING` steps. */
  loss = NaN;
  private readonly planners?: Planners;

  constructor(
    private readonly trainer: Trainer,
    planners = plannersFor(),
  ) {
    if (planners > 0) this.planners = new Planners(trainer, planners);
  }

  private *takeHere(end: number, progressAt: (step: number) => number): Generator<ReadLoss> {
    for (let step = this.done; step < end; step++) {
      const loss = this.trainer.step(step, progressAt(step));
      try {
        yield () => loss.data<'float32'>();
      } finally {
        loss.dispose();
      }
    }
  }

  /** Goes on until `end` steps are done, or for good until `goesOn`, which is asked after each, says no. */
  async run(
    end: number,
    progressAt: (step: number) => number,
    goesOn = async (): Promise<boolean> => true,
  ): Promise<void> {
    let reading: Promise<unknown> | undefined;
    for await (const read of this.planners?.take(this.done, end, progressAt) ??
      this.takeHere(end, progressAt)) {
      if (++this.done % STEPS_PER_READING === 0 || this.done === 1 || this.done === end) {
        await reading;
        reading = read().then(([loss]) => (this.loss = loss));
        // A failure is thrown where it is awaited.
        reading.catch(() => {});
      }
      if (!(await goesOn())) break;
    }
    await reading;
  }

  dispose(): void {
    this.planners?.dispose();
  }
}
