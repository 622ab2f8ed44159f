/** Draws a trace from above and from the side, at one scale. */
import { escapeXml } from '../../level/xml/escape';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Path, Spot, Trace } from './trace';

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

interface Framing {
  center: vec3;
  pixelsPerMetre: number;
}

type Attributes = Record<string, string | number>;

export function drawTrace(trace: Trace, title: string): string {
  const framing = frame(trace);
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
    text('A dot ends each path. Rings are targets; crosses are collisions.', {
      x: 16,
      y: 45,
      fill: DIM,
    }),
    ...VIEWS.map((view, index) =>
      tag(
        'svg',
        { x: index * PANEL, y: HEADER, width: PANEL, height: PANEL },
        drawPanel(trace, view, framing),
      ),
    ),
  ]);
}

function frame({ paths, targets }: Trace): Framing {
  const moving = paths.filter(({ points }) =>
    points.some((point) => vec3.distance(point, points[0]) > STILL),
  );
  const points = (moving.length > 0 ? moving : paths).flatMap((path) => path.points);
  const spots = [...points.map((position) => ({ position, radius: 0 })), ...targets];

  const min = vec3.clone(spots[0]?.position ?? [0, 0, 0]);
  const max = vec3.clone(min);
  for (const { position, radius } of spots) {
    vec3.min(
      min,
      min,
      Array.from(position, (part) => part - radius),
    );
    vec3.max(
      max,
      max,
      Array.from(position, (part) => part + radius),
    );
  }
  const span = Math.max(1, ...vec3.subtract(vec3.create(), max, min));
  return { center: vec3.lerp(min, min, max, 0.5), pixelsPerMetre: (PANEL - 2 * MARGIN) / span };
}

function drawPanel(trace: Trace, view: View, { center, pixelsPerMetre }: Framing): string[] {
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
