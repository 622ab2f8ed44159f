import type { Planet } from '../../components/planet';
import type { Range, Row } from '../../ecs/fields';
import { colorFromHex } from '../../ecs/values';
import { lerp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import { toLinear } from '../color';

type PlanetRow = Row<typeof Planet.fields>;

const KIND_DEFAULTS = {
  ocean: {
    color: '#14355e',
    accent: '#4a6136',
    atmosphere: 1,
    atmosphereColor: '#78b0ff',
    clouds: 0.5,
  },
  rocky: {
    color: '#684a3c',
    accent: '#b8977a',
    atmosphere: 0.35,
    atmosphereColor: '#e8b48e',
    clouds: 0,
  },
  gas: {
    color: '#8f684c',
    accent: '#dcc8a4',
    atmosphere: 0.5,
    atmosphereColor: '#b4c8f0',
    clouds: 0,
  },
};

/** The uniforms that a planet's settings decide. */
export interface PlanetLook {
  u_Color: vec3;
  u_Accent: vec3;
  u_Air: number;
  u_AirColor: vec3;
  u_Clouds: number;
  u_Rings: number[];
  u_RingSeed: number;
}

/** Steps through the detail tile without ever coming back to the same row. */
const GOLDEN_RATIO = 0.618034;

/** Where rings begin, as a share of the way to their outer edge, if only that is given. */
const RING_GAP = 0.3;

/** Of the light that leaves a planet with air like the Earth's. */
const AIR_SHARE = 0.2;

export function lookOf(planet: PlanetRow): PlanetLook {
  const defaults = KIND_DEFAULTS[planet.kind];
  return {
    u_Color: toLinear(planet.color ?? colorFromHex(defaults.color)),
    u_Accent: toLinear(planet.accent ?? colorFromHex(defaults.accent)),
    u_Air: planet.atmosphere ?? defaults.atmosphere,
    u_AirColor: toLinear(planet.atmosphereColor ?? colorFromHex(defaults.atmosphereColor)),
    u_Clouds: planet.clouds ?? defaults.clouds,
    u_Rings: planet.rings ? edgesOf(planet.rings) : [0, 0],
    u_RingSeed: Math.abs(planet.seed * GOLDEN_RATIO) % 1,
  };
}

/** The colour of the light that the day side gives back: its ground, seen through its air. */
export function shineOf({ u_Color, u_Accent, u_Air, u_AirColor }: PlanetLook): vec3 {
  const ground = vec3.lerp(vec3.create(), u_Color, u_Accent, 0.5);
  return vec3.lerp(ground, ground, u_AirColor, AIR_SHARE * u_Air);
}

function edgesOf([inner, outer]: Range): number[] {
  return [inner < outer ? inner : lerp(1, outer, RING_GAP), outer];
}
