/** Loaded into `driftwing serve`, to tell the benchmark what the process uses. */
process.on('message', ({ collects }) => {
  if (collects) globalThis.gc();
  const { user, system } = process.cpuUsage();
  const { heapUsed, external } = process.memoryUsage();
  process.send({ cpuMilliseconds: (user + system) / 1000, bytes: heapUsed + external });
});
