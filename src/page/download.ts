/** Fetching, with failures that are put in a player's words. */

/** Something did not arrive. The message is for players; the cause is for the console. */
export class LoadFailure extends Error {}

/** A browser may remember a failed import, so only a fresh page can try it again. */
export class ScriptFailure extends LoadFailure {
  constructor(cause?: unknown) {
    super('Part of the game could not be loaded. Check your connection.', { cause });
  }
}

/** The dev server checks a level before it answers, which for a large one takes a while. */
const SILENCE_SECONDS = import.meta.hot ? 60 : 15;

/** Files that are fetched together. However slowly they come, only silence on all is a failure. */
export class Downloads {
  private readonly silence = new AbortController();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly cancelled?: AbortSignal) {
    cancelled?.addEventListener('abort', () => this.silence.abort());
  }

  async bytes(address: string): Promise<Uint8Array> {
    this.cancelled?.throwIfAborted();
    const { response, bytes } = await this.receive(address).catch((cause) => {
      const trouble = this.silence.signal.aborted ? 'is not answering' : 'cannot be reached';
      throw new LoadFailure(`The game's server ${trouble}. Check your connection.`, { cause });
    });
    if (response.ok) return bytes;

    if (import.meta.hot && response.status === 500) throw new Error(decode(bytes));
    const trouble = response.status === 404 ? 'is missing from' : 'could not be had from';
    throw new LoadFailure(`A file ${trouble} the game's server.`, { cause: response });
  }

  async json<Value>(address: string): Promise<Value> {
    const text = decode(await this.bytes(address));
    try {
      return JSON.parse(text);
    } catch (cause) {
      // A network's sign-in page, say.
      throw new LoadFailure('Something else came in place of a file. Check your connection.', {
        cause,
      });
    }
  }

  private async receive(address: string): Promise<{ response: Response; bytes: Uint8Array }> {
    this.restartTimer();
    const response = await fetch(address, { cache: 'no-cache', signal: this.silence.signal });
    const watched = response.body?.pipeThrough(
      new TransformStream({
        transform: (chunk, output) => {
          this.restartTimer();
          output.enqueue(chunk);
        },
      }),
    );
    return { response, bytes: new Uint8Array(await new Response(watched).arrayBuffer()) };
  }

  private restartTimer(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.silence.abort(), SILENCE_SECONDS * 1000);
  }
}

/** An import shows no progress and cannot be cancelled, so it gets a fixed time. */
const IMPORT_SECONDS = 2 * SILENCE_SECONDS;

/** Gives up on work that may be waiting for an `import()`. */
export function withImportDeadline<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new ScriptFailure()), IMPORT_SECONDS * 1000);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}
