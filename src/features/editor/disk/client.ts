import { decode, encode } from 'cborg';
import { EDITOR_ADDRESS, type EditorApi } from './protocol';

/** The dev server's side of the editor. A call that fails throws an error in the author's words. */
export function connectTo(site: string, headers: Record<string, string> = {}): EditorApi {
  const caller =
    (name: keyof EditorApi) =>
    async (question: object): Promise<never> => {
      const body = encode(question) as Uint8Array<ArrayBuffer>;
      const request = { method: 'POST', headers, body };
      const response = await fetch(new URL(EDITOR_ADDRESS + name, site), request).catch((cause) => {
        throw new Error('the dev server cannot be reached; start it again', { cause });
      });
      if (!response.ok) throw new Error(await response.text());
      return decode(new Uint8Array(await response.arrayBuffer())) as never;
    };
  return {
    describe: caller('describe'),
    read: caller('read'),
    write: caller('write'),
    addModel: caller('addModel'),
  };
}
