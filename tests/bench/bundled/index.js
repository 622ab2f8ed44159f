/** What has to go through the bundler: our sources, and Rapier. */
export { startDriftwing } from './driftwing';
export { startFootage, startOurFrames } from './frames';
export { describeScene } from './load-scene';
export { startRapier } from './rapier';
