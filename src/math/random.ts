import { lerp } from './scalar';
import { quat, vec3 } from './vector';

/** Scrambles 32 bits, so that each input bit changes half of the output bits. */
export function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** Seeded random numbers: a scrambled counter, so the whole state is one integer. */
export class Random {
  state: number;

  constructor(seed: number) {
    this.state = scramble(seed);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    return scramble(this.state) / 0x1_0000_0000;
  }

  between(min: number, max: number): number {
    return lerp(min, max, this.next());
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.next() * items.length)];
  }

  inUnitSphere(out: vec3): vec3 {
    do {
      vec3.set(out, this.signed(), this.signed(), this.signed());
    } while (vec3.squaredLength(out) > 1);
    return out;
  }

  direction(out: vec3): vec3 {
    return vec3.normalize(out, this.inUnitSphere(out));
  }

  rotation(out: quat): quat {
    do {
      quat.set(out, this.signed(), this.signed(), this.signed(), this.signed());
    } while (quat.squaredLength(out) > 1);
    return quat.normalize(out, out);
  }

  private signed(): number {
    return this.between(-1, 1);
  }
}
