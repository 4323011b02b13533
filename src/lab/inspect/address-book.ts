import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { parseVCard } from "../../background/vcard.ts";
import type { AddressCard } from "../../engine/types.ts";
import { UsageError } from "../usage.ts";

/** Parses the .vcf file at `path`. Returns [] if the file does not exist. */
export async function readAddressBook(path: string): Promise<AddressCard[]> {
  if (!existsSync(path)) return [];
  const text = new TextDecoder().decode(await readFile(path));
  const vCards = text.split(/^(?=BEGIN:VCARD)/im).filter((vCard) => vCard.trim());
  return vCards.flatMap((vCard, index) => {
    try {
      return parseVCard(vCard) ?? [];
    } catch (error) {
      throw new UsageError(`${path}, card ${index + 1}: ${(error as Error).message}`);
    }
  });
}
