/** Long work that pauses now and then, so that it can be spread over ticks. */
export type Job = Generator<void, void>;

/** Rows or nodes to handle between pauses: some tens of microseconds of work. */
export const SLICE = 2048;

export function finish(job: Job): void {
  while (!job.next().done);
}
