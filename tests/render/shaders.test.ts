/** GLSL that is valid, and runs on the software GPU of the other tests, but fails on real ones. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const TYPE = '(?:float|u?int|bool|[biu]?vec[234]|mat[234](?:x[234])?)';

/** Each with why it is barred, and samples that it must catch. */
const UNSAFE = [
  [
    'a flat varying makes Metal rewrite the index buffer for each draw',
    /\bflat\s+(?:centroid\s+)?(?:in|out)\s+\w+\s+\w+/,
    ['flat out vec4 v_A;', 'flat centroid in float v_A;'],
  ],
  [
    'Mali finds no precision for an array constructor or an array type',
    new RegExp(`\\b${TYPE}\\s*\\[\\s*\\w*\\s*\\]`),
    ['vec3 a[2] = vec3[](b, c);', 'float[N](1.0)', 'vec2 [4] taps;'],
  ],
  [
    'Adreno works out the members of a struct in 16 bits',
    /\bstruct\s+\w*\s*\{/,
    ['struct Surface {', 'struct {'],
  ],
  [
    'only phones honour a low precision, so no test would show its errors',
    /\b(?:mediump|lowp)\s+\w/,
    ['precision mediump float;', 'lowp vec3 a;'],
  ],
  [
    'compilers may assume that nothing is NaN or infinite: use finiteLight',
    /\bis(?:nan|inf)\s*\(/,
    ['isnan(a)', 'any(isinf(a))'],
  ],
  [
    'smoothstep is undefined unless its first edge is below its second',
    { test: hasBackwardSmoothstep },
    ['smoothstep(1.0, 0.5, a)', 'smoothstep(-0.1, -0.1, a)'],
  ],
];

function hasBackwardSmoothstep(source) {
  const calls = source.matchAll(/smoothstep\((-?[\d.]+), (-?[\d.]+),/g);
  return [...calls].some(([, from, to]) => Number(from) >= Number(to));
}

/** Shader files, and the code and docs that have a shader in a string. */
const SOURCES = ['src', 'docs'].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.(?:glsl|vert|frag|ts|md)$/.test(name))
    .map((name) => [`${folder}/${name}`, readFileSync(`${folder}/${name}`, 'utf8')])
    .filter(([name, text]) => /\.(?:glsl|vert|frag)$/.test(name) || /void \w+\(\) \{/.test(text))
    .map(([name, text]) => [name, name.endsWith('.md') ? codeBlocksOf(text) : text]),
);

function codeBlocksOf(markdown) {
  return markdown.match(/^```[^]*?^```/gm).join('\n');
}

test('shaders in files, in code and in the docs are all looked at', () => {
  const names = SOURCES.map(([name]) => name.split(/[\\/]/).at(-1));
  expect(names).toEqual(
    expect.arrayContaining(['prelude.glsl', 'ghost.vert', 'shadow-map.ts', 'graphics.md']),
  );
});

test.each(UNSAFE)('%s', (_, form, samples) => {
  expect(samples.filter((sample) => !form.test(sample))).toEqual([]);
  expect(SOURCES.filter(([, text]) => form.test(text)).map(([name]) => name)).toEqual([]);
});
