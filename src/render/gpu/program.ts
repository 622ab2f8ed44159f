/** Shader programs: their source, and linking them. */
import { Program } from 'pixi.js';
import type { Renderer, Shader } from 'pixi.js';
import prelude from './prelude.glsl?raw';

/** pixi.js keeps one program for each pair of sources. */
export function programOf(vertex: string, fragment: string, defines: readonly string[]): Program {
  // `#line` makes a compiler's errors count lines as the shader's author does.
  const sourceOf = (names: readonly string[], body: string): string =>
    ['#version 300 es', ...names.map((name) => `#define ${name}`), prelude, '#line 1', body].join(
      '\n',
    );
  return Program.from(sourceOf(defines, vertex), sourceOf([...defines, 'FRAGMENT'], fragment));
}

/** Why each program that was refused was, in the driver's words. */
const refusals = new WeakMap<WebGLProgram, string>();

/**
 * Links the shader's program, unless this context has it, and gives the reason if it is refused.
 * Left alone, pixi.js would link in the middle of a frame, and only log a failure.
 */
export function link(renderer: Renderer, shader: Shader): string | undefined {
  const linked = shader.program.glPrograms[renderer.CONTEXT_UID];
  if (linked) return refusals.get(linked.program);

  const { gl } = renderer;
  if (gl.isContextLost()) return undefined;
  const { program } = renderer.shader.generateProgram(shader);
  if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return undefined;

  const logs = gl.getAttachedShaders(program)!.map((each) => gl.getShaderInfoLog(each));
  const log = logs.join('') || gl.getProgramInfoLog(program) || 'It gave no reason.';
  refusals.set(program, log.replaceAll('\0', '').trim());
  return refusals.get(program);
}
