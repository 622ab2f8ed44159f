/** `run --plot`: notes where things went, and draws that as SVG. */
import { positionOf } from '../components/body';
import { Collision } from '../components/collider';
import { Target } from '../components/target';
import { NO_ENTITY, type EntityRef, type World } from '../ecs';
import { eventsOfType, type GameEvent } from '../ecs/events';
import { escapeXml } from '../level/xml/escape';
import { vec3, type ReadonlyVec3 } from '../math/vector';

/** Enough for a smooth line, and few enough for a small file. */
const POINTS_PER_PATH = 1500;

interface Path {
  readonly name: string;
  points: ReadonlyVec3[];
}

interface Spot {
  readonly position: ReadonlyVec3;
  readonly radius: number;
  readonly label: string;
}

/** Where a flight's named entities went, what they aimed for and what they hit. */
export class Trace {
  readonly collisions: Spot[] = [];
  /** Those that stand still; one on a mark has no single place. */
  readonly targets: Spot[] = [];

  private readonly pathsByEntity = new Map<EntityRef, Path>();
  private ticksPerPoint = 1;

  constructor(private readonly world: World) {
    this.sample();
  }

  get paths(): Path[] {
    return [...this.pathsByEntity.values()];
  }

  afterTick(events: readonly GameEvent[]): void {
    for (const { entityName, otherName, point, time } of eventsOfType(events, Collision)) {
      const names = [entityName, otherName].filter(Boolean).join(' and ');
      const label = `${names} at ${time.toFixed(2)} s`;
      if (names) this.collisions.push({ position: point, radius: 0, label });
    }

    const { tick } = this.world;
    if (tick % this.ticksPerPoint === 0) this.sample();
    if (tick > this.ticksPerPoint * POINTS_PER_PATH) this.thinOut();
  }

  /** Adds everyone's present position. */
  sample(): void {
    for (const [name, entity] of this.world.entities.named) {
      const ref = this.world.refer(entity);
      if (!this.pathsByEntity.has(ref)) {
        this.pathsByEntity.set(ref, { name, points: [] });
        this.world.rows(entity, Target).forEach(({ position, radius, mark }, index) => {
          if (mark === NO_ENTITY)
            this.targets.push({ position: [...position], radius, label: `${index}` });
        });
      }
      this.pathsByEntity.get(ref)!.points.push(positionOf(this.world, entity));
    }
  }

  private thinOut(): void {
    this.ticksPerPoint *= 2;
    for (const path of this.paths) path.points = path.points.filter((_, index) => index % 2 === 0);
  }
}

const PANEL = 560;
const MARGIN = 40;
const HEADER = 56;
const COLORS = ['#5cc8ff', '#ffb454', '#8fe388', '#ff8fb1', '#c3a6ff', '#f5e663', '#6ee7d8'];
const INK = '#dbe4f0';
const DIM = '#7c8aa0';
const ALARM = '#ff5d5d';

/** An entity that stays within this many metres is scenery: it does not decide what is in view. */
const STILL = 1e-6;

interface View {
  title: string;
  /** Gives rightward and downward metres. */
  flatten(point: ReadonlyVec3): [number, number];
}

const VIEWS: View[] = [
  { title: 'From above: +X right, +Z down', flatten: ([x, , z]) => [x, z] },
  { title: 'From the side: +X right, +Y up', flatten: ([x, y]) => [x, -y] },
];

interface Viewport {
  center: vec3;
  pixelsPerMetre: number;
}

type Attributes = Record<string, string | number>;

const LEGEND = 'A dot ends each path. Rings are targets; crosses are collisions.';

/** Tells a plot from any other picture, by the start of its file. */
export function isPlot(start: string): boolean {
  return start.startsWith('<svg') && start.includes(LEGEND);
}

/** From above and from the side, at one scale. */
export function drawTrace(trace: Trace, title: string): string {
  const viewport = fit(trace);
  const width = VIEWS.length * PANEL;
  const height = HEADER + PANEL;
  const style = { 'font-family': 'sans-serif', 'font-size': 12, fill: INK };
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  };
  return tag('svg', { ...root, ...style }, [
    tag('rect', { width, height, fill: '#0b1020' }),
    text(title, { x: 16, y: 26, 'font-size': 17 }),
    text(LEGEND, {
      x: 16,
      y: 45,
      fill: DIM,
    }),
    ...VIEWS.map((view, index) =>
      tag(
        'svg',
        { x: index * PANEL, y: HEADER, width: PANEL, height: PANEL },
        drawPanel(trace, view, viewport),
      ),
    ),
  ]);
}

function fit({ paths, targets }: Trace): Viewport {
  const moving = paths.filter(({ points }) =>
    points.some((point) => vec3.distance(point, points[0]) > STILL),
  );
  const points = (moving.length > 0 ? moving : paths).flatMap((path) => path.points);
  const corners = targets.flatMap(({ position, radius }) =>
    [-radius, radius].map((offset) => Array.from(position, (part) => part + offset)),
  );
  const shown = [...points, ...corners];

  const min = vec3.clone(shown[0] ?? [0, 0, 0]);
  const max = vec3.clone(min);
  for (const point of shown) {
    vec3.min(min, min, point);
    vec3.max(max, max, point);
  }
  const span = Math.max(1, ...vec3.subtract(vec3.create(), max, min));
  return { center: vec3.lerp(min, min, max, 0.5), pixelsPerMetre: (PANEL - 2 * MARGIN) / span };
}

function drawPanel(trace: Trace, view: View, { center, pixelsPerMetre }: Viewport): string[] {
  function place(point: ReadonlyVec3): number[] {
    const offset = view.flatten(vec3.subtract(vec3.create(), point, center));
    return offset.map((metres) => +(PANEL / 2 + metres * pixelsPerMetre).toFixed(1));
  }

  function drawTarget({ position, radius, label }: Spot): string {
    const [cx, cy] = place(position);
    const r = Math.max(3, radius * pixelsPerMetre);
    const ring = tag('circle', { class: 'target', cx, cy, r, fill: 'none', stroke: DIM });
    return ring + text(label, { x: cx, y: cy - r - 4, fill: DIM, 'text-anchor': 'middle' });
  }

  function drawPath({ name, points }: Path, index: number): string {
    const color = COLORS[index % COLORS.length];
    const [x, y] = place(points.at(-1)!);
    const label =
      x > PANEL / 2 ? { x: x - 7, 'text-anchor': 'end' } : { x: x + 7, 'text-anchor': 'start' };
    return tag('g', { class: 'path', fill: color }, [
      tag('polyline', { points: points.map(place).join(' '), fill: 'none', stroke: color }),
      tag('circle', { cx: x, cy: y, r: 3 }),
      text(name, { ...label, y: y + 14 }),
    ]);
  }

  function drawCollision({ position, label }: Spot): string {
    const d = `M${place(position)} m-4,-4 l8,8 m0,-8 l-8,8`;
    return tag('path', { class: 'collision', d, stroke: ALARM, 'stroke-width': 2 }, [
      tag('title', {}, [escapeXml(label)]),
    ]);
  }

  return [
    tag('rect', {
      x: 8,
      y: 0.5,
      width: PANEL - 16,
      height: PANEL - 9,
      fill: 'none',
      stroke: '#263049',
    }),
    text(view.title, { x: 16, y: 20, fill: DIM }),
    drawScaleBar(pixelsPerMetre),
    ...trace.targets.map(drawTarget),
    ...trace.paths.map(drawPath),
    ...trace.collisions.map(drawCollision),
  ];
}

function drawScaleBar(pixelsPerMetre: number): string {
  const metres = 10 ** Math.floor(Math.log10(PANEL / 3 / pixelsPerMetre));
  const y = PANEL - 18;
  const bar = tag('path', {
    d: `M16,${y} h${metres * pixelsPerMetre}`,
    stroke: DIM,
    'stroke-width': 2,
  });
  return bar + text(`${+metres.toPrecision(1)} m`, { x: 16, y: y - 6, fill: DIM });
}

function text(content: string, attributes: Attributes): string {
  return tag('text', attributes, [escapeXml(content)]);
}

function tag(name: string, attributes: Attributes, children: string[] = []): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escapeXml(`${value}`)}"`,
  );
  return `<${name}${pairs.join('')}>${children.join('\n')}</${name}>`;
}
