// Rewrites first-name greetings into other languages' conventions, to test that ranking is independent of the form.
// Greetings are matched by a separate pattern, so that engine bugs do not affect which are rewritten.
import type { Mailbox } from "../../evaluation/timeline.ts";
import type { Contact, Mail } from "../../mail/types.ts";

interface Name {
  first: string;
  last: string;
}

interface GreetingForm {
  formatGreeting(name: Name): string;
  /** Formats the display name in headers. If absent, the name is unchanged. */
  formatDisplayName?(name: Name): string;
}

const formatSurnameFirst = ({ first, last }: Name): string => `${last} ${first}`;

export const FORMS = {
  english: { formatGreeting: ({ last }) => `Dear Mr ${last},` },
  german: {
    formatGreeting: ({ last }) => `Sehr geehrte Frau Dr. ${last},`,
    formatDisplayName: ({ first, last }) => `${last}, ${first}`,
  },
  french: {
    formatGreeting: ({ first }) => `Bonjour ${first},`,
    formatDisplayName: ({ first, last }) => `${last.toUpperCase()} ${first}`,
  },
  dutch: {
    formatGreeting: ({ last }) => `Geachte heer van ${last},`,
    formatDisplayName: ({ first, last }) => `${first} van ${last}`,
  },
  hungarian: { formatGreeting: ({ first }) => `Kedves ${first}!`, formatDisplayName: formatSurnameFirst },
  turkish: {
    formatGreeting: ({ first }) => `Merhaba ${first} Bey,`,
    formatDisplayName: ({ first, last }) => `${first} ${last}`.toUpperCase(),
  },
  russian: { formatGreeting: ({ first }) => `Добрый день, ${first} Петрович!` },
  arabic: { formatGreeting: ({ first }) => `الأستاذ ${first} المحترم،` },
  hebrew: { formatGreeting: ({ first }) => `${first} שלום,` },
  chinese: { formatGreeting: ({ last }) => `尊敬的${last}先生，您好：`, formatDisplayName: formatSurnameFirst },
  japanese: {
    formatGreeting: ({ last }) => `株式会社みどり商事\n営業部 ${last}様`,
    formatDisplayName: formatSurnameFirst,
  },
  korean: { formatGreeting: ({ first }) => `${first}님, 안녕하세요.` },
  /** Not in any of the engine's word lists. */
  swahili: { formatGreeting: ({ first }) => `Habari ${first},` },
} satisfies Record<string, GreetingForm>;

const GREETING_PATTERN = /^\s*(?:(?:hi|hey|hello|dear),? )?(\p{L}+) ?(?:[,:;!-]+|(?=\n))\s*/iu;
const PLAIN_NAME_PATTERN = /^(?:(\p{L}{2,}), (\p{L}{2,})(?: \p{L}\.?)?|(\p{L}{2,})(?: \p{L}\.?)? (\p{L}{2,}))$/u;

function parseName({ name }: Contact): Name | undefined {
  const [, lastBeforeComma, firstAfterComma, first = firstAfterComma, last = lastBeforeComma] =
    PLAIN_NAME_PATTERN.exec(name) ?? [];
  return first && last ? { first, last } : undefined;
}

/**
 * Returns a copy of `mailbox` in which each contact is assigned one of `forms` by address hash. A greeting with the
 * first recipient's first name is rewritten in that form. Addresses, quotes and the remaining text are unchanged.
 */
export function rewriteMailbox(mailbox: Mailbox, forms: GreetingForm[] = Object.values(FORMS)): Mailbox {
  const selectForm = (address: string): GreetingForm =>
    forms[[...address].reduce((sum, character) => sum + character.charCodeAt(0), 0) % forms.length]!;

  const rewriteContact = (contact: Contact): Contact => {
    const name = parseName(contact);
    return { ...contact, name: (name && selectForm(contact.address).formatDisplayName?.(name)) ?? contact.name };
  };

  const rewriteGreeting = (text: string, recipient: Contact | undefined): string => {
    const name = recipient && parseName(recipient);
    const greeting = GREETING_PATTERN.exec(text);
    if (!name || greeting?.[1]?.toLowerCase() !== name.first.toLowerCase()) return text;
    return `${selectForm(recipient.address).formatGreeting(name)}\n${text.slice(greeting[0].length)}`;
  };

  const rewriteMail = (mail: Mail): Mail => ({
    ...mail,
    from: rewriteContact(mail.from),
    author: rewriteContact(mail.author),
    to: mail.to.map(rewriteContact),
    cc: mail.cc.map(rewriteContact),
    bcc: mail.bcc.map(rewriteContact),
    body: rewriteGreeting(mail.body, mail.to[0]),
    content: { ...mail.content, own: rewriteGreeting(mail.content.own, mail.to[0]) },
  });
  return { ...mailbox, messages: mailbox.messages.map((filed) => ({ ...filed, mail: rewriteMail(filed.mail) })) };
}
