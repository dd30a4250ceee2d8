// Keeps a program's files in IndexedDB. The program itself works on a copy in memory.
//
// Several tabs may have copies of one file, and a page on plain HTTP has no locks. So each stored
// file has a version, and a save is refused whole if it would replace a version that it never saw.

/** @typedef {{path: string, bytes: Uint8Array, changedMs: number, version: number}} StoredFile */

const TABLE = 'files';

export class ConflictError extends Error {}

/** @returns {Promise<IDBDatabase>} */
export function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('witchspace', 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: 'path' });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error('This browser does not let the page store anything. ' +
                                             'Allow site data for it, so that your key can be kept.'));
  });
}

export class Storage {
  /**
   * @param {IDBDatabase} database
   * @param {import('./program.js').Program} program
   * @param {string} folder
   */
  constructor(database, program, folder) {
    this.database = database;
    this.program = program;
    this.folder = folder;
    /** @type {Map<string, number>} The stored version that each copy came from. */
    this.versions = new Map();
    /** @type {Map<string, number>} Each copy's date when it was last loaded or saved. */
    this.dates = new Map();
    /** @type {string[]} Files that must be as we last saw them for any save to succeed. */
    this.claims = [];
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(table: IDBObjectStore) => void} work
   * @returns {Promise<void>}
   */
  transact(mode, work) {
    return new Promise((resolve, reject) => {
      // The types that come with tsc 4.8 lack the third parameter.
      const begin = /** @type {Function} */ (this.database.transaction);
      const transaction = /** @type {IDBTransaction} */ (
        begin.call(this.database, TABLE, mode, { durability: 'strict' }));
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error || new ConflictError());
      work(transaction.objectStore(TABLE));
    });
  }

  /**
   * Takes a lock file over from any other tab, whose saves then fail. Do it before loading.
   * @param {string} path
   */
  claim(path) {
    this.claims.push(path);
    const file = { path, bytes: new Uint8Array(), changedMs: Date.now(), version: Math.random() };
    return this.transact('readwrite', table => table.put(file)).then(() => this.adopt(file));
  }

  /** @param {StoredFile} file */
  adopt(file) {
    this.program.writeFile(file.path, file.bytes);
    this.versions.set(file.path, file.version);
    this.markClean(file.path, file.changedMs);
  }

  /**
   * The date is set back a little, so that a write in this same millisecond still shows.
   * @param {string} path
   * @param {number} changedMs
   */
  markClean(path, changedMs) {
    this.program.module.FS.utime(path, changedMs - 1, changedMs - 1);
    this.dates.set(path, changedMs - 1);
  }

  /**
   * Copies in the stored files that start with the prefix, where they are new to us.
   * @param {string} prefix
   */
  load(prefix = this.folder + '/') {
    return this.transact('readonly', table => {
      const request = table.getAll(IDBKeyRange.bound(prefix, prefix + '\uffff'));
      request.onsuccess = () => {
        for (const file of /** @type {StoredFile[]} */ (request.result))
          if (file.version !== this.versions.get(file.path) && !this.claims.includes(file.path))
            this.adopt(file);
      };
    });
  }

  /**
   * @param {string} folder
   * @param {Map<string, number>} found The date of each file.
   */
  list(folder = this.folder, found = new Map()) {
    const { FS } = this.program.module;
    for (const name of FS.analyzePath(folder).exists ? FS.readdir(folder) : []) {
      if (name === '.' || name === '..')
        continue;
      const path = `${folder}/${name}`, status = FS.lstat(path);
      if (FS.isDir(status.mode))
        this.list(path, found);
      else if (FS.isFile(status.mode))
        found.set(path, status.mtime.getTime());
    }
    return found;
  }

  /**
   * Stores what has changed, as it is at this moment, in one transaction. If that fails, the same
   * files count as changed again.
   * @param {(path: string) => boolean} canWait Picks files to leave for a later save.
   * @returns {Promise<string[]>} The paths that were written.
   */
  async save(canWait = () => false) {
    const present = this.list();
    const removed = [...this.dates.keys()].filter(path => !present.has(path));
    const changed = [...present]
      .filter(([path, changedMs]) => changedMs !== this.dates.get(path) && !canWait(path))
      .map(([path, changedMs]) => (
        { path, changedMs, bytes: this.program.module.FS.readFile(path), version: Math.random() }));
    const paths = changed.map(file => file.path);
    if (paths.length + removed.length === 0)
      return paths;

    const expected = new Map([...this.claims, ...paths].map(path => [path, this.versions.get(path)]));
    for (const file of changed) {
      this.versions.set(file.path, file.version);
      this.markClean(file.path, file.changedMs);
    }
    removed.forEach(path => this.dates.delete(path));
    try {
      await this.transact('readwrite', table => {
        expected.forEach((version, path) => abortIfReplaced(table, path, version));
        changed.forEach(file => table.put(file));
        removed.forEach(path => table.delete(path));
      });
    } catch (error) {
      for (const path of paths) {
        this.versions.set(path, expected.get(path) || 0);
        this.dates.set(path, 0);
      }
      removed.forEach(path => this.dates.set(path, 0));
      throw error;
    }
    return paths;
  }

  /** Fails with a ConflictError if another tab has taken over a claim. */
  checkClaims() {
    return this.transact('readonly', table => {
      this.claims.forEach(path => abortIfReplaced(table, path, this.versions.get(path)));
    });
  }
}

/**
 * @param {IDBObjectStore} table
 * @param {string} path
 * @param {number | undefined} version
 */
function abortIfReplaced(table, path, version) {
  const request = table.get(path);
  request.onsuccess = () => {
    if (request.result && request.result.version !== version)
      table.transaction.abort();
  };
}
