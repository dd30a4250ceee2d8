// What Emscripten generates, as far as the page uses it.

interface FileStatus { mode: number; size: number; mtime: Date }

interface EmscriptenFiles {
  analyzePath(path: string): { exists: boolean };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  lstat(path: string): FileStatus;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  unlink(path: string): void;
  utime(path: string, accessedMs: number, changedMs: number): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

interface EmscriptenModule {
  FS: EmscriptenFiles;
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  UTF8ToString(pointer: number): string;
  stringToUTF8(text: string, pointer: number, size: number): void;
  callMain(words: string[]): void;
  ccall(name: string, result: string, types: string[], values: unknown[]): number;
}

type ModuleFactory = (settings: object) => Promise<EmscriptenModule>;

declare module '*/client.js' { const create: ModuleFactory; export default create; }
declare module '*/server.js' { const create: ModuleFactory; export default create; }

/** The functions of common/platform/browser/js.h, without their prefix. */
type Imports = Record<string, (...values: number[]) => number | boolean | void>;
