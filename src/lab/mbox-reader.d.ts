declare module "mbox-reader" {
  export function mboxReader(
    source: NodeJS.ReadableStream,
  ): AsyncGenerator<{ content: Uint8Array; headers: Map<string, string[]> }>;
}
