/** Thrown for a value that cannot be read. The reader adds the attribute's name and place. */
export class BadValue extends Error {}
