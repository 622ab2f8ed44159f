import { scramble } from './random';

const double = new Float64Array(1);
const halves = new Uint32Array(double.buffer);

/** A 64-bit running hash that tells runs apart. It is no defence against forgery. */
export class Hasher {
  private low = 0x811c9dc5;
  private high = 0x9e3779b9;

  addNumber(value: number): void {
    // Engines may give a NaN any bits they like.
    if (Number.isNaN(value)) return this.addWord(0x7ff80000);

    double[0] = value;
    this.addWord(halves[0]);
    this.addWord(halves[1]);
  }

  addNumbers(values: ArrayLike<number>, count = values.length): void {
    for (let i = 0; i < count; i++) this.addNumber(values[i]);
  }

  addText(text: string): void {
    this.addWord(text.length);
    for (let i = 0; i < text.length; i++) this.addWord(text.charCodeAt(i));
  }

  digest(): string {
    const words = [this.high, this.low].map(scramble);
    return words.map((word) => word.toString(16).padStart(8, '0')).join('');
  }

  private addWord(word: number): void {
    const low = Math.imul(this.low ^ word, 0x85ebca6b);
    this.low = low ^ (low >>> 15);
    const high = Math.imul(this.high + this.low, 0xc2b2ae35);
    this.high = high ^ (high >>> 13);
  }
}
