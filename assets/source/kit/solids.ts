/** Closed solids, all made by stretching a skin over a row of cross-sections. */
import { cos, radians, sin } from '../../../src/math/scalar';
import { vec3 } from '../../../src/math/vector';
import type { Finish } from './finishes';
import { areaVector, moved, pointsOf, polygon, repeat } from './shape';
import type { Point, Shape } from './shape';

/** A loop of points. The sections of one solid all have the same number. */
export type Section = readonly Point[];

/** One finish, or one for each face: `band` counts from the first section, `side` round it. */
export type Livery = Finish | ((band: number, side: number) => Finish);

/** A point of an outline to spin about X, and the finish from there to the next point. */
export type ProfilePoint = readonly [x: number, radius: number, finish: Finish];

/** Joins the sections, and closes both ends, which must be convex. */
export function loft(sections: readonly Section[], livery: Livery, ends?: Finish): Shape {
  const finishAt = typeof livery === 'function' ? livery : () => livery;
  return facingOut([
    ...skin(sections, finishAt),
    ...polygon(sections[0].toReversed(), ends ?? finishAt(0, 0)),
    ...polygon(sections.at(-1)!, ends ?? finishAt(sections.length - 2, 0)),
  ]);
}

/** Spins an outline about X. It is solid if both its ends have radius 0, and a ring otherwise. */
export function lathe(sides: number, profile: readonly ProfilePoint[]): Shape {
  const circles = [...profile, profile[0]].map(([x, radius]) => circle(x, radius, sides));
  return facingOut(skin(circles, (band) => profile[band][2]));
}

/** Part of a ring about X, `degrees` long and centred on +Y. */
export function arc(degrees: number, steps: number, profile: readonly ProfilePoint[]): Shape {
  const sections = repeat(steps + 1, (step) => {
    const angle = radians(degrees) * (step / steps - 0.5);
    return [profile.map(([x, radius]): Point => [x, radius * cos(angle), radius * sin(angle)])];
  });
  return loft(sections, (_, side) => profile[side][2]);
}

/** Lies along X. */
export function rod(centre: Point, length: number, radius: number, finish: Finish): Shape {
  return moved(
    centre,
    loft([circle(-length / 2, radius, 6), circle(length / 2, radius, 6)], finish),
  );
}

export function box(centre: Point, [length, height, width]: Point, finish: Finish): Shape {
  const sections = [-length / 2, length / 2].map((x) => octagon(x, height / 2, width / 2, 0));
  return moved(centre, loft(sections, finish));
}

export function bevelledBox(centre: Point, size: Point, bevel: number, livery: Livery): Shape {
  const [x, y, z] = Array.from(size, (edge) => edge / 2);
  const end = (at: number): Section => octagon(at, y - bevel, z - bevel, bevel / 2);
  const middle = (at: number): Section => octagon(at, y, z, bevel);
  return moved(centre, loft([end(-x), middle(bevel - x), middle(x - bevel), end(x)], livery));
}

/** Starts at +Y. */
export function circle(x: number, radius: number, sides: number): Section {
  return repeat<Point>(sides, (side) => {
    const angle = (2 * Math.PI * side) / sides;
    return [[x, radius * cos(angle), radius * sin(angle)]];
  });
}

/** A rectangle with its corners cut off. Sides 0, 2 and 4 are the top, right and bottom. */
export function octagon(x: number, halfHeight: number, halfWidth: number, cut: number): Section {
  return symmetric(x, [
    [halfHeight, halfWidth - cut],
    [halfHeight - cut, halfWidth],
    [cut - halfHeight, halfWidth],
    [-halfHeight, halfWidth - cut],
  ]);
}

/** A section from its right half, listed from the top down. Side 0 is the top. */
export function symmetric(x: number, half: readonly (readonly [y: number, z: number])[]): Section {
  const right = half.map(([y, z]): Point => [x, y, z]);
  const left = half.map(([y, z]): Point => [x, y, -z]);
  return [left[0], ...right, ...left.slice(1).reverse()];
}

/** A wing's section. Sides 0 to 2 are its top, from the leading edge back; 3 to 5 its underside. */
export function airfoil([x, y, z]: Point, chord: number, thickness: number): Section {
  const at = (share: number, side: number): Point => [x - share * chord, y + side * thickness, z];
  return [at(0, 0), at(0.18, 0.5), at(0.72, 0.5), at(1, 0), at(0.72, -0.5), at(0.18, -0.5)];
}

function skin(sections: readonly Section[], finishAt: Exclude<Livery, Finish>): Shape {
  return sections.slice(1).flatMap((far, band) =>
    sections[band].flatMap((point, side, near) => {
      const next = (side + 1) % near.length;
      return polygon([point, near[next], far[next], far[side]], finishAt(band, side));
    }),
  );
}

/** A solid that is inside out has a negative volume, so sections may be listed either way round. */
function facingOut(solid: Shape): Shape {
  const volume = solid
    .map(pointsOf)
    .reduce((sum, points) => sum + vec3.dot(points[0], areaVector(points)), 0);
  if (volume > 0) return solid;
  return solid.flatMap((face) => polygon(pointsOf(face).toReversed(), face.finish));
}
