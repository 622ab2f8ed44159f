/** How each kind of field is kept in an array. */
import type { Entities, EntityOrRef } from './entity';
import type { AnyField } from './fields';

export type NumberColumn = Float64Array | Float32Array | Int32Array | Uint8Array;
export type Column = NumberColumn | unknown[];

interface ColumnType {
  new (length: number): NumberColumn;
  new (buffer: ArrayBuffer, offset: number, length: number): NumberColumn;
}

interface ColumnFormat {
  Type: ColumnType;
  /** Numbers to a row: a vector's x, y and z stand side by side. */
  width: number;
}

/** Kinds that are not listed hold text, in plain arrays. */
const FORMATS: Partial<Record<AnyField['kind'], ColumnFormat>> = {
  number: { Type: Float64Array, width: 1 },
  integer: { Type: Int32Array, width: 1 },
  flag: { Type: Uint8Array, width: 1 },
  choice: { Type: Uint8Array, width: 1 },
  entity: { Type: Float64Array, width: 1 },
  range: { Type: Float64Array, width: 2 },
  vector: { Type: Float64Array, width: 3 },
  color: { Type: Float32Array, width: 3 },
  rotation: { Type: Float64Array, width: 4 },
};

export function widthOf(field: AnyField): number {
  return FORMATS[field.kind]?.width ?? 1;
}

export function createColumn(field: AnyField, rows: number): Column {
  const format = FORMATS[field.kind];
  return format ? new format.Type(rows * format.width) : [];
}

/** Copies the first few rows of each. The numbers share one buffer, as making one costs more than filling it. */
export function copyRows(
  from: readonly { column: Column; width: number }[],
  rows: number,
): Column[] {
  const sizes = from.map(({ column, width }) =>
    // Each begins at a multiple of 8 bytes.
    Array.isArray(column) ? 0 : 8 * Math.ceil((rows * width * column.BYTES_PER_ELEMENT) / 8),
  );
  const buffer = new ArrayBuffer(sizes.reduce((sum, size) => sum + size, 0));
  let offset = 0;
  return from.map(({ column, width }, index) => {
    if (Array.isArray(column)) return column.slice(0, rows);
    const copy = new (column.constructor as ColumnType)(buffer, offset, rows * width);
    copy.set(column.subarray(0, rows * width));
    offset += sizes[index];
    return copy;
  });
}

export interface Cell {
  /** A vector comes back as a view of the column: writing to it writes the row. */
  read(column: Column, row: number): unknown;
  write(column: Column, row: number, value: unknown): void;
}

export function cellOf(field: AnyField, entities: Entities): Cell {
  const width = widthOf(field);
  if (!FORMATS[field.kind]) return PLAIN;
  if (field.kind === 'flag') return FLAG;
  if (field.kind === 'choice') return choiceCell(field.options);

  const narrow = field.kind === 'entity' ? entityCell(entities) : PLAIN;
  const cell = width === 1 ? narrow : wideCell(width);
  return field.optional ? optionalCell(cell, width) : cell;
}

const PLAIN: Cell = {
  read: (column, row) => column[row],
  write(column, row, value) {
    column[row] = value;
  },
};

const FLAG: Cell = {
  read: (column, row) => column[row] === 1,
  write(column, row, value) {
    column[row] = value ? 1 : 0;
  },
};

function choiceCell(options: readonly string[]): Cell {
  return {
    read: (column, row) => options[column[row] as number],
    write(column, row, value) {
      const index = options.indexOf(value as string);
      if (index < 0) throw new Error(`"${value}" is not one of ${options.join(', ')}`);
      column[row] = index;
    },
  };
}

/** Takes a name or a bare id too, and stores a reference. */
function entityCell(entities: Entities): Cell {
  return {
    read: PLAIN.read,
    write(column, row, value) {
      const isName = typeof value === 'string';
      column[row] = isName ? entities.referByName(value) : entities.refer(value as EntityOrRef);
    },
  };
}

function wideCell(width: number): Cell {
  return {
    read: (column, row) => (column as NumberColumn).subarray(row * width, (row + 1) * width),
    write(column, row, value) {
      for (let i = 0; i < width; i++) column[row * width + i] = (value as ArrayLike<number>)[i];
    },
  };
}

/** A typed array cannot hold `undefined`, so NaN stands for it. */
function optionalCell(cell: Cell, width: number): Cell {
  return {
    read: (column, row) => (Number.isNaN(column[row * width]) ? undefined : cell.read(column, row)),
    write(column, row, value) {
      if (value === undefined) column.fill(NaN, row * width, (row + 1) * width);
      else cell.write(column, row, value);
    },
  };
}
