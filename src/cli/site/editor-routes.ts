/** Answers the editor's calls, and only those of this server's own page. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { decode, encode } from 'cborg';
import * as v from 'valibot';
import { EDITOR_ADDRESS, MAX_MODEL_MEGABYTES } from '../../features/editor/disk/protocol';
import type { EditorApi } from '../../features/editor/disk/protocol';
import { systemCause } from '../outputs';

const Bytes = v.instance(Uint8Array);
const Path = v.pipe(v.string(), v.nonEmpty(), v.excludes('\0'));

const QUESTIONS: Record<keyof EditorApi, v.GenericSchema> = {
  describe: v.object({}),
  read: v.object({ path: Path }),
  write: v.object({
    files: v.array(v.object({ path: Path, bytes: Bytes, expected: v.nullable(Bytes) })),
  }),
  addModel: v.object({ name: Path, bytes: Bytes }),
};

const MAX_REQUEST_BYTES = (MAX_MODEL_MEGABYTES + 1) * 1024 * 1024;

const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;
const LOOPBACK_PEER = /^(?:(?:::ffff:)?127\.|::1$)/;

/** A middleware for the dev server. */
export function editorRoutes(
  api: EditorApi,
): (request: IncomingMessage, response: ServerResponse, next: () => void) => void {
  return (request, response, next) => {
    const name = Object.keys(QUESTIONS).find((each) => request.url === `/${EDITOR_ADDRESS}${each}`);
    if (!name) return next();
    void answer(api, name as keyof EditorApi, request).then(([status, body]) => {
      const headers = { 'Content-Type': 'application/octet-stream', 'Cache-Control': 'no-store' };
      // A request that was refused has not been read to its end.
      if (status !== 200) response.setHeader('Connection', 'close');
      response.writeHead(status, headers).end(body);
    });
  };
}

async function answer(
  api: EditorApi,
  name: keyof EditorApi,
  request: IncomingMessage,
): Promise<[status: number, body: string | Uint8Array]> {
  if (!isFromOwnPage(request)) {
    return [403, 'the editor works only from its own page, at localhost or 127.0.0.1'];
  }
  // Node reads no more of a body than its stated length.
  if (!(Number(request.headers['content-length']) <= MAX_REQUEST_BYTES)) {
    return [413, `that is over the limit of ${MAX_MODEL_MEGABYTES} MB`];
  }

  let question: unknown;
  try {
    question = v.parse(QUESTIONS[name], decode(await buffer(request)));
  } catch {
    return [400, 'the server cannot read that request; reload the page'];
  }
  try {
    return [200, encode(await api[name](question as never))];
  } catch (error) {
    return [422, systemCause(error)];
  }
}

/**
 * A browser names the page that sends a POST. Another site can point a name of its own at this
 * machine, so the name counts too; and a program on another machine can claim both.
 */
function isFromOwnPage({ method, headers, socket }: IncomingMessage): boolean {
  const { host = '', origin } = headers;
  const scheme = 'encrypted' in socket ? 'https' : 'http';
  return (
    method === 'POST' &&
    LOOPBACK_HOST.test(host) &&
    origin === `${scheme}://${host}` &&
    LOOPBACK_PEER.test(socket.remoteAddress ?? '')
  );
}
