// Converts a draft line to the draft that the compose window would report.
import { toDraft, toHeader } from "../../background/compose/draft.ts";
import type { Draft } from "../../engine/types.ts";
import { parseContacts } from "../../mail/address.ts";
import { getSubjectKind } from "../../mail/subject.ts";
import type { DraftLine } from "./drafts.ts";
import type { MailboxProfile } from "./profile.ts";

export function parseAddresses(texts: string[]): string[] {
  return texts.flatMap(parseContacts).map(({ address }) => address);
}

/** Infers the compose window's type from the draft line. */
function inferComposeType({ answers, prefilled, subject }: DraftLine): "new" | "reply" | "forward" {
  if (prefilled.length > 0) return "reply";
  return answers ? (getSubjectKind(subject) ?? "reply") : "new";
}

export function buildDraft(line: DraftLine, profile: MailboxProfile): Draft {
  const header = toHeader({ ...line, type: inferComposeType(line) }, {}, line.attachments);
  const answers = profile.findMessage(line.answers ?? "");
  return toDraft(
    { ...header, ...(answers && { answers }) },
    {
      body: { text: line.body },
      initial: parseAddresses(line.prefilled),
      dismissed: [],
      own: profile.own,
      typed: line.typed ?? undefined,
    },
  );
}
