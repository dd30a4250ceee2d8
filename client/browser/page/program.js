// A C program in WebAssembly, and the copying of text and bytes across to it.

export class Program {
  constructor() {
    /** @type {Imports} What it may call. Each part of the page adds its own. */
    this.imports = {};
    /** @type {EmscriptenModule} Valid once it has loaded. */
    this.module = /** @type {never} */ (null);
    this.lastOutput = '';
    this.lastError = '';
  }

  /** @param {ModuleFactory} create */
  async load(create) {
    this.module = await create({
      page: this.imports,
      getRandomValue: () => crypto.getRandomValues(new Uint32Array(1))[0], // for libsodium
      print: (/** @type {string} */ line) => console.log((this.lastOutput = line)),
      printErr: (/** @type {string} */ line) => console.warn((this.lastError = line)),
    });
  }

  /**
   * Calls a function that is marked EXPORTED.
   * @param {string} name
   * @param {...(string | number | boolean)} values
   */
  call(name, ...values) {
    return this.module.ccall(name, 'number', values.map(value => typeof value), values);
  }

  /** @param {number} pointer */
  text(pointer) {
    return this.module.UTF8ToString(pointer);
  }

  /**
   * Valid only until the program next runs, because its memory may move.
   * @param {number} pointer
   * @param {number} size
   */
  bytes(pointer, size) {
    return this.module.HEAPU8.subarray(pointer, pointer + size);
  }

  /**
   * Makes the folder too.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  writeFile(path, bytes) {
    this.module.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    this.module.FS.writeFile(path, bytes);
  }
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}
