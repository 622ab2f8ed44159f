/** Tells markup from text that only looks like it, in XML that may be broken. */

export interface Mark {
  /** An empty element gives an `open` and a `close`. A `subset` is a DOCTYPE's `[…]`. */
  readonly kind: 'open' | 'close' | 'instruction' | 'doctype' | 'subset' | 'entity';
  readonly start: number;
  readonly end: number;
}

const COMMENT = String.raw`<!--[^]*?(?:-->|$)`;
const INSTRUCTION = String.raw`<\?[^]*?(?:\?>|$)`;
const CDATA = String.raw`<!\[CDATA\[[^]*?(?:\]\]>|$)`;

// What matters in each context. Quotes count only in tags and the DOCTYPE.
const IN_TEXT = new RegExp(`${COMMENT}|${INSTRUCTION}|${CDATA}|<!DOCTYPE|</|<(?!!)`, 'g');
const IN_TAG = /"[^"<]*"|'[^'<]*'|\/?>|(?=<)/g;
const IN_DOCTYPE = /"[^"]*"|'[^']*'|[[>]/g;
const IN_SUBSET = new RegExp(`${COMMENT}|${INSTRUCTION}|"[^"]*"|'[^']*'|<!ENTITY|\\]`, 'g');

/** From the top down, but a DOCTYPE comes after what it holds. */
export function* marksIn(text: string): Generator<Mark> {
  let start = 0;
  let end = 0;

  /** Moves on to the next token. Gives `undefined` at the end of the text. */
  function next(context: RegExp): string | undefined {
    context.lastIndex = end;
    const match = context.exec(text);
    start = match?.index ?? text.length;
    end = start + (match?.[0].length ?? 0);
    return match?.[0];
  }

  function nextUnquoted(context: RegExp): string | undefined {
    let token = next(context);
    while (token?.[0] === '"' || token?.[0] === "'") token = next(context);
    return token;
  }

  function* subset(first: number): Generator<Mark> {
    for (let token; (token = next(IN_SUBSET));) {
      if (token === '<!ENTITY') yield { kind: 'entity', start, end };
      if (token === ']') return yield { kind: 'subset', start: first, end };
    }
  }

  function* doctype(first: number): Generator<Mark> {
    while (nextUnquoted(IN_DOCTYPE) === '[') yield* subset(start);
    yield { kind: 'doctype', start: first, end };
  }

  for (let token; (token = next(IN_TEXT));) {
    if (token === '<') {
      yield { kind: 'open', start, end };
      if (nextUnquoted(IN_TAG) === '/>') yield { kind: 'close', start, end };
    } else if (token === '</') yield { kind: 'close', start, end };
    else if (token === '<!DOCTYPE') yield* doctype(start);
    else if (token.startsWith('<?')) yield { kind: 'instruction', start, end };
  }
}

/** Blanks out some marks, and leaves every offset as it was. */
export function withoutMarks(text: string, marks: readonly Mark[]): string {
  let result = '';
  for (const { kind, start, end } of marks) {
    const filler = kind === 'subset' ? ' '.repeat(end - start) : blank(end - start);
    result += text.slice(result.length, start) + filler;
  }
  return result + text.slice(result.length);
}

/** A comment where one fits, since parsers skip that at once and gather spaces one by one. */
function blank(length: number): string {
  const room = length - '<!---->'.length;
  return room < 0 ? ' '.repeat(length) : `<!--${' '.repeat(room)}-->`;
}

/** For a sticky or global pattern: its match from an offset on. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
