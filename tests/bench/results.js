/** What a row of the benchmark reports, and how it is printed. */

export function figure(value) {
  return value.toLocaleString(
    'en',
    value < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

export const atLeast = (limit) => ({ words: 'at least', limit, holds: (value) => value >= limit });
export const atMost = (limit) => ({ words: 'at most', limit, holds: (value) => value <= limit });

/** One line of the final table. With no target it is there for the record. */
export function result(what, value, unit, target) {
  const measured = `${figure(value)}${unit}`;
  if (!target) return [what, measured, '', ''];
  const verdict = target.holds(value) ? 'met' : 'NOT MET';
  return [what, measured, `${target.words} ${figure(target.limit)}${unit}`, verdict];
}

/** In Markdown, ready for the docs. */
export function printTable(head, rows) {
  const widths = head.map((_, column) =>
    Math.max(3, ...[head, ...rows].map((row) => row[column].length)),
  );
  const rule = widths.map((width) => '-'.repeat(width));
  for (const row of [head, rule, ...rows]) {
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
  }
  console.log();
}

export function describeContacts(ours) {
  return `${figure(ours.mean('nearPairs'))} pairs near, ${figure(ours.mean('inIslands'))} bodies in islands`;
}

/** `notes` has a remark for each contender. */
export function printTimes(title, contenders, notes = []) {
  const rows = contenders.map((contender, index) => {
    const mean = contender.times.reduce((sum, time) => sum + time) / contender.times.length;
    const times = [contender.median, mean, contender.percentile(0.999), contender.percentile(1)];
    return [contender.name, ...times.map(figure), notes[index] ?? ''];
  });
  const head = `${title}: CPU ms, ${figure(contenders[0].times.length)} steps`;
  printTable([head, 'Median', 'Mean', '99.9%', 'Worst', 'Notes'], rows);
}
