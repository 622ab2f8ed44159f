/** Short enough that the page still answers and the progress bar moves. */
const SLICE_MILLISECONDS = 40;

/** Calls `step` this many times, giving the browser a turn every so often. */
export async function inSlices(
  count: number,
  step: () => void,
  onProgress: (fraction: number) => void,
): Promise<void> {
  let sliceStart = performance.now();
  for (let done = 0; done < count; done++) {
    step();
    if (performance.now() - sliceStart < SLICE_MILLISECONDS) continue;
    onProgress(done / count);
    await new Promise((resolve) => setTimeout(resolve));
    sliceStart = performance.now();
  }
}
