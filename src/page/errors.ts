/** Puts errors into words. The dev server has the source maps, so it is asked for the file and line. */
import { CODE_CHANGED, TRACE_ADDRESS } from './level-addresses';
import type { TraceAnswer, TraceQuestion } from './level-addresses';

/** As Chromium, Firefox, Safari and Vite put it. */
export const IMPORT_FAILURE =
  /dynamically imported module|module script|requested module|binding name|preload CSS/;

/** An error may come again in every frame, or from every entity. */
const answers = new Map<string, Promise<TraceAnswer>>();

// The game's call may lie deeper than the 10 lines that V8 keeps.
if (import.meta.hot) Error.stackTraceLimit = 50;

/** The message, after `FILE:LINE:COLUMN: ` if the game's own code threw or made the failing call. */
export async function describeError(
  error: unknown,
  message = error instanceof Error ? error.message : String(error),
): Promise<string> {
  if (!import.meta.hot || !(error instanceof Error)) return message;

  const isImportFailure = error.name === 'SyntaxError' || IMPORT_FAILURE.test(error.message);
  // Vite reloads only for modules that it has served, and a broken or missing one is not among them.
  if (isImportFailure) import.meta.hot.on(CODE_CHANGED, () => location.reload());

  const { place, buildErrors } = await ask({ stack: stackOf(error), isImportFailure });
  return buildErrors ?? (place ? `${place}: ${message}` : message);
}

function ask(question: TraceQuestion): Promise<TraceAnswer> {
  const body = JSON.stringify(question);
  const answer =
    answers.get(body) ??
    fetch(TRACE_ADDRESS, { method: 'POST', body })
      .then((response) => response.json())
      .catch(() => ({}));
  answers.set(body, answer);
  return answer;
}

function stackOf(error: unknown): string {
  return error instanceof Error ? `${stackOf(error.cause)}\n${error.stack}` : '';
}
