// All that node.ts uses of Node. Its own types would make every page's code see Node's globals.

declare module "node:fs" {
  export function existsSync(path: string): boolean;
  export function readFileSync(path: string, encoding: "utf8"): string;
  export function renameSync(from: string, to: string): void;
  export function writeFileSync(path: string, text: string, options: { mode: number; flush: boolean }): void;
}
