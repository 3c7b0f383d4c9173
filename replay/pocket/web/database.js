// The browser's half of store.py. A browser runs writing transactions one at a time, so they are also the tabs' lock.

/** @import { StoredFile, Turn } from "../../messages.js" */
/** @typedef {StoredFile & { revision: number }} Row */
/** @typedef {(news: Pick<Turn, "changed" | "was_wiped">) => StoredFile[]} Work  Returns the files to store. */

const PATIENCE_MS = 5000;

export class Database {
  /** @type {IDBDatabase | undefined} */
  connection;
  revision = 0;
  // A removed file keeps its row, so rows become fewer only when the browser has cleared them.
  /** @type {Set<string>} */
  names = new Set();

  /**
   * Calls `work` once, even if the database cannot be read.
   * @param {Work} work
   * @returns {Promise<Turn["failure"]>}
   */
  async inTurn(work) {
    // A phone may have dropped the connection while its screen was locked.
    const begun = await this.begin().catch(() => this.begin().catch(() => null));
    if (!begun) {
      work({ changed: [], was_wiped: false });
      return "refused";
    }
    const { files, changed, was_wiped } = begun;
    const unsaved = work({ changed, was_wiped });
    try {
      await this.store(files, unsaved);
      return null;
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
    }
  }

  async begin() {
    try {
      this.connection ??= await connect();
      const files = this.connection.transaction("files", "readwrite").objectStore("files");
      const was_wiped = (await outcome(files.count())) < this.names.size;
      if (was_wiped) this.names.clear();
      const since = IDBKeyRange.lowerBound(was_wiped ? 0 : this.revision, true);
      /** @type {Row[]} */
      const changed = await outcome(files.index("revision").getAll(since));
      this.note(changed);
      return { files, changed, was_wiped };
    } catch (error) {
      this.connection?.close();
      this.connection = undefined;
      throw error;
    }
  }

  /**
   * All or none.
   * @param {IDBObjectStore} files
   * @param {StoredFile[]} unsaved
   */
  async store(files, unsaved) {
    const { transaction } = files;
    const revision = Math.max(this.revision + 1, Date.now());
    const rows = unsaved.map((file) => ({ ...file, revision }));
    try {
      for (const row of rows) files.put(row);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.note(rows);
  }

  /** @param {Row[]} rows */
  note(rows) {
    for (const { name, revision } of rows) {
      this.names.add(name);
      this.revision = Math.max(this.revision, revision);
    }
  }
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  const opening = indexedDB.open("koudi", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("files", { keyPath: "name" }).createIndex("revision", "revision");
  };
  return new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS);
    outcome(opening).then((connection) => {
      connection.onversionchange = () => connection.close();
      resolve(connection);
    }, reject);
  });
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
