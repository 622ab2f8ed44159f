/** A level's files as other people, editors and systems would have saved them. */

const utf8 = (text) => Buffer.from(text);
const utf16 = (text) => Buffer.from(`\uFEFF${text.replace('UTF-8', 'UTF-16')}`, 'utf16le');
const crlf = (text) => text.replaceAll('\n', '\r\n');

const VECTOR = /\b(position|rotation|velocity)="(\S+) (\S+) ([^\s"]+)"/g;

/** Each takes a file's text and its path, and gives bytes. */
export const VARIANTS = {
  'as shipped': utf8,
  'CRLF with a byte-order mark': (text) => utf8(`\uFEFF${crlf(text)}`),
  'mixed line ends': (text) => {
    let count = 0;
    return utf8(text.replace(/\n/g, () => ['\n', '\r\n', ' \r\n', '\r'][count++ % 4]).trimEnd());
  },
  'UTF-16LE': (text) => utf16(crlf(text)),
  'UTF-16BE, left-handed': (text) =>
    utf16(text.replace('<level', '<level handedness="left"')).swap16(),
  'only the level left-handed, dotted vectors': (text, path) =>
    utf8(
      (/parts|common/.test(path)
        ? text
        : text.replace('<level', '<level handedness="left"')
      ).replace(VECTOR, '$1.z="$4" $1.x="$2" $1.y="$3"'),
    ),
  'tabs, single quotes, capitals': (text) =>
    utf8(
      text
        .replace(/^ +/gm, (spaces) => '\t'.repeat(spaces.length / 2))
        .replace(/ (position|rotation|scale|name)=/g, (whole) => whole.toUpperCase())
        .replace(/="([^"']*)"/g, " = '$1'")
        .replaceAll('/>', ' />'),
    ),
  'commas between parts': (text) => utf8(text.replace(VECTOR, '$1="$2,$3,$4"')),
  'decimal commas, entities and padding': (text) =>
    utf8(
      text
        .replace(VECTOR, (_, key, x, y, z) => {
          const parts = [x, y, z].map((part) => Number(part).toFixed(2).replace('.', ','));
          return `${key}=" ${parts[0]}&#32;${parts[1]}  ${parts[2]} "`;
        })
        .replace(/ name="([a-z])/g, (_, letter) => ` name="&#${letter.charCodeAt(0)};`),
    ),
  'comments after elements': (text) =>
    utf8(text.replace(/\/>\n/g, '/> <!-- é 🚀 <Entity position="1 2 3"/> -->\n')),
  'one line': (text) => utf8(text.replace(/\n\s*/g, ' ').replaceAll('> <', '><')),
};

/** By the byte-order mark, which is kept. */
export function textOfBytes(bytes) {
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
  return `${encoding}:${new TextDecoder(encoding, { ignoreBOM: true, fatal: true }).decode(bytes)}`;
}
