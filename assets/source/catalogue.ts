import { STEEL } from './kit/finishes';
import { toGlb } from './kit/glb';
import { withOcclusion } from './kit/occlusion';
import type { Shape } from './kit/shape';
import { carrier, carrierCollision } from './models/carrier';
import { carrierParts } from './models/carrier-parts';
import { enemy } from './models/enemy';
import { fighter } from './models/fighter';
import { freighter } from './models/freighter';
import { gate, gateCollision } from './models/gate';
import { lander, landerLeg } from './models/lander';
import { cargoPod, landingPad, outpost } from './models/outpost';
import { station, stationCollision } from './models/station';
import { TRACKS } from './music/tracks';

/** The number is the metres that the panel texture covers. */
const MODELS: Record<string, () => Promise<Uint8Array>> = {
  'fighter.glb': () => toGlb(withOcclusion(fighter()), 4),
  'enemy.glb': () => toGlb(withOcclusion(enemy()), 4),
  'freighter.glb': () => toGlb(withOcclusion(freighter()), 16),
  'carrier.glb': () => toGlb(withOcclusion(carrier()), 32, carrierParts()),
  'carrier-collision.glb': () => toGlb(bare(carrierCollision()), 32),
  'gate.glb': () => toGlb(withOcclusion(gate()), 16),
  'gate-collision.glb': () => toGlb(bare(gateCollision()), 16),
  'lander.glb': () => toGlb(withOcclusion(lander()), 4),
  'lander-leg.glb': () => toGlb(withOcclusion(landerLeg()), 4),
  'landing-pad.glb': () => toGlb(withOcclusion(landingPad()), 8),
  'cargo-pod.glb': () => toGlb(withOcclusion(cargoPod()), 4),
  'outpost.glb': () => toGlb(withOcclusion(outpost()), 8),
  'station.glb': () => toGlb(withOcclusion(station()), 32),
  'station-collision.glb': () => toGlb(bare(stationCollision()), 32),
};

/** What builds each file in `assets/`. The portraits are SVG, and so their own source. */
export const ASSETS = { ...MODELS, ...TRACKS };

/** A collision mesh needs no texture, and only one material. */
function bare(shape: Shape): Shape {
  return shape.map((face) => ({ ...face, finish: STEEL }));
}
