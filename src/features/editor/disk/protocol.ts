/** What the editor and the dev server agree on. Each call is a POST of CBOR to `editor/NAME`. */

export const EDITOR_ADDRESS = 'editor/';

/** Comes with the paths of the files that an editor has read, and that have changed since. */
export const FILES_CHANGED = 'driftwing:files-changed';

export const MAX_MODEL_MEGABYTES = 128;

export interface FileWrite {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** What the page takes the disk to hold; `null` for no file. */
  readonly expected: Uint8Array | null;
}

export interface ProjectListing {
  /** Tells the project from others that were served at the same address. */
  readonly id: string;
  /** The models, images and sounds in `assets/`, by their names there. */
  readonly assets: readonly string[];
  /** The XML files in `levels/`, by their paths. */
  readonly levels: readonly string[];
}

/** Paths are those of the loader: relative to the game, or absolute for a level outside it. */
export interface EditorApi {
  describe(question: object): Promise<ProjectListing>;
  read(question: { path: string }): Promise<Uint8Array | null>;
  /** Writes nothing, and gives their paths, if any files are not as expected. */
  write(question: { files: FileWrite[] }): Promise<string[]>;
  /** Gives its name in `assets/`, which has a number added if another model has this one. */
  addModel(question: { name: string; bytes: Uint8Array }): Promise<string>;
}
