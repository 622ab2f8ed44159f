/** Text to a syntax tree whose nodes know where they start. jsep parses; this is our dialect of it. */
import jsep from 'jsep';

export type Syntax = { readonly start: number } & (
  | { readonly type: 'Literal'; readonly value: number | boolean | string | null }
  | Identifier
  | {
      readonly type: 'MemberExpression';
      readonly object: Syntax;
      readonly property: Identifier;
      readonly computed: boolean;
    }
  | { readonly type: 'CallExpression'; readonly callee: Syntax; readonly arguments: Syntax[] }
  | { readonly type: 'UnaryExpression'; readonly operator: string; readonly argument: Syntax }
  | {
      readonly type: 'BinaryExpression';
      readonly operator: string;
      readonly left: Syntax;
      readonly right: Syntax;
    }
  | {
      readonly type: 'ConditionalExpression';
      readonly test: Syntax;
      readonly consequent: Syntax;
      readonly alternate: Syntax;
    }
);

export interface Identifier {
  readonly type: 'Identifier';
  readonly name: string;
  readonly start: number;
}

/** A mistake at an offset in an attribute's value. */
export class Mistake extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

/** jsep makes the nodes of operators without a hook, so those start where their first operand does. */
export function startOf(node: Syntax): number {
  if (node.type === 'BinaryExpression') return startOf(node.left);
  if (node.type === 'ConditionalExpression') return startOf(node.test);
  return node.type === 'MemberExpression' ? startOf(node.object) : node.start;
}

/**
 * Parses the expression that starts at `from`, up to the end of the text or a `closer`. `isName`
 * tells a name with hyphens from a subtraction.
 */
export function parseExpression(
  text: string,
  isName: (name: string) => boolean,
  from = 0,
  closer = '',
): { syntax: Syntax; end: number } {
  const parser = new Parser(text, isName, from);
  const syntax = parser.gobbleUpTo(closer);
  return { syntax, end: parser.index };
}

/** These keep the parser and the evaluator within the stack. */
const MAX_NESTING = 64;
const MAX_TOKENS = 500;

/** The part of jsep's parser class that we use. Its own typings leave the class out. */
declare class Jsep {
  constructor(text: string);
  index: number;
  expr: string;
  get char(): string;
  gobbleSpaces(): void;
  gobbleExpression(): Syntax | false;
  gobbleBinaryExpression(): Syntax | false;
  gobbleBinaryOp(): string | false;
  gobbleToken(): Syntax | false;
  gobbleIdentifier(): Identifier;
  gobbleNumericLiteral(): Syntax;
  gobbleArguments(closer: number): Syntax[];
  gobbleGroup(): Syntax;
  throwError(message: string): never;
}

const LOGIC = /(?:and|or)(?![\p{L}\d_])/iuy;
const NOT = /not(?![\p{L}\d_])/iuy;
const FLAG = /(?:true|false)(?![\p{L}\d_])/iuy;
const SYMBOLS = /[=!<>]+|[&|^]+|\*\*|\?\?/y;
const WORD = /[\p{L}\p{M}\d_]+/uy;
const HYPHENATED = /[\p{L}\p{M}\d_]+(?:-[\p{L}\p{M}\d_]+)*/uy;
const DECIMAL_COMMA = /\d+,\d+/y;

const COMPARISONS = ['==', '!=', '<', '>', '<=', '>='];

/** What other languages write, and what this one does. */
const SPELLINGS: Record<string, string> = {
  '=': '==',
  '===': '==',
  '!==': '!=',
  '<>': '!=',
  '=!': '!=',
  '=>': '>=',
  '=<': '&lt;=',
  '&&': 'and',
  '&': 'and',
  '||': 'or',
  '|': 'or',
};

/** A subclass, since jsep's settings are global and a game may use it too. */
class Parser extends (jsep as unknown as { Jsep: typeof Jsep }).Jsep {
  private nesting = 0;
  private tokens = 0;
  private isInCall = false;
  /** True in the operand of `not`, which takes in a comparison but stops at `and` and `or`. */
  private isNegated = false;

  constructor(
    text: string,
    private readonly isName: (name: string) => boolean,
    from: number,
  ) {
    super(text);
    this.index = from;
  }

  gobbleUpTo(closer: string): Syntax {
    const syntax = this.gobbleExpression() || this.expected('a value');
    if (this.char !== closer) this.expected(closer ? `an operator or ${closer}` : 'an operator');
    this.index += closer.length;
    return syntax;
  }

  override gobbleExpression(): Syntax | false {
    const { isNegated } = this;
    this.isNegated = false;
    const syntax = super.gobbleExpression();
    this.isNegated = isNegated;
    return syntax;
  }

  override gobbleSpaces(): void {
    // Pasted text has spaces that do not break.
    while (/\s/.test(this.char)) this.index++;
  }

  override gobbleBinaryOp(): string | false {
    this.gobbleSpaces();
    const word = this.peek(LOGIC)?.toLowerCase();
    if (word && this.isNegated) return false;
    if (word) return this.pass(word, word === 'and' ? '&&' : '||');
    if (this.char === '−') return this.pass('−', '-');

    const symbol = this.peek(SYMBOLS);
    if (symbol && !COMPARISONS.includes(symbol)) {
      const ours = SPELLINGS[symbol];
      this.throwError(
        ours ? `write ${ours} in place of ${symbol}` : `there is no operator ${symbol}`,
      );
    }
    return super.gobbleBinaryOp();
  }

  override gobbleToken(): Syntax | false {
    this.gobbleSpaces();
    const start = this.index;
    if (++this.nesting > MAX_NESTING)
      this.throwError(`it is nested deeper than the limit of ${MAX_NESTING}`);
    this.countToken();
    const token = this.gobbleOwnToken() ?? super.gobbleToken();
    this.nesting--;
    return token && Object.assign(token, { start });
  }

  private countToken(): void {
    if (++this.tokens > MAX_TOKENS) this.throwError(`it is over the limit of ${MAX_TOKENS} terms`);
  }

  private gobbleOwnToken(): Syntax | undefined {
    const start = this.index;
    if (this.char === '!') this.throwError('write not in place of !');
    if (this.char === '[' || this.char === '~' || this.peekKeyword(LOGIC)) this.expected('a value');
    if (this.char === '$') this.throwError('write the name alone; ${…} is for text');
    if (/[‘’“”]/.test(this.char)) this.throwError("write text in straight quotes: 'text'");

    const flag = this.peekKeyword(FLAG);
    if (flag) return this.pass(flag, { type: 'Literal', value: /^t/i.test(flag), start });
    const operator =
      this.char === '−' ? this.pass('−', '-') : this.peekKeyword(NOT) && this.pass('not', 'not');
    if (!operator) return undefined;

    const { isNegated } = this;
    this.isNegated = true;
    const argument = operator === 'not' ? this.gobbleBinaryExpression() : this.gobbleToken();
    this.isNegated = isNegated;
    return {
      type: 'UnaryExpression',
      operator,
      argument: argument || this.expected('a value'),
      start,
    };
  }

  override gobbleIdentifier(): Identifier {
    const start = this.index;
    if (!/[\p{L}_]/u.test(this.char)) this.expected('a name');
    // jsep takes anything outside ASCII for a letter, a true minus sign too.
    const word = this.peek(WORD)!;
    const isField = /\.\s*$/.test(this.expr.slice(Math.max(0, start - MAX_NESTING), start));
    if (isField) this.countToken();
    const name = isField ? word : (this.peekName() ?? this.peek(HYPHENATED)!);
    return this.pass(name, { type: 'Identifier', name, start });
  }

  /** The longest name that the level has, of those that the hyphens here allow. */
  private peekName(): string | undefined {
    const parts = this.peek(HYPHENATED)!.split('-', MAX_NESTING);
    return parts.map((_, last) => parts.slice(0, last + 1).join('-')).findLast(this.isName);
  }

  /** A word of the language, unless it only begins a name such as `not-found`. */
  private peekKeyword(pattern: RegExp): string | undefined {
    const word = this.peek(pattern);
    return word && this.peekName()?.includes('-') ? undefined : word;
  }

  override gobbleNumericLiteral(): Syntax {
    const start = this.index;
    const written = this.isInCall ? undefined : this.peek(DECIMAL_COMMA);
    if (!written) return super.gobbleNumericLiteral();
    if (/^[1-9]\d{0,2},\d{3}$/.test(written)) {
      const choices = `${written.replace(',', '')}, or use a point for decimals`;
      this.throwError(`the comma in "${written}" could mean two things; write ${choices}`);
    }
    return this.pass(written, { type: 'Literal', value: Number(written.replace(',', '.')), start });
  }

  override gobbleArguments(closer: number): Syntax[] {
    const { isInCall } = this;
    this.isInCall = true;
    const values = super.gobbleArguments(closer);
    this.isInCall = isInCall;

    // In `max(0,5, x)` the commas are not alike, so the first is most likely decimal.
    const starts = values.slice(1).map(startOf);
    const tight = starts.find((at) => /^\d,\d$/.test(this.expr.slice(at - 2, at + 1)));
    if (tight !== undefined && starts.some((at) => /\s/.test(this.expr[at - 1]))) {
      const remedy = 'use a point for decimals, or put a space after it';
      throw new Mistake(tight - 1, `this comma could mean two things; ${remedy}`);
    }
    return values;
  }

  override gobbleGroup(): Syntax {
    const { isInCall } = this;
    this.index++;
    this.isInCall = false;
    const syntax = this.gobbleUpTo(')');
    this.isInCall = isInCall;
    return syntax;
  }

  override throwError(message: string): never {
    if (message.startsWith('Expected expression') || message.startsWith('missing'))
      this.expected('a value');
    throw new Mistake(this.index, message[0].toLowerCase() + message.slice(1));
  }

  private expected(what: string): never {
    const found = this.peek(/[\p{L}\d_]{1,30}|./suy);
    throw new Mistake(
      this.index,
      `expected ${what}, ${found ? `not "${found}"` : 'but it ends here'}`,
    );
  }

  private peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.index;
    return pattern.exec(this.expr)?.[0];
  }

  private pass<const Result>(text: string, result: Result): Result {
    this.index += text.length;
    return result;
  }
}
