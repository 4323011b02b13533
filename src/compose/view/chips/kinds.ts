// Registry of chip kinds. A new kind needs a module like `group.ts`, an entry here, and its locale messages.
import type { ChipKind } from "./chip.ts";
import { createGroupChips } from "./group.ts";
import { createPersonChips } from "./person.ts";

export const CHIP_KINDS: ChipKind[] = [createPersonChips, createGroupChips];
