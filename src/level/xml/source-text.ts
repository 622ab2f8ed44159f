import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Place } from '../../ecs/element';

/** The text of one file, which can say on what line an offset stands. */
export class SourceText {
  readonly text: string;
  private readonly lineStarts = [0];

  constructor(
    readonly path: string,
    bytes: Uint8Array,
  ) {
    this.text = legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
    for (const { index } of this.text.matchAll(/\n/g)) this.lineStarts.push(index + 1);
  }

  placeAt(offset: number): Place {
    let low = 0;
    let high = this.lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.lineStarts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: this.path, line: low + 1, column: offset - this.lineStarts[low] + 1 };
  }

  offsetOf({ line, column }: Place): number {
    return this.lineStarts[line - 1] + column - 1;
  }

  line(number: number): string {
    return this.text.slice(this.lineStarts[number - 1], this.lineStarts[number]).trimEnd();
  }
}
